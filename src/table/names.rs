//! The index of a table's names, and the one matcher that finds the spelling of a word.
//!
//! A word that is exactly a name matches it. Otherwise the longest name that starts the word and
//! takes a joined value wins. The cost does not grow with the table: the word's first two bytes pick
//! a bucket, which tells the few lengths at which a name can end, and each of those beginnings of
//! the word is looked up in a hash table.

#![allow(missing_docs, reason = "public only for generated code")]

use super::set::Set;
use super::spelling::{Spelling, SpellingIndex};
use crate::common::keep::{keep, keep_one};
use crate::common::text::short_eq;

/// Marks an empty slot, or an entry without a spelling.
pub const NONE: SpellingIndex = u16::MAX;

/// Marks a `bucket_key` that no name has. Names are printable ASCII, so no table has 255 buckets.
const NO_BUCKET: u8 = u8::MAX;

/// The bit in which the two cases of an ASCII letter differ, in each of eight bytes.
const CASE_BITS: u64 = u64::from_ne_bytes([0x20; 8]);

#[derive(Debug)]
pub struct NameIndex {
    pub any_case: bool,
    /// The spellings that have a name, open-addressed by its hash. Several may have one name. The
    /// length is a power of two, and at least half are empty.
    pub slots: &'static [SpellingIndex],
    /// A position in `buckets` for each `bucket_key`.
    pub bucket_of: &'static [u8; 256],
    pub buckets: &'static [Bucket],
}

/// What is known of the names that have one `bucket_key`.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    /// A `third_bit` for the third byte of each name that has one.
    pub thirds: u64,
    /// A `length_bit` for each name without a joined value.
    pub exact: u64,
    /// A `length_bit` for each name with a joined value.
    pub joined: u64,
    /// A `length_bit` for each name with a joined value that does not end in `=`. At other
    /// lengths a word without `=` there needs no look-up, which matters in a table as full as clang's.
    pub open_ended: u64,
    /// The length of the longest name.
    pub longest: u8,
    /// The first spellings of two bytes: one without a joined value, such as `-g`, and one with,
    /// such as `-D`.
    pub letter: [SpellingIndex; 2],
}

/// Names of this length or more share one bit.
const LONG: usize = 63;

#[inline]
fn length_bit(len: usize) -> u64 {
    1 << len.min(LONG)
}

/// A word's bucket follows from its second byte, and from whether the first is a dash. So a table
/// with both `/D` and `-D` keeps them apart.
#[inline]
fn bucket_key(first: u8, second: u8) -> usize {
    usize::from(second & 0x7f) | usize::from(first != b'-') << 7
}

#[inline]
fn third_bit(third: u8) -> u64 {
    1 << (third & 63)
}

impl Bucket {
    #[allow(dead_code, reason = "only the features that load tables build an index")]
    const EMPTY: Self =
        Self { thirds: 0, exact: 0, joined: 0, open_ended: 0, longest: 0, letter: [NONE; 2] };

    /// Whether a word with this third byte can start with a name of more than two bytes.
    #[inline]
    pub(crate) fn has_longer_name(&self, third: u8) -> bool {
        self.thirds & third_bit(third) != 0
    }
}

/// The spelling that a word starts with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub index: SpellingIndex,
    pub spelling: &'static Spelling,
}

/// Matches words with the spellings that exist in some modes.
#[derive(Clone, Copy)]
pub(crate) struct Matcher {
    pub index: &'static NameIndex,
    pub spellings: &'static [Spelling],
    pub modes: Set,
}

impl Matcher {
    #[inline(always)]
    pub fn lookup(&self, word: &[u8]) -> Option<Match> {
        let &[first, second, ref rest @ ..] = word else { return None };
        let bucket = self.bucket(first, second)?;
        // Most words of real input can only start with a name such as `-D`, and need no hashing.
        let index = match *rest {
            [] => bucket.letter[0],
            [third, ..] if third != b'=' && !bucket.has_longer_name(third) => bucket.letter[1],
            _ => NONE,
        };
        match self.spellings.get(usize::from(index)) {
            Some(it) if it.exists_in.meets(self.modes) && it.name.as_bytes() == [first, second] => {
                Some(Match { index, spelling: it })
            }
            _ => self.lookup_in(bucket, word),
        }
    }

    #[inline(never)]
    fn lookup_in(&self, bucket: &Bucket, word: &[u8]) -> Option<Match> {
        self.search(bucket, word, true, |spelling| spelling.exists_in.meets(self.modes))
    }

    /// The longest name with a joined value that `word` starts with, even if `word` is a flag too.
    pub fn lookup_joined(&self, word: &[u8]) -> Option<Match> {
        self.search_slowly(word, false, &|spelling| spelling.exists_in.meets(self.modes))
    }

    /// The keyword that `text` starts with. `text` is an option, a space and the word after it.
    ///
    /// Keywords exist in no mode, so that a single word with a space never matches one.
    pub fn lookup_keyword(&self, text: &[u8], accepting: Set) -> Option<Match> {
        let is_keyword = |spelling: &Spelling| spelling.keyword().is_some();
        self.search_slowly(text, true, &|it| is_keyword(it) && it.accepted_in.meets(accepting))
            .or_else(|| self.search_slowly(text, true, &is_keyword))
    }

    /// The first spelling in these modes that has exactly this name and is `wanted`.
    pub fn named(&self, name: &[u8], wanted: impl Fn(&Spelling) -> bool) -> Option<Match> {
        self.named_in_any_mode(name, &|it| it.exists_in.meets(self.modes) && wanted(it))
    }

    #[inline(never)]
    pub fn named_in_any_mode(
        &self,
        name: &[u8],
        wanted: &dyn Fn(&Spelling) -> bool,
    ) -> Option<Match> {
        self.find(name, wanted)
    }

    #[inline]
    pub fn bucket(&self, first: u8, second: u8) -> Option<&'static Bucket> {
        self.index.buckets.get(usize::from(self.index.bucket_of[bucket_key(first, second)]))
    }

    /// [`Self::search`] without inlining, so that the rare callers share one copy of its code.
    #[inline(never)]
    fn search_slowly(
        &self,
        word: &[u8],
        may_be_exact: bool,
        exists: &dyn Fn(&Spelling) -> bool,
    ) -> Option<Match> {
        let &[first, second, ..] = word else { return None };
        self.search(self.bucket(first, second)?, word, may_be_exact, exists)
    }

    #[inline(always)]
    fn search(
        &self,
        bucket: &Bucket,
        word: &[u8],
        may_be_exact: bool,
        exists: impl Fn(&Spelling) -> bool + Copy,
    ) -> Option<Match> {
        let mut len = word.len().min(bucket.longest.into());
        if may_be_exact
            && len == word.len()
            && bucket.exact & length_bit(len) != 0
            && let Some(found) = self.find(word, |it| !it.kind.is_joined() && exists(it))
        {
            return Some(found);
        }
        loop {
            // This skips to the next shorter length at which a joined name ends.
            if len < LONG {
                len = (bucket.joined & (u64::MAX >> (LONG - len))).checked_ilog2()? as usize;
            }
            let name = word.get(..len)?;
            let ends_in_equals = name.last() == Some(&b'=');
            if ends_in_equals || bucket.open_ended & length_bit(len) != 0 {
                let needs_literal = !ends_in_equals && word.get(len) == Some(&b'=');
                let takes_value = |it: &Spelling| {
                    it.kind.is_joined()
                        && (it.literal || !needs_literal)
                        && !(it.spares_long_words && self.looks_long(word))
                };
                if let Some(found) = self.find(name, |it| takes_value(it) && exists(it)) {
                    return Some(found);
                }
            }
            len = len.checked_sub(1)?;
        }
    }

    /// Whether `word` reads as a long option with one dash, and not as a letter with its value.
    /// `-error-limit`, `-heap=1` and `-ent`, the start of `-entry`, do. `-emain` and `-Ta-b.ld` do not.
    #[cold]
    fn looks_long(&self, word: &[u8]) -> bool {
        // A program has `-help` and `-version` without rows in its table.
        let names = self.spellings.iter().map(|it| it.name).chain(["-help", "-version"]);
        let mut names = names.map(str::as_bytes);
        let name = word.split(|&byte| byte == b'=').next().unwrap_or(word);
        let [_, _, third, rest @ ..] = name else { return false };
        third.is_ascii_alphabetic()
            && rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && (rest.contains(&b'-') || name != word || names.any(|it| it.starts_with(word)))
    }

    #[inline(always)]
    fn find(&self, name: &[u8], wanted: impl Fn(&Spelling) -> bool) -> Option<Match> {
        let NameIndex { slots, any_case, .. } = *self.index;
        let mask = slots.len().wrapping_sub(1);
        let mut slot = hash(name, any_case);
        loop {
            let index = *slots.get(slot & mask)?;
            let spelling = self.spellings.get(usize::from(index))?;
            if is_same(spelling.name.as_bytes(), name, any_case) && wanted(spelling) {
                return Some(Match { index, spelling });
            }
            slot = slot.wrapping_add(1);
        }
    }
}

#[inline(always)]
fn is_same(known: &[u8], written: &[u8], any_case: bool) -> bool {
    short_eq(known, written) || (any_case && is_same_in_any_case(known, written))
}

#[inline(never)]
fn is_same_in_any_case(known: &[u8], written: &[u8]) -> bool {
    known.eq_ignore_ascii_case(written)
}

/// Hashes a name, eight bytes at a time. The result does not depend on byte order, since a cross
/// build makes the index on one machine and reads it on another.
#[inline(always)]
fn hash(name: &[u8], any_case: bool) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = if any_case { CASE_BITS } else { 0 };
    let mix = |state: u64, word: u64| (state.rotate_left(29) ^ (word | fold)).wrapping_mul(ODD);
    let state = if let Some(&last) = name.last_chunk() {
        let (mut state, mut rest) = (0, name);
        while let Some((&word, after @ [_, ..])) = rest.split_first_chunk() {
            (state, rest) = (mix(state, u64::from_le_bytes(word)), after);
        }
        mix(state, u64::from_le_bytes(last))
    } else if let (Some(&first), Some(&last)) = (name.first_chunk(), name.last_chunk()) {
        mix(0, u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)))
    } else if let (Some(&first), Some(&last)) = (name.first_chunk(), name.last()) {
        mix(0, u64::from(u16::from_le_bytes(first)) << 8 | u64::from(last))
    } else {
        0
    };
    (mix(state, 0) >> 40) as usize
}

#[allow(dead_code, reason = "only the features that load tables build an index")]
impl NameIndex {
    pub(crate) const EMPTY: Self =
        Self { any_case: false, slots: &[], bucket_of: &[0; 256], buckets: &[] };

    /// Indexes the `spellings`. The result is never freed.
    pub(crate) fn new(spellings: &[Spelling], any_case: bool) -> Self {
        let mut slots = vec![NONE; (2 * spellings.len() + 1).next_power_of_two()];
        let mask = slots.len() - 1;
        let (mut bucket_of, mut buckets) = ([NO_BUCKET; 256], Vec::new());
        for (index, spelling) in (0..).zip(spellings) {
            let name = spelling.name.as_bytes();
            let &[first, second, ref rest @ ..] = name else { continue };
            let mut slot = hash(name, any_case) & mask;
            while slots[slot] != NONE {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index;

            let cases = |byte: u8| match any_case {
                true => [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()],
                false => [byte; 2],
            };
            let keys = cases(second).map(|second| bucket_key(first, second));
            if bucket_of[keys[0]] == NO_BUCKET {
                keys.into_iter().for_each(|key| bucket_of[key] = buckets.len() as u8);
                buckets.push(Bucket::EMPTY);
            }
            let bucket = &mut buckets[usize::from(bucket_of[keys[0]])];
            let (is_joined, bit) = (spelling.kind.is_joined(), length_bit(name.len()));
            bucket.longest = bucket.longest.max(name.len() as u8);
            *(if is_joined { &mut bucket.joined } else { &mut bucket.exact }) |= bit;
            if is_joined && !name.ends_with(b"=") {
                bucket.open_ended |= bit;
            }
            if spelling.spares_long_words {
                // The shortcuts for a letter with a value would pass over the check in `search`.
                bucket.thirds = u64::MAX;
            }
            let letter = &mut bucket.letter[usize::from(is_joined)];
            match rest.first() {
                Some(&third) => {
                    cases(third).into_iter().for_each(|it| bucket.thirds |= third_bit(it))
                }
                None => *letter = index.min(*letter),
            }
        }
        Self {
            any_case,
            slots: keep(slots),
            bucket_of: keep_one(bucket_of),
            buckets: keep(buckets),
        }
    }
}
