//! From a word to the spelling that it starts with.
//!
//! An exact name wins, then the longest name that takes a joined value. The cost does not grow with
//! the table: the word's second byte picks a bucket that says which prefixes of the word can be
//! names at all, and each of those few is looked up in a hash table.

#![allow(missing_docs, reason = "public only for generated code")]

use super::data::SpellingIndex;

/// Marks an empty slot, or a name without a spelling of one kind.
pub const NONE: u16 = u16::MAX;

/// One for each ASCII byte.
pub const BUCKETS: usize = 128;

#[derive(Debug)]
pub struct NameIndex {
    pub names: &'static [Name],
    /// Positions in `names`, open-addressed by `hash`. The length is a power of two, and some
    /// are always empty.
    pub slots: &'static [u16],
    pub buckets: &'static [Bucket; BUCKETS],
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub text: &'static str,
    /// The spelling for a word that is exactly this name.
    pub exact: SpellingIndex,
    /// The spelling for a word that goes on.
    pub joined: SpellingIndex,
}

/// The names that share a second byte.
#[derive(Clone, Copy, Debug)]
pub enum Bucket {
    Empty,
    /// A single name of two bytes, such as `-D`. Most words in real strings end here.
    Letter {
        prefix: u8,
        exact: SpellingIndex,
        joined: SpellingIndex,
    },
    Names {
        longest: u8,
        /// The lengths of the joined names that do not end in `=`, longest first.
        joined_lengths: &'static [u8],
    },
}

/// The spelling that a word starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub spelling: SpellingIndex,
    pub name_len: usize,
}

impl Match {
    #[inline]
    fn new(spelling: SpellingIndex, name_len: usize) -> Option<Self> {
        (spelling != NONE).then_some(Self { spelling, name_len })
    }
}

impl NameIndex {
    #[inline(always)]
    pub(crate) fn lookup(&self, word: &[u8]) -> Option<Match> {
        let &[first, second, ref rest @ ..] = word else { return None };
        match *self.buckets.get(usize::from(second))? {
            Bucket::Letter { prefix, exact, joined } if prefix == first => match rest {
                [] if exact != NONE => Match::new(exact, 2),
                [b'=', ..] if second != b'=' => None,
                _ => Match::new(joined, 2),
            },
            Bucket::Names { longest, joined_lengths } => {
                self.lookup_among(word, longest.into(), joined_lengths)
            }
            _ => None,
        }
    }

    /// The exact and the joined spelling of this name, if no other name starts with it.
    #[inline]
    pub(crate) fn sole_letter(
        &self,
        first: u8,
        second: u8,
    ) -> Option<(SpellingIndex, SpellingIndex)> {
        match *self.buckets.get(usize::from(second))? {
            Bucket::Letter { prefix, exact, joined } if prefix == first => Some((exact, joined)),
            _ => None,
        }
    }

    /// The longest name with a joined value that `word` starts with, even if `word` is a flag too.
    pub(crate) fn lookup_joined(&self, word: &[u8]) -> Option<Match> {
        match *self.buckets.get(usize::from(*word.get(1)?))? {
            Bucket::Empty => None,
            Bucket::Letter { .. } => self.longest_joined(word, 2, &[2]),
            Bucket::Names { longest, joined_lengths } => {
                self.longest_joined(word, longest.into(), joined_lengths)
            }
        }
    }

    #[inline(never)]
    fn lookup_among(&self, word: &[u8], longest: usize, joined_lengths: &[u8]) -> Option<Match> {
        let exact = (word.len() <= longest).then(|| self.find(word)).flatten();
        exact
            .and_then(|name| Match::new(name.exact, word.len()))
            .or_else(|| self.longest_joined(word, longest, joined_lengths))
    }

    fn longest_joined(&self, word: &[u8], longest: usize, joined_lengths: &[u8]) -> Option<Match> {
        let joined_at = |len| Match::new(self.find(word.get(..len)?)?.joined, len);
        let (mut head, mut after_equals) = (&word[..word.len().min(longest)], None);
        while after_equals.is_none()
            && let Some(at) = head.iter().rposition(|&byte| byte == b'=')
        {
            (head, after_equals) = (&head[..at], joined_at(at + 1));
        }
        let shortest = after_equals.map_or(0, |found| found.name_len);
        joined_lengths
            .iter()
            .map(|&len| usize::from(len))
            .take_while(|&len| len > shortest)
            .filter(|&len| word.get(len) != Some(&b'='))
            .find_map(joined_at)
            .or(after_equals)
    }

    /// The entry for exactly this name.
    #[inline]
    pub(crate) fn find(&self, text: &[u8]) -> Option<&'static Name> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = hash(text);
        loop {
            let name = self.names.get(usize::from(*self.slots.get(slot & mask)?))?;
            if name.text.as_bytes() == text {
                return Some(name);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

/// The same on the machine that builds the index and the one that reads it.
#[inline]
pub(crate) fn hash(name: &[u8]) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |state: u64, word: u64| (state.rotate_left(29) ^ word).wrapping_mul(ODD);
    let state = match name.last_chunk() {
        Some(&last) => {
            let words = name.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
            mix(words.fold(0, mix), u64::from_le_bytes(last))
        }
        None => mix(0, name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
    };
    (mix(state, 0) >> 40) as usize
}
