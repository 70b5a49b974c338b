//! Sets of rows.

use crate::table::data::RowIndex;

/// Tables of up to 192 options need no allocation.
const INLINE_WORDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    inline: [u64; INLINE_WORDS],
    spilled: Vec<u64>,
}

impl Bits {
    #[inline]
    pub fn contains(&self, row: RowIndex) -> bool {
        let word = usize::from(row / 64);
        let bits = self.inline.get(word).or_else(|| self.spilled.get(word - INLINE_WORDS));
        bits.is_some_and(|bits| bits >> (row % 64) & 1 != 0)
    }

    #[inline]
    pub fn insert(&mut self, row: RowIndex) {
        let (word, bit) = (usize::from(row / 64), 1 << (row % 64));
        match self.inline.get_mut(word) {
            Some(bits) => *bits |= bit,
            None => self.insert_spilled(word - INLINE_WORDS, bit),
        }
    }

    #[inline(never)]
    fn insert_spilled(&mut self, word: usize, bit: u64) {
        if self.spilled.len() <= word {
            self.spilled.resize(word + 1, 0);
        }
        self.spilled[word] |= bit;
    }
}

/// The options that a parse has met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    pub written: Bits,
    /// Set by another option, or merged in.
    pub implied: Bits,
}

impl Seen {
    #[inline]
    pub fn contains(&self, row: RowIndex) -> bool {
        self.written.contains(row) || self.implied.contains(row)
    }
}
