//! The arguments `-w`, `-DA`, `-DB` for a sink, as slices of the input, even if that has `-D A`.

use std::ffi::OsStr;
use std::ops::Range;

use crate::common::text::os_str;
use crate::parse::{Entry, Record};
use crate::table::data::{Kind, Set, Spelling, SpellingIndex};

/// Cuts out the arguments that one spelling gives its [`verbatim_sinks`](Spelling::verbatim_sinks).
#[derive(Clone, Copy, Debug)]
pub(crate) struct SinkRun<'o> {
    /// The spelling of the run. It is wider than a [`SpellingIndex`], so that [`Self::NONE`] can
    /// have a number that no entry has.
    spelling: u32,
    name_len: usize,
    /// The input, or a copy of it, in which the name stands right before each value.
    text: &'o [u8],
}

impl<'o> SinkRun<'o> {
    /// A run that no entry continues.
    pub const NONE: Self = Self { spelling: u32::MAX, name_len: 0, text: &[] };

    #[inline(always)]
    pub fn of(record: &'o Record<'o>, index: SpellingIndex, spelling: &Spelling) -> Self {
        let text = match record.joined.get() {
            Some(joined) if !joined.is_empty() => joined,
            _ if is_joined_for_sinks(spelling) => joined(record),
            _ => record.texts.input.as_encoded_bytes(),
        };
        Self { spelling: index.into(), name_len: spelling.name.len(), text }
    }

    /// The argument that `entry` gives. `None` if it has another spelling, or if its value lies
    /// outside the input, as an unquoted one does.
    #[inline(always)]
    pub fn argument(&self, entry: &Entry) -> Option<&'o OsStr> {
        let text = Some(self.text).filter(|_| u32::from(entry.spelling) == self.spelling)?;
        text.get(name_and_value(entry, self.name_len)).map(os_str)
    }
}

#[inline(always)]
fn is_joined_for_sinks(spelling: &Spelling) -> bool {
    matches!(spelling.kind, Kind::Separate(_)) && spelling.verbatim_sinks != Set::NONE
}

#[inline(always)]
fn spelling_of(record: &Record<'_>, entry: &Entry) -> Option<&'static Spelling> {
    record.table.spellings.get(usize::from(entry.spelling))
}

/// The record's copy from [`join`], made on first use. It is empty if no such copy can be made.
#[inline(never)]
fn joined<'o>(record: &'o Record<'o>) -> &'o [u8] {
    record.joined.get_or_init(|| join(record).unwrap_or_default())
}

/// A copy of the input in which each name has been moved up against its separate value. Every
/// argument of the form `-DX` is then a slice of that one copy.
///
/// `None` if a name would overwrite an earlier word, as when it ends a response file.
#[inline(never)]
fn join(record: &Record<'_>) -> Option<Box<[u8]>> {
    let mut joined = Box::<[u8]>::from(record.texts.input.as_encoded_bytes());
    // The name of the last entry, if it has to be moved.
    let (mut last, mut name) = (None, None);
    for entry in &record.entries {
        if last.replace(entry.spelling) != Some(entry.spelling) {
            let spelling = spelling_of(record, entry).filter(|it| is_joined_for_sinks(it));
            name = spelling.map(|it| it.name.as_bytes());
        }
        let Some(name) = name else { continue };
        if entry.value.range().start < entry.span.range().start + name.len() {
            return None;
        }
        match (joined.get_mut(name_and_value(entry, name.len())), name) {
            // Nearly every such name is a letter, which is not worth a call to `memcpy`.
            (Some([first, second, ..]), &[prefix, letter]) => (*first, *second) = (prefix, letter),
            (Some(argument), name) => argument[..name.len()].copy_from_slice(name),
            (None, _) => {}
        }
    }
    Some(joined)
}

/// Where the name is when it stands right before its value, together with that value.
#[inline(always)]
fn name_and_value(entry: &Entry, name_len: usize) -> Range<usize> {
    let Range { start, end } = entry.value.range();
    start.wrapping_sub(name_len)..end
}
