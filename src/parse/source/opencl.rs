//! Words of an OpenCL command string.
//!
//! Such a string cannot be split before it is matched, since a backslash is ordinary in a path and
//! escapes a quote elsewhere. So these functions read one word at a time.

use super::plain::plain_len;
use crate::common::text::is_blank;

/// What a backslash before a double quote means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backslash {
    Escapes,
    /// As in `-I "C:\dir\"`.
    Ordinary,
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
        // Ordinary bytes are copied in one go. The last one before a quote or a blank is held back,
        // because it may be a backslash that escapes the quote.
        let plain = plain_len(&text[at..]).saturating_sub(1);
        out.extend_from_slice(&text[at..at + plain]);
        at += plain;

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
