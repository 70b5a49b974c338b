//! Text made safe for a terminal or a log.

use std::fmt;

/// How much of a word a message repeats.
pub(crate) const SHOWN_CHARS: usize = 80;

/// Displays bytes with invalid UTF-8, and characters that act or cannot be seen, escaped.
pub(crate) struct Visible<'a>(pub &'a [u8]);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some((at, c)) = rest.char_indices().find(|&(_, c)| needs_escape(c)) {
                write!(f, "{}{}", &rest[..at], c.escape_default())?;
                rest = &rest[at + c.len_utf8()..];
            }
            f.write_str(rest)?;
            for byte in chunk.invalid() {
                write!(f, "\\x{byte:02x}")?;
            }
        }
        Ok(())
    }
}

#[inline]
fn needs_escape(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    let steers_text = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let is_invisible = matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    c.is_control() || steers_text || is_invisible
}

/// The character boundary of `bytes` at or just before `at`.
pub(crate) fn cut(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    let is_boundary = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (at.saturating_sub(3)..=at).rfind(is_boundary).unwrap_or(at)
}

/// A word for a message: in single quotes, escaped, and shortened if it is long.
pub(crate) fn quoted(word: impl AsRef<[u8]>) -> String {
    quoted_bytes(word.as_ref())
}

#[inline(never)]
fn quoted_bytes(word: &[u8]) -> String {
    let shown = &word[..cut(word, SHOWN_CHARS)];
    let ellipsis = if shown.len() < word.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", Visible(shown))
}

/// `a, b or c`, cut short with a count when there are many.
pub(crate) fn list(items: impl IntoIterator<Item: AsRef<str>>, conjunction: &str) -> String {
    list_of_strings(&mut items.into_iter().map(|item| item.as_ref().to_owned()), conjunction)
}

#[inline(never)]
fn list_of_strings(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    const SHOWN_ITEMS: usize = 48;
    let mut shown = Vec::from_iter(items.take(SHOWN_ITEMS));
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}
