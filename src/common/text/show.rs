//! Text for a terminal or a log: made safe, measured and wrapped.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How much of a word a message repeats.
pub(crate) const SHOWN_CHARS: usize = 80;

/// Displays bytes with invalid UTF-8, and characters that act or cannot be seen, escaped.
pub(crate) struct Visible<'a>(pub &'a [u8]);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Nearly all text is printable ASCII. Unlike `all`, a fold becomes vector instructions.
        if self.0.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
            return f.write_str(str::from_utf8(self.0).unwrap_or_default());
        }
        for chunk in self.0.utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some((at, c)) = first_to_escape(rest) {
                match byte_behind(c) {
                    Some(byte) => write!(f, "{}\\x{byte:02x}", &rest[..at])?,
                    None => write!(f, "{}{}", &rest[..at], c.escape_default())?,
                }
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

fn first_to_escape(text: &str) -> Option<(usize, char)> {
    // Joiners and variation selectors shape the emoji or the script before them. After ASCII they
    // would only hide.
    let shapes = |at: usize, c| {
        matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
            && text[..at].ends_with(|before: char| !before.is_ascii())
    };
    text.char_indices().find(|&(at, c)| {
        c.is_control() || (is_invisible(c) && !shapes(at, c)) || byte_behind(c).is_some()
    })
}

/// A byte with a stand-in is shown as it would be on Unix, which needs none.
fn byte_behind(c: char) -> Option<u8> {
    if cfg!(unix) { None } else { super::stand_in::byte_behind(c) }
}

/// Unicode's default ignorable code points, its separators of lines, and its marks of annotations.
#[inline]
fn is_invisible(c: char) -> bool {
    !c.is_ascii()
        && matches!(
            u32::from(c),
            0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
                | 0x200b..=0x200f | 0x2028..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f
                | 0xfeff | 0xffa0 | 0xfff0..=0xfffb | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a
                | 0xe0000..=0xe0fff
        )
}

/// How many columns of a terminal `text` takes, once it is [`Visible`].
pub fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// The most that `c` adds to [`columns`]. A selector can make the symbol before it a wide emoji.
pub(crate) fn char_columns(c: char) -> usize {
    if c == '\u{fe0f}' { 1 } else { c.width().unwrap_or(0) }
}

/// Fills lines of `width` columns. A word that is wider gets a line of its own.
pub(crate) fn fill(words: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in words {
        let needed = columns(&word);
        match lines.last_mut() {
            Some(line) if used + 1 + needed <= width => {
                line.extend([" ", &word]);
                used += 1 + needed;
            }
            _ => {
                lines.push(word);
                used = needed;
            }
        }
    }
    lines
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
