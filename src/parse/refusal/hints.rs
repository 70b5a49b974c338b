//! Advice on how a word came to be as it is: pasted, wrongly quoted, or not quoted at all.

use crate::common::text::{SHOWN_CHARS, cut, is_blank, list, quoted};
use crate::common::value::Scalar;
use crate::parse::Record;
use crate::parse::record::{Entry, Role};
use crate::parse::suggest::look_alike;
use crate::table::Quoting;

/// How much of a word is searched.
const SEARCHED_BYTES: usize = 64 * SHOWN_CHARS;

/// Advice for the stray word at `index`, if it follows a path or a macro. It is then usually the
/// rest of that value, cut off by a blank.
pub(super) fn split_value(record: &Record<'_>, index: usize) -> Option<String> {
    const LOOK_BACK: usize = 8;
    let is_stray = |entry: &Entry| {
        entry.role == Role::Unmatched
            && !record.table.looks_like_option(record.texts.bytes(entry.value))
    };
    let before =
        (index.saturating_sub(LOOK_BACK)..index).rfind(|&at| !is_stray(&record.entries[at]))?;
    let (option, stray) = (&record.entries[before], &record.entries[index]);
    let is_adjacent = record.texts.store.same_source(option.span, stray.span);
    if option.role != Role::Option || !is_stray(stray) || !is_adjacent {
        return None;
    }
    let used = record.use_at(before);
    let what = match used.row.scalar {
        _ if used.is_bare() => return None,
        Scalar::Path => "path",
        Scalar::Macro => "macro",
        _ => return None,
    };
    let how = match record.texts.store.quoting(stray.span) {
        Some(Quoting::Blanks) => return None,
        Some(_) => format!("quote the {what} with double quotes"),
        None => "quote it, so that it is one argument".to_owned(),
    };
    let escape = match used.written().ends_with(b"\\") {
        true => "; a backslash does not escape a blank here",
        false => "",
    };
    Some(format!("if it is part of the {what} of {}, {how}{escape}", quoted(used.written())))
}

/// Advice for the stray word at `index`, if it may be the value of an unknown option before it.
pub(super) fn value_of_unknown(record: &Record<'_>, index: usize) -> Option<String> {
    let (option, stray) = (&record.entries[index.checked_sub(1)?], &record.entries[index]);
    let name = record.texts.bytes(option.value);
    let may_take_it = option.role == Role::Unmatched
        && record.table.looks_like_option(name)
        && !name.contains(&b'=')
        && record.texts.store.same_source(option.span, stray.span);
    may_take_it.then(|| format!("it may be meant as the value of {}", quoted(name)))
}

/// Advice on how `text`, a part of `entry`, was typed: characters that only look like ASCII, and
/// quotes that do not work in this source.
pub(super) fn typing(record: &Record<'_>, entry: &Entry, text: &[u8]) -> Option<String> {
    let text = &text[..cut(text, SEARCHED_BYTES)];
    let quoting = match record.texts.store.quoting(entry.span) {
        Some(Quoting::OpenCl | Quoting::Windows) if text.starts_with(b"'") => {
            Some("single quotes are ordinary text here; use double quotes")
        }
        Some(Quoting::Blanks) if matches!(text, [b'\'' | b'"', ..]) => {
            Some("quotes are ordinary text here")
        }
        None if text.iter().any(|&byte| is_blank(byte)) => {
            Some("an argument is never split at blanks; pass each word on its own")
        }
        _ => None,
    };
    let hints: Vec<_> = odd_characters(text).into_iter().chain(quoting.map(Into::into)).collect();
    (!hints.is_empty()).then(|| hints.join("; "))
}

/// Whether `word` starts with a dash, or with what passes for one.
pub(super) fn starts_with_dash(word: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&word[..cut(word, 4)]);
    start.starts_with(|c| look_alike(c).unwrap_or(c) == '-')
}

/// Names the dashes, spaces and quotes that a word processor or a web page has put in.
fn odd_characters(text: &[u8]) -> Option<String> {
    if text.is_ascii() {
        return None;
    }
    let text = String::from_utf8_lossy(text);
    let mut odd = Vec::new();
    for pair in text.chars().filter_map(|c| Some((c, look_alike(c)?))) {
        if let Err(at) = odd.binary_search(&pair) {
            odd.insert(at, pair);
        }
    }
    let described = odd.iter().map(|&(c, ascii)| {
        let kind = match ascii {
            '-' => "dash",
            ' ' => "space",
            _ => "quote",
        };
        format!("the non-ASCII {kind} U+{:04X}", u32::from(c))
    });
    (!odd.is_empty()).then(|| format!("it holds {}", list(described, "and")))
}
