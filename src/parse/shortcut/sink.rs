//! The arguments `-DA`, `-DB` for a sink, borrowed from the input whether that has `-DA` or `-D A`.

use std::ffi::OsStr;
use std::ops::Range;

use crate::parse::record::{Entry, Role};
use crate::parse::{Record, Use, Uses};
use crate::source::Span;
use crate::table::data::{Kind, Spelling, SpellingIndex};
use crate::text::{os_str, short_eq};
use crate::value::Scalar;

/// A run of uses of one spelling, each of which gives a sink one argument: a prefix and its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SinkRun {
    spelling: SpellingIndex,
    prefix: Prefix,
}

#[derive(Clone, Copy, Debug)]
enum Prefix {
    /// So many bytes that stand right before the value, as in `-DX`.
    InPlace(u32),
    /// The option's name, which stands apart from the value, as in `-D X`.
    Name(&'static str),
}

impl SinkRun {
    /// The run that starts with `used`, if `prefix` and its value can be borrowed as one argument.
    /// Also gives that argument.
    #[inline(always)]
    pub fn start<'o>(prefix: &'static str, used: &Use<'o>) -> Option<(Self, &'o OsStr)> {
        let spelling = used.spelling;
        // An enum's value is forwarded as the table spells it, not as it was written.
        let is_verbatim = !used.is_bare() && !matches!(used.row.scalar, Scalar::Enum { .. });
        let prefix = match spelling.kind {
            kind if !kind.is_single() || !is_verbatim => return None,
            _ if prefix.is_empty() => Prefix::InPlace(0),
            _ if !short_eq(prefix, spelling.name) => return None,
            Kind::Separate(_) => Prefix::Name(prefix),
            _ if spelling.is_plain => Prefix::InPlace(prefix.len() as u32),
            _ => return None,
        };
        let run = Self { spelling: used.entry.spelling, prefix };
        Some((run, run.argument(used.entry, used.record)?))
    }

    /// The argument of the next of the `uses`, if that continues the run. It is then taken.
    #[inline(always)]
    pub fn next<'o>(self, uses: &mut Uses<'o>) -> Option<&'o OsStr> {
        let (entry, rest) = uses.entries.as_slice().split_first()?;
        if (entry.role, entry.spelling) != (Role::Option, self.spelling) || entry.value.is_empty() {
            return None;
        }
        self.argument(entry, uses.record).inspect(|_| uses.entries = rest.iter())
    }

    #[inline(always)]
    fn argument<'o>(self, entry: &Entry, record: &'o Record<'o>) -> Option<&'o OsStr> {
        match self.prefix {
            Prefix::InPlace(len) => {
                Some(record.texts.get(Span { start: entry.value.start - len, ..entry.value }))
            }
            Prefix::Name(name) => {
                let range = joined_range(entry, name)?;
                record.joined.get_or_init(|| join(record)).get(range).map(os_str)
            }
        }
    }
}

/// A copy of the input in which each name has been moved up against its separate value. Every
/// argument of the form `-DX` is then a slice of that one copy.
#[inline(never)]
fn join(record: &Record<'_>) -> Box<[u8]> {
    let mut joined = Box::<[u8]>::from(record.texts.input.as_encoded_bytes());
    for entry in &record.entries {
        let spelling = record.table.spellings.get(usize::from(entry.spelling));
        let Some(&Spelling { name, kind: Kind::Separate(1), .. }) = spelling else { continue };
        let argument = joined_range(entry, name).and_then(|range| joined.get_mut(range));
        match (argument, name.as_bytes()) {
            // Nearly every such name is a letter, which is not worth a call to `memcpy`.
            (Some([first, second, ..]), &[prefix, letter]) => (*first, *second) = (prefix, letter),
            (Some(argument), name) => argument[..name.len()].copy_from_slice(name),
            (None, _) => {}
        }
    }
    joined
}

/// Where the name goes when it is moved up against its value, together with that value. `None` if
/// that would overwrite an earlier word.
#[inline]
fn joined_range(entry: &Entry, name: &str) -> Option<Range<usize>> {
    let value = entry.value.range();
    let start = value.start.checked_sub(name.len())?;
    (start >= entry.span.range().start).then_some(start..value.end)
}
