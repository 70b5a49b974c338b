//! Finding the value of an enum that a word means.

use super::parse::c_integer;
use super::{Choice, EnumType, Matching, Variant};
use crate::common::keep::keep;
use crate::common::text::short_eq;

/// An enum with more values gets an index, so that a look-up does not go through all of them.
const MOST_WITHOUT_INDEX: usize = 16;

/// The low bits of an entry of the index hold the position of a value, and the rest a [`Lookup`]'s hash.
const POSITION_BITS: u32 = u16::BITS;

/// A way to ask for a value.
#[derive(Clone, Copy)]
enum Lookup<'w> {
    Name(&'w [u8]),
    NameInAnyCase(&'w [u8]),
    Number(i64),
}

impl Lookup<'_> {
    #[inline(always)]
    fn is_of(self, variant: &Variant) -> bool {
        match self {
            Self::Name(name) => short_eq(variant.name.as_bytes(), name),
            Self::NameInAnyCase(name) => variant.name.as_bytes().eq_ignore_ascii_case(name),
            Self::Number(number) => variant.number == Some(number),
        }
    }

    /// FNV-1a, which is the same on the machine that builds the index and the one that reads it.
    fn hash(self) -> u64 {
        let mix = |state: u64, byte: u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = match self {
            Self::Name(name) => name.iter().copied().fold(1, mix),
            Self::NameInAnyCase(name) => name.iter().map(|it| it.to_ascii_lowercase()).fold(2, mix),
            Self::Number(number) => number.to_le_bytes().into_iter().fold(3, mix),
        };
        hash << POSITION_BITS
    }
}

impl EnumType {
    /// Derives the rest from the `variants`. The index is never freed.
    #[allow(dead_code, reason = "only the features that load tables call it")]
    pub(crate) fn new(name: &'static str, variants: &'static [Variant]) -> Self {
        let mut index = Vec::new();
        if variants.len() > MOST_WITHOUT_INDEX {
            for (position, variant) in (0..).zip(variants) {
                let name = variant.name.as_bytes();
                let names = [Lookup::Name(name), Lookup::NameInAnyCase(name)];
                let keys = names.into_iter().chain(variant.number.map(Lookup::Number));
                index.extend(keys.map(|key| key.hash() | position));
            }
        }
        index.sort_unstable();
        let has_numbers =
            variants.iter().any(|it| it.number.is_some() || c_integer(it.name).is_some());
        Self { name, variants, has_numbers, index: keep(index) }
    }

    /// The value that has exactly this name.
    #[inline(always)]
    pub(crate) fn named(&self, name: &[u8]) -> Option<Choice> {
        self.choice(self.find(Lookup::Name(name))?)
    }

    #[inline]
    pub(super) fn parse(&self, word: &[u8], matching: Matching) -> Option<Choice> {
        let by_any_case =
            || self.find(Lookup::NameInAnyCase(word)).filter(|_| matching != Matching::Exact);
        let by_number = || {
            let number = i64::try_from(c_integer(str::from_utf8(word).ok()?)?).ok()?;
            // A setting may give a value by its position. That is not allowed if the values have
            // numbers or look like numbers: among `32` and `64`, a `1` is a mistake.
            match matching == Matching::Loose && !self.has_numbers {
                true => number.try_into().ok(),
                false => self.find(Lookup::Number(number)),
            }
        };
        self.named(word).or_else(|| self.choice(by_any_case().or_else(by_number)?))
    }

    #[inline]
    fn choice(&self, position: u16) -> Option<Choice> {
        Some(Choice::new(position, self.variants.get(usize::from(position))?.name))
    }

    /// The position of the first value that has this key.
    #[inline(always)]
    fn find(&self, key: Lookup<'_>) -> Option<u16> {
        if !self.index.is_empty() {
            return self.find_in_index(key);
        }
        for (position, variant) in self.variants.iter().enumerate() {
            if key.is_of(variant) {
                return Some(position as u16);
            }
        }
        None
    }

    #[inline(never)]
    fn find_in_index(&self, key: Lookup<'_>) -> Option<u16> {
        let hash = key.hash();
        let from_hash = &self.index[self.index.partition_point(|&entry| entry < hash)..];
        let alike = from_hash.iter().take_while(|&&entry| (entry ^ hash) >> POSITION_BITS == 0);
        let has_key =
            |&it: &u16| self.variants.get(usize::from(it)).is_some_and(|it| key.is_of(it));
        alike.map(|&entry| entry as u16).find(has_key)
    }
}
