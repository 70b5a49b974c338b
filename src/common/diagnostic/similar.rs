//! Which known name a mistyped one was meant to be.

use std::cmp::Reverse;

use crate::common::limits;

/// How near a typed name is to a known one. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nearness {
    /// Only letter case, `_` for `-` or the leading dashes differ.
    Restyled,
    /// One edit apart.
    Slip,
    /// The typed name stops this many bytes early.
    Truncated(usize),
    /// This many edits apart.
    Garbled(usize),
}

/// The most edits that still count as near, for the longest names.
const MOST_EDITS: usize = 3;

/// The set of the ASCII letters and digits in `name`, in either case. A digit shares its bit with a
/// letter.
pub(crate) fn letters(name: &str) -> u32 {
    name.bytes().filter(u8::is_ascii_alphanumeric).fold(0, |set, byte| set | 1 << (byte % 32))
}

/// A typed name, prepared for comparison with many known ones.
pub(crate) struct TypedName {
    /// In lower case, with `-` for `_`, and without leading dashes.
    folded: Vec<u8>,
    /// How many edits still count as near. Every name of one or two letters is within two edits of
    /// every other, so such a name tolerates none.
    tolerated: usize,
    letters: u32,
}

impl TypedName {
    /// `None` for a text too long to be any name, which bounds the cost of comparing.
    pub fn new(name: &str) -> Option<Self> {
        let name = Some(name).filter(|name| name.len() <= limits::NAME_BYTES)?;
        let folded: Vec<u8> = undashed(name).iter().copied().map(fold).collect();
        let tolerated = if folded.len() <= 2 { 0 } else { (folded.len() / 5).clamp(1, MOST_EDITS) };
        Some(Self { folded, tolerated, letters: letters(name) })
    }

    /// Whether a name of at most `len` bytes with the `known` [`letters`] can be near. An edit
    /// changes at most one letter, so this rules out most names in a few instructions. A name that
    /// has all the typed letters may be a longer one that was cut short.
    #[inline]
    pub fn may_be_near(&self, known: u32, len: usize) -> bool {
        if len < self.folded.len().saturating_sub(self.tolerated) {
            return false;
        }
        // Clearing the lowest bits is faster than counting them, which plain x86-64 does in software.
        let are_at_most =
            |set: u32, count: usize| (0..count).fold(set, |set, _| set & set.wrapping_sub(1)) == 0;
        let (lacked, added) = (self.letters & !known, known & !self.letters);
        lacked == 0 || are_at_most(added, MOST_EDITS) && are_at_most(lacked, self.tolerated)
    }

    /// `known` is a name without its leading dashes.
    pub fn nearness(&self, known: &[u8]) -> Option<Nearness> {
        let typed = &self.folded[..];
        let common = common_start(typed, known);
        if common == typed.len() && common == known.len() {
            return Some(Nearness::Restyled);
        }
        match edits(&typed[common..], &known[common..], self.tolerated) {
            Some(1) => Some(Nearness::Slip),
            _ if common == typed.len() && common > 2 => {
                Some(Nearness::Truncated(known.len() - common))
            }
            edits => edits.map(Nearness::Garbled),
        }
    }
}

/// How many bytes `typed` and `known` share at their start. Only `typed` is folded already.
fn common_start(typed: &[u8], known: &[u8]) -> usize {
    typed.iter().zip(known).take_while(|&(&typed, &known)| typed == fold(known)).count()
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `typed` into
/// `known`, if that is at most `tolerated`.
///
/// A table may have thousands of names, and nearly all are far from the typed one. This gives up on
/// those within a few bytes, where a full edit distance would compare every pair of bytes.
fn edits(typed: &[u8], known: &[u8], tolerated: usize) -> Option<usize> {
    if typed.len().abs_diff(known.len()) > tolerated {
        return None;
    }
    let common = common_start(typed, known);
    let (typed, known) = (&typed[common..], &known[common..]);
    if typed.is_empty() || known.is_empty() {
        return Some(typed.len() + known.len());
    }
    let left = tolerated.checked_sub(1)?;
    let is_swap = matches!((typed, known), (&[a, b, ..], &[c, d, ..])
        if (a, b) == (fold(d), fold(c)));
    let skips = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    skips.filter_map(|(a, b)| edits(&typed[a..], &known[b..], left)).min().map(|more| more + 1)
}

fn fold(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() }
}

fn undashed(name: &str) -> &[u8] {
    name.trim_start_matches(['-', '_']).as_bytes()
}

/// The nearest of the `known` names, if any is near. The first wins a tie.
///
/// It judges as the parser's suggestions do, for names that are not in a table.
pub fn closest<'k>(typed: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    closest_of(typed, &mut known.into_iter())
}

fn closest_of<'k>(typed: &str, known: &mut dyn Iterator<Item = &'k str>) -> Option<&'k str> {
    let typed = TypedName::new(typed)?;
    let ranked = known.filter_map(|name| Some((typed.nearness(undashed(name))?, name)));
    ranked.min_by_key(|&(nearness, _)| nearness).map(|(_, name)| name)
}

/// The one nearest of the `known` values. Values tend to be a letter apart, so the longer common
/// start decides a tie, and none wins if that does not: `CL2.1` gives `CL2.0`, and `CL4.0` nothing.
pub(crate) fn clearly_closest<'k>(typed: &str, known: &[&'k str]) -> Option<&'k str> {
    let typed = TypedName::new(typed)?;
    let rank = |&name| {
        let nearness = typed.nearness(undashed(name))?;
        let common = common_start(&typed.folded, undashed(name));
        Some(((nearness, Reverse(common)), name))
    };
    let ranked: Vec<_> = known.iter().filter_map(rank).collect();
    let &(best, name) = ranked.iter().min_by_key(|(rank, _)| rank)?;
    (ranked.iter().filter(|(rank, _)| *rank == best).count() == 1).then_some(name)
}
