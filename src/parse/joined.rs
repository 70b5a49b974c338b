//! `-D X` as the one argument `-DX`, without a string for each.

use std::ffi::OsStr;
use std::ops::Range;

use super::{Entry, Record};
use crate::table::data::{Kind, Spelling};
use crate::text::os_str;

impl Record<'_> {
    /// `name` joined with the separate value of `entry`, if both stand in the caller's input.
    ///
    /// The first call makes one copy of the input, in which each such name has been moved up
    /// against its value. Every argument is then a slice of that copy.
    #[inline]
    pub fn name_and_value(&self, entry: &Entry, name: &str) -> Option<&OsStr> {
        let range = joined_range(entry, name)?;
        self.joined.get_or_init(|| self.join()).get(range).map(os_str)
    }

    #[inline(never)]
    fn join(&self) -> Box<[u8]> {
        let mut joined = Box::<[u8]>::from(self.texts.input.as_encoded_bytes());
        for entry in &self.entries {
            let spelling = self.table.spellings.get(usize::from(entry.spelling));
            let Some(&Spelling { name, kind: Kind::Separate(1), .. }) = spelling else { continue };
            match (
                joined_range(entry, name).and_then(|range| joined.get_mut(range)),
                name.as_bytes(),
            ) {
                // Nearly every such name is a letter, which is not worth a call to `memcpy`.
                (Some([first, second, ..]), &[prefix, letter]) => {
                    (*first, *second) = (prefix, letter)
                }
                (Some(argument), name) => argument[..name.len()].copy_from_slice(name),
                (None, _) => {}
            }
        }
        joined
    }
}

/// `None` unless the name fits between the option's start and its value, where it hides nothing.
#[inline]
fn joined_range(entry: &Entry, name: &str) -> Option<Range<usize>> {
    let value = entry.value.range();
    let start = value.start.checked_sub(name.len())?;
    (start >= entry.span.range().start).then_some(start..value.end)
}
