//! Users' text: reading it from files, and showing it without letting it act.

mod file;
mod show;
pub(crate) mod stand_in;

use std::ffi::OsStr;

pub(crate) use file::*;
pub(crate) use show::{SHOWN_CHARS, Visible, char_columns, columns, cut, fill, list, quoted};

/// Whether `byte` separates words: space, tab, LF, VT, FF or CR.
#[inline]
pub(crate) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// `==` for texts as short as names are, where a call to `memcmp` would cost more than comparing.
#[inline(always)]
pub(crate) fn short_eq(a: &[u8], b: &[u8]) -> bool {
    /// Whether `a` and `b` have the same first `N` bytes and the same last `N`, which may overlap.
    #[inline(always)]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    a.len() == b.len()
        && match a.len() {
            0..=1 => same_ends::<1>(a, b),
            2..=3 => same_ends::<2>(a, b),
            4..=7 => same_ends::<4>(a, b),
            8..=15 => same_ends::<8>(a, b),
            16..=32 => same_ends::<16>(a, b),
            _ => a == b,
        }
}

/// The `texts` in order, each once.
pub(crate) fn sorted_distinct(mut texts: Vec<String>) -> Vec<String> {
    texts.sort_unstable();
    texts.dedup();
    texts
}

/// `bytes` without the blanks at its start.
pub(crate) fn trim_start(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&byte| is_blank(byte)).count()..]
}

/// `text` without the blanks around it.
pub(crate) fn trim(text: &OsStr) -> &OsStr {
    let bytes = trim_start(text.as_encoded_bytes());
    let trailing = bytes.iter().rev().take_while(|&&byte| is_blank(byte));
    os_str(&bytes[..bytes.len() - trailing.count()])
}

/// The `OsStr` of bytes that were cut from an `OsStr`.
#[cfg(unix)]
#[inline]
pub(crate) fn os_str(bytes: &[u8]) -> &OsStr {
    std::os::unix::ffi::OsStrExt::from_bytes(bytes)
}

/// The `OsStr` of bytes that were cut from an `OsStr`.
///
/// Nothing is lost: input that fails [`is_portable`] has been refused, and cuts are made at ASCII.
#[cfg(not(unix))]
pub(crate) fn os_str(bytes: &[u8]) -> &OsStr {
    OsStr::new(str::from_utf8(bytes).unwrap_or_default())
}

/// Whether [`os_str`] can turn these bytes into an `OsStr`. On Unix it always can, and elsewhere
/// only if they are UTF-8.
#[inline]
pub(crate) fn is_portable(bytes: &[u8]) -> bool {
    cfg!(unix) || str::from_utf8(bytes).is_ok()
}

/// Escapes prose so that Markdown, and rustdoc with it, shows it as one literal paragraph.
pub(crate) fn markdown(prose: &str) -> String {
    let prose = prose.split_whitespace().collect::<Vec<_>>().join(" ");
    let prose = Visible(prose.as_bytes()).to_string();
    let first_word_end = prose.find(' ').unwrap_or(prose.len());
    let mut escaped = String::with_capacity(prose.len());
    for (at, c) in prose.char_indices() {
        let starts_list = at + 1 == first_word_end
            && match &prose[..at] {
                "" => matches!(c, '-' | '+'),
                number => matches!(c, '.' | ')') && number.bytes().all(|b| b.is_ascii_digit()),
            };
        let starts_rule = at == 0 && prose.starts_with("--");
        let starts_link =
            prose[at..].starts_with("://") || (c == '.' && prose[..at].ends_with("www"));
        if starts_list || starts_rule || starts_link || "\\`*_[]<>|#&~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Wraps `code` in a Markdown code span, whatever backticks it holds.
pub(crate) fn markdown_code(code: &str) -> String {
    let code = Visible(code.as_bytes()).to_string();
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    // A Markdown reader takes one space off each end, if both ends have one.
    let loses_spaces = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let pad = if longest_run > 0 || code.is_empty() || loses_spaces { " " } else { "" };
    format!("{fence}{pad}{code}{pad}{fence}")
}
