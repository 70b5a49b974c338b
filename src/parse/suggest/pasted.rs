//! Undoing what a word processor, a web page or a shell script has done to a word.

use std::borrow::Cow;

/// The ASCII dash, space or quote that `c` passes for.
pub(in crate::parse) fn look_alike(c: char) -> Option<char> {
    match c {
        '\u{ad}'
        | '\u{2010}'..='\u{2015}'
        | '\u{2043}'
        | '\u{2212}'
        | '\u{fe58}'
        | '\u{fe63}'
        | '\u{ff0d}' => Some('-'),
        '\u{2018}'..='\u{201b}' | '\u{2032}' | '\u{b4}' | '\u{ff07}' => Some('\''),
        '\u{201c}'..='\u{201f}' | '\u{2033}' | '\u{ab}' | '\u{bb}' | '\u{ff02}' => Some('"'),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some(' '),
        _ => (c.is_whitespace() && !c.is_ascii()).then_some(' '),
    }
}

/// Whether `text` has no blank, quote or look-alike. Retyping or splitting it then changes nothing.
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"' && byte != b'\'')
}

/// `text` with ASCII for its look-alikes, and without spaces or a pair of quotes around it.
///
/// `None` if the text has a lone typographic quote, and so is only a piece of what was meant.
pub(super) fn retyped(text: &str) -> Option<Cow<'_, str>> {
    if is_plain(text) {
        return Some(text.into());
    }
    let quotes = text.chars().filter(|&c| look_alike(c) == Some('"')).count();
    let ascii: String = text.chars().map(|c| look_alike(c).unwrap_or(c)).collect();
    let ascii = ascii.trim_matches(' ');
    let within = |quote| ascii.strip_prefix(quote)?.strip_suffix(quote);
    (quotes % 2 == 0).then(|| within('"').or(within('\'')).unwrap_or(ascii).to_owned().into())
}
