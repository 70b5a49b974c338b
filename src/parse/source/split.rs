//! Splitting in the quotings that need no table: GNU, Windows and plain blanks.

use super::{Span, Store, Word};
use crate::common::text::is_blank;
use crate::table::Quoting;

#[derive(Default)]
pub(crate) struct Split {
    pub words: Vec<Word>,
    /// Quotes that run to the end of their text.
    pub open_quotes: Vec<Span>,
    /// In rising order, how many words come before each end of a line of a response file.
    pub line_ends: Vec<usize>,
}

impl From<Vec<Word>> for Split {
    #[inline]
    fn from(words: Vec<Word>) -> Self {
        Self { words, ..Self::default() }
    }
}

/// Splits `text`, whose address is `base`.
pub(crate) fn split(text: &[u8], base: usize, quoting: Quoting, store: &mut Store) -> Split {
    match quoting {
        Quoting::Windows => {
            split_with(text, base, store, is_windows_blank, |byte| byte == b'"', windows_word)
        }
        // No byte quotes here, so no word is ever unquoted.
        Quoting::Blanks => split_with(text, base, store, is_blank, |_| false, gnu_word),
        // An OpenCL string has a scanner of its own, and never gets here. The response files that
        // it names are split as GCC splits them.
        Quoting::Gnu | Quoting::OpenCl => {
            let is_quoting = |byte| matches!(byte, b'"' | b'\'' | b'\\');
            split_with(text, base, store, is_blank, is_quoting, gnu_word)
        }
    }
}

/// A word with a byte that `is_quoting` goes through `unquote` into the store. Any other word stays
/// where it is, so that a large response file is not copied again.
fn split_with(
    text: &[u8],
    base: usize,
    store: &mut Store,
    separates: impl Fn(u8) -> bool,
    is_quoting: impl Fn(u8) -> bool,
    unquote: fn(&[u8], &mut Vec<u8>) -> Extent,
) -> Split {
    let mut split = Split::default();
    let mut start = 0;
    while let Some(blanks) = text[start..].iter().position(|&byte| !separates(byte)) {
        start += blanks;
        let rest = &text[start..];
        let stop = rest.iter().position(|&byte| separates(byte) || is_quoting(byte));
        let (mut len, mut open_quote) = (stop.unwrap_or(rest.len()), None);
        let unquoted = stop
            .is_some_and(|at| is_quoting(rest[at]))
            .then(|| store.add(|out| (len, open_quote) = unquote(rest, out)));
        let span = Span::new(base + start, base + start + len);
        split.words.push(Word { span, text: unquoted.unwrap_or(span) });
        split.open_quotes.extend(open_quote.map(|at| span.skip(at)));
        start += len;
    }
    split
}

/// Unlike GCC, Windows keeps a vertical tab or a form feed in its word.
fn is_windows_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// The length of the word that was read, and the position of a quote that it leaves open.
type Extent = (usize, Option<usize>);

/// Unlike in a shell, a backslash escapes inside single quotes too.
fn gnu_word(text: &[u8], out: &mut Vec<u8>) -> Extent {
    let mut open: Option<usize> = None;
    let mut bytes = text.iter().copied().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, open) {
            (b'\\', _) => out.extend(bytes.next().map(|(_, escaped)| escaped)),
            (b'"' | b'\'', None) => open = Some(at),
            (_, Some(quote)) if text[quote] == byte => open = None,
            (_, None) if is_blank(byte) => return (at, None),
            _ => out.push(byte),
        }
    }
    (text.len(), open)
}

/// Backslashes are special only before a quote, and `""` inside quotes is a quote.
fn windows_word(text: &[u8], out: &mut Vec<u8>) -> Extent {
    let mut open = None;
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\\' => {
                let run = text[at..].iter().take_while(|&&byte| byte == b'\\').count();
                at += run;
                let before_quote = text.get(at) == Some(&b'"');
                out.resize(out.len() + if before_quote { run / 2 } else { run }, b'\\');
                if before_quote && run % 2 == 1 {
                    out.push(b'"');
                    at += 1;
                }
                continue;
            }
            b'"' if open.is_some() && text.get(at + 1) == Some(&b'"') => {
                out.push(b'"');
                at += 1;
            }
            b'"' => open = open.xor(Some(at)),
            _ if open.is_none() && is_windows_blank(byte) => break,
            _ => out.push(byte),
        }
        at += 1;
    }
    (at, open)
}
