//! Sets of rows.

use crate::table::data::RowIndex;

/// Tables of up to 192 options need no allocation.
const INLINE_WORDS: usize = 3;

/// A larger table gets room for 4,096 more rows at once, so that even clang's allocates only once.
const FIRST_SPILLED_WORDS: usize = 64;

/// A set of rows, with one bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    inline: [u64; INLINE_WORDS],
    spilled: Box<[u64]>,
}

impl Bits {
    #[inline]
    fn word(&self, word: usize) -> u64 {
        *self.inline.get(word).or_else(|| self.spilled.get(word - INLINE_WORDS)).unwrap_or(&0)
    }

    #[inline]
    pub fn contains(&self, row: RowIndex) -> bool {
        self.word(usize::from(row / 64)) >> (row % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, row: RowIndex) {
        let (word, bit) = (usize::from(row / 64), 1 << (row % 64));
        match self.inline.get_mut(word).or_else(|| self.spilled.get_mut(word - INLINE_WORDS)) {
            Some(bits) => *bits |= bit,
            None => self.grow_and_insert(word - INLINE_WORDS, bit),
        }
    }

    #[inline(never)]
    fn grow_and_insert(&mut self, word: usize, bit: u64) {
        let mut grown = vec![0; (word + 1).next_power_of_two().max(FIRST_SPILLED_WORDS)];
        grown[..self.spilled.len()].copy_from_slice(&self.spilled);
        grown[word] = bit;
        self.spilled = grown.into();
    }
}

/// The options that a parse has met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    pub written: Bits,
    /// Set by an effect of another option.
    pub implied: Bits,
    /// Whether any entry can draw a warning. If not, `warnings()` skips its pass over the record.
    pub may_warn: bool,
}

impl Seen {
    #[inline]
    pub fn contains(&self, row: RowIndex) -> bool {
        self.written.contains(row) || self.implied.contains(row)
    }

    /// The rows in rising order.
    pub fn rows(&self) -> impl Iterator<Item = RowIndex> {
        let words = INLINE_WORDS + self.written.spilled.len().max(self.implied.spilled.len());
        (0..words).flat_map(|word| {
            let bits = Some(self.written.word(word) | self.implied.word(word));
            let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
            let rests = std::iter::successors(bits, without_lowest).take_while(|&bits| bits != 0);
            rests.map(move |bits| (64 * word) as RowIndex + bits.trailing_zeros() as RowIndex)
        })
    }
}
