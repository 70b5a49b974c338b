//! The arguments `-DA`, `-DB` for a sink, borrowed from the input whether that has `-DA` or `-D A`.

use std::ffi::OsStr;
use std::ops::Range;

use crate::parse::record::Entry;
use crate::parse::{Record, Use, Uses};
use crate::source::Span;
use crate::table::data::{Kind, Spelling, SpellingIndex};
use crate::table::names::NONE;
use crate::text::{os_str, short_eq};
use crate::value::Scalar;

/// A run of uses of one spelling, each of which gives a sink one argument: a prefix and its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SinkRun<'o> {
    spelling: SpellingIndex,
    prefix_len: u32,
    /// The input, or a copy of it, in which the prefix stands right before each value.
    text: &'o [u8],
}

impl<'o> SinkRun<'o> {
    /// A run that no entry continues.
    pub const NONE: Self = Self { spelling: NONE, prefix_len: 0, text: &[] };

    /// The run that starts with `used`, if `prefix` and its value can be borrowed as one argument.
    /// Also gives that argument.
    #[inline(always)]
    pub fn start(prefix: &'static str, used: &Use<'o>) -> Option<(Self, &'o OsStr)> {
        let (spelling, record) = (used.spelling, used.record);
        let input = record.texts.input.as_encoded_bytes();
        let text = match spelling.kind {
            // An enum's value is forwarded as the table spells it, not as it was written.
            kind if !kind.is_single() || matches!(used.row.scalar, Scalar::Enum { .. }) => {
                return None;
            }
            _ if prefix.is_empty() => input,
            _ if !short_eq(prefix.as_bytes(), spelling.name.as_bytes()) => return None,
            Kind::Separate(_) => record.joined.get_or_init(|| join(record)),
            _ if spelling.is_plain => input,
            _ => return None,
        };
        let run = Self { spelling: used.entry.spelling, prefix_len: prefix.len() as u32, text };
        // A word that had quotes is not in the input, but its copy is in one piece too.
        let unquoted = || used.word_in_place().filter(|_| !prefix.is_empty() && !used.is_bare());
        Some((run, run.argument(used.entry).or_else(unquoted)?))
    }

    /// The argument of the next of the `uses`, if that continues the run. It is then taken.
    #[inline(always)]
    pub fn next(&self, uses: &mut Uses<'o>) -> Option<&'o OsStr> {
        let entry = uses.entries.as_slice().first().filter(|it| it.spelling == self.spelling)?;
        self.argument(entry).inspect(|_| _ = uses.entries.next())
    }

    /// `None` for a value that is empty or is not in the input, such as one that had quotes.
    #[inline(always)]
    fn argument(&self, entry: &Entry) -> Option<&'o OsStr> {
        let range = joined_range(entry, self.prefix_len).filter(|_| !entry.value.is_empty())?;
        self.text.get(range).map(os_str)
    }
}

/// A copy of the input in which each name has been moved up against its separate value. Every
/// argument of the form `-DX` is then a slice of that one copy.
#[inline(never)]
fn join(record: &Record<'_>) -> Box<[u8]> {
    let mut joined = Box::<[u8]>::from(record.texts.input.as_encoded_bytes());
    for run in record.entries.chunk_by(|a, b| a.spelling == b.spelling) {
        let spelling = record.table.spellings.get(usize::from(run[0].spelling));
        let Some(&Spelling { name, kind: Kind::Separate(1), .. }) = spelling else { continue };
        for range in run.iter().filter_map(|entry| joined_range(entry, name.len() as u32)) {
            match (joined.get_mut(range), name.as_bytes()) {
                // Nearly every such name is a letter, which is not worth a call to `memcpy`.
                (Some([first, second, ..]), &[prefix, letter]) => {
                    (*first, *second) = (prefix, letter)
                }
                (Some(argument), name) => argument[..name.len()].copy_from_slice(name),
                (None, _) => {}
            }
        }
    }
    joined
}

/// Where the name goes when it is moved up against its value, together with that value. `None` if
/// that would overwrite an earlier word.
#[inline]
fn joined_range(entry: &Entry, name_len: u32) -> Option<Range<usize>> {
    let Span { start, end } = entry.value;
    (start >= entry.span.start + name_len).then(|| (start - name_len) as usize..end as usize)
}
