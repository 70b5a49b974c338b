//! The limits on bytes and words, which all sources of one parse share.
//!
//! A source is counted before it is split, so a refusal costs no memory for its words.

use std::fmt;

use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::limits;
use crate::common::text::is_blank;

/// How much more input a parse may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub bytes: usize,
    words: usize,
}

/// The limit that an input has passed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excess {
    Bytes,
    Words,
}

impl Allowance {
    pub const FULL: Self = Self { bytes: limits::INPUT_BYTES, words: limits::INPUT_WORDS };

    /// What is left after a command string or a response file.
    pub fn after_text(self, text: &[u8]) -> Result<Self, Excess> {
        // The bytes come first, so that an oversized text is refused without being read.
        self.after(text.len(), 0)?.after(0, count_words(text))
    }

    /// What is left after so many `bytes` and `words`.
    #[inline]
    pub fn after(self, bytes: usize, words: usize) -> Result<Self, Excess> {
        Ok(Self {
            bytes: self.bytes.checked_sub(bytes).ok_or(Excess::Bytes)?,
            words: self.words.checked_sub(words).ok_or(Excess::Words)?,
        })
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes => {
                write!(f, "the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)
            }
            Self::Words => {
                write!(f, "the input has more words than the limit of {}", limits::INPUT_WORDS)
            }
        }
    }
}

impl From<Excess> for Diagnostic {
    #[cold]
    fn from(excess: Excess) -> Self {
        Self::new(Code::LimitExceeded, excess.to_string())
    }
}

/// The number of words that blanks separate in `text`. Quotes are not looked at: they can only
/// join words, so no quoting finds more.
pub(crate) fn count_words(text: &[u8]) -> usize {
    // The count of a block fits in a byte, which lets the compiler use vector instructions.
    const BLOCK: usize = 256;
    let Some((&first, later)) = text.split_first() else { return 0 };
    let (blocks, tail) = later.as_chunks::<BLOCK>();
    let in_block = |(before, bytes): (&[u8; BLOCK], &[u8; BLOCK])| {
        // Without control characters the space is the only blank, and takes half the work to find.
        match bytes.iter().copied().fold(before[0], u8::min) >= b' ' {
            true => word_starts(before, bytes, |byte| byte == b' '),
            false => word_starts(before, bytes, is_blank),
        }
    };
    let in_blocks: usize = text.as_chunks().0.iter().zip(blocks).map(in_block).sum();
    let in_tail = word_starts(&text[blocks.len() * BLOCK..], tail, is_blank);
    usize::from(!is_blank(first)) + in_blocks + in_tail
}

/// How many of `bytes` start a word, given the byte `before` each. The count must fit a byte.
#[inline(always)]
fn word_starts(before: &[u8], bytes: &[u8], is_blank: impl Fn(u8) -> bool) -> usize {
    let starts_word = |(&before, &byte): (&u8, &u8)| u8::from(is_blank(before) & !is_blank(byte));
    before.iter().zip(bytes).map(starts_word).fold(0, u8::wrapping_add).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_counted_across_blocks() {
        for pattern in ["a ", " a", "ab\t\r\n", "a", " ", "abcdefg  "] {
            let text = pattern.repeat(700);
            for len in 0..700 {
                let text = &text[..len];
                assert_eq!(count_words(text.as_bytes()), text.split_whitespace().count());
            }
        }
    }
}
