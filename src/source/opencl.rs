//! Words of an OpenCL command string.
//!
//! Such a string cannot be split before it is matched, since a backslash is ordinary in a path and
//! escapes a quote elsewhere. So these functions read one word at a time.

use crate::text::is_blank;

/// What a backslash before a double quote means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backslash {
    Escapes,
    /// As in `-I "C:\dir\"`.
    Ordinary,
}

/// The position of the first blank or double quote at or after `from`, or the end of `text`.
#[inline(always)]
pub(crate) fn plain_end(text: &[u8], from: usize) -> usize {
    let mut at = from;
    loop {
        at = next_low_byte(text, at);
        match text.get(at) {
            Some(&byte) if byte != b' ' && byte != b'"' && !is_blank(byte) => at += 1,
            _ => return at,
        }
    }
}

/// Blanks and the double quote are all below this, and hardly any other byte of real text is.
const FIRST_HIGH_BYTE: u8 = b'"' + 1;

/// Tests eight bytes at a time, as one integer.
#[inline(always)]
fn next_low_byte(text: &[u8], from: usize) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    const LONG_WORD: usize = 64;

    let mut at = from;
    while let Some(&chunk) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let bytes = u64::from_le_bytes(chunk);
        // Subtracting sets the top bit of a low byte. Borrows only disturb bytes after the first.
        let low = bytes.wrapping_sub(ONES * u64::from(FIRST_HIGH_BYTE)) & !bytes & (ONES * 0x80);
        if low != 0 {
            return at + low.trailing_zeros() as usize / 8;
        }
        at += 8;
        if at - from == LONG_WORD {
            at += high_blocks(&text[at..]);
        }
    }
    while text.get(at).is_some_and(|&byte| byte >= FIRST_HIGH_BYTE) {
        at += 1;
    }
    at
}

/// The length of the leading blocks that hold no low byte. The minimum compiles to vector code.
#[inline(never)]
fn high_blocks(text: &[u8]) -> usize {
    const BLOCK: usize = 128;
    let is_high =
        |block: &&[u8; BLOCK]| block.iter().copied().fold(u8::MAX, u8::min) >= FIRST_HIGH_BYTE;
    text.as_chunks().0.iter().take_while(is_high).count() * BLOCK
}

/// How a word with quotes ended.
pub(crate) struct Unquoted {
    pub len: usize,
    /// The position of a quote that has no partner. The word then takes all of the text.
    pub open_quote: Option<usize>,
}

/// Reads the word at the start of `text` into `out`. Its value, if joined, starts at `value_start`.
///
/// A pair of quotes is removed if it wraps the whole word or value, or encloses a blank or `\"`.
/// Any other pair is text, so that `-DS="ab"` defines a string literal.
pub(crate) fn unquote(
    text: &[u8],
    value_start: usize,
    backslash: Backslash,
    out: &mut Vec<u8>,
) -> Unquoted {
    let is_escape = |at: usize| backslash == Backslash::Escapes && text[at..].starts_with(b"\\\"");
    let ends_word = |at: usize| text.get(at).is_none_or(|&byte| is_blank(byte));

    let mut pair: Option<Pair> = None;
    let mut at = 0;
    while at < text.len() && (pair.is_some() || !ends_word(at)) {
        let escaped = is_escape(at);
        at += usize::from(escaped);
        match (text[at], &mut pair) {
            (b'"', None) if !escaped => {
                pair = Some(Pair { open: at, out: out.len(), groups: false })
            }
            (b'"', Some(open)) if !escaped => {
                let wraps = (open.open == 0 || open.open == value_start) && ends_word(at + 1);
                if !wraps && !open.groups {
                    out.insert(open.out, b'"');
                    out.push(b'"');
                }
                pair = None;
            }
            (byte, open) => {
                if let Some(open) = open {
                    open.groups |= escaped || is_blank(byte);
                }
                out.push(byte);
            }
        }
        at += 1;
    }
    Unquoted { len: at, open_quote: pair.map(|pair| pair.open) }
}

/// A pair of quotes that is still open.
struct Pair {
    open: usize,
    /// Where its content starts in the output.
    out: usize,
    /// Whether it encloses a blank or an escaped quote.
    groups: bool,
}
