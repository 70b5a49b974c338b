//! The errors of a parse, in words.

use super::constraints::{conflict, missing_requirement};
use super::decode::Fault;
use super::record::{Admission, Entry, Role};
use super::scan::looks_like_option;
use super::suggest::{Corrector, look_alike};
use super::{Record, Use};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::{Backslash, Span};
use crate::table::data::{Kind, Row, Shape, Spelling};
use crate::table::names::NONE;
use crate::table::{Descriptor, Quoting, Table};
use crate::text::{SHOWN_CHARS, cut, list, quoted};
use crate::value::Scalar;

/// Reports an entry that is not a complete option, if it is an error.
#[cold]
pub(super) fn irregular_entry(
    record: &Record<'_>,
    admission: Admission,
    index: usize,
    errors: &mut Diagnostics,
) {
    let entry = &record.entries[index];
    match entry.role {
        Role::Option | Role::Value | Role::OpenQuote => {}
        Role::Unfinished => errors.error(|| bad_value(&record.use_at(index), Fault::Missing)),
        Role::UnclosedQuote => errors.error(|| {
            let help = r#"close it, or write \" for a literal quote (not in a path)"#;
            let error = Diagnostic::new(Code::UnclosedQuote, "this double quote is never closed");
            error.at(record.texts.locate(entry.span)).advise(help.to_owned())
        }),
        // It has been reported with the word before, as the value that lacks its `=`.
        Role::Unmatched if index > 0 && detached_value(record, index - 1).is_some() => {}
        Role::Unmatched => errors.error(|| unmatched(Corrector { record, admission }, index)),
    }
}

pub(super) fn not_admitted(used: &Use<'_>, admission: Admission) -> Diagnostic {
    let (record, name) = (used.record, quoted(used.name()));
    if admission.hides(used.row) {
        let message = format!("{name} is only available in an internal build");
        return Diagnostic::new(Code::InternalOption, message).at(used.location());
    }
    for (index, submode) in record.submodes() {
        let mut selectors = record.uses().filter(|other| other.spelling.row == submode.when);
        if admission.mode.contains(index)
            && used.row.modes.contains(record.mode)
            && let Some(selector) = selectors.next()
        {
            return conflict(used, &selector);
        }
        if used.row.modes.contains(index) {
            return missing_requirement(used, submode.when);
        }
    }
    let mode = record.table.modes.get(record.mode).map_or("this", |mode| mode.name);
    let modes = Descriptor::new(Table(record.table), used.spelling.row.into()).modes();
    Diagnostic::new(Code::WrongMode, format!("{name} is not allowed in {mode} mode"))
        .at(used.location())
        .advise(format!("it belongs to {} mode", list(modes, "and")))
}

pub(super) fn bad_value(used: &Use<'_>, fault: Fault) -> Diagnostic {
    let (row, name) = (used.row, quoted(used.name()));
    let error = match fault {
        Fault::Missing => {
            let wanted = match used.spelling.kind {
                Kind::Separate(2..) | Kind::JoinedAndSeparate(_) => "more values",
                _ => "a value",
            };
            Diagnostic::new(Code::MissingValue, format!("{name} needs {wanted}")).advise(usage(row))
        }
        Fault::Count => {
            let count = match row.variable.map(|variable| variable.shape) {
                Some(Shape::Array { len, fill: Some(_) }) => format!("1 to {len}"),
                Some(Shape::Array { len, .. }) => len.to_string(),
                _ => "other".to_owned(),
            };
            Diagnostic::new(Code::InvalidValue, format!("{name} takes {count} values"))
                .advise(usage(row))
        }
        Fault::Invalid(text) => {
            let bytes = text.as_encoded_bytes();
            let message = format!("invalid value {} for {name}", quoted(bytes));
            let corrector = Corrector { record: used.record, admission: used.record.admission() };
            Diagnostic::new(Code::InvalidValue, message)
                .suggest(corrector.correct_value(used, &text))
                .advise(format!("expected {}", row.scalar.allowed()))
                .advise(odd_characters(bytes))
                .advise(single_quote_hint(used.record, used.entry))
        }
    };
    error.at(used.location())
}

fn usage(row: &Row) -> String {
    let patterns = list(row.patterns.iter().map(quoted), "or");
    match row.scalar {
        Scalar::Text | Scalar::Path | Scalar::Macro => format!("write {patterns}"),
        scalar => format!("write {patterns}, with {}", scalar.allowed()),
    }
}

fn unmatched(corrector: Corrector<'_>, index: usize) -> Diagnostic {
    let record = corrector.record;
    let entry = &record.entries[index];
    let word = record.texts.bytes(entry.value);

    if let Some(spelling) = lacking_equals(record, word) {
        let value = detached_value(record, index);
        let span = Span { end: value.unwrap_or(entry).span.end, ..entry.span };
        let joined =
            value.map(|value| [spelling.name.as_bytes(), record.texts.bytes(value.value)].concat());
        return Diagnostic::new(
            Code::MissingValue,
            format!("{} needs a value after '='", quoted(word)),
        )
        .at(record.texts.locate(span))
        .suggest(
            joined.and_then(|joined| corrector.offer(value?, &[str::from_utf8(&joined).ok()?])),
        )
        .advise(usage(record.table.row(spelling.row)));
    }

    let split_value = split_value_hint(record, index).filter(|_| !looks_like_option(word));
    let correction = corrector.correct_word(entry);
    // A piece of a path may happen to look like an option's name.
    let correction = correction.filter(|_| split_value.is_none() || odd_characters(word).is_some());
    let starts_with_dash =
        word.starts_with(b"-") || first_char(word).and_then(look_alike) == Some('-');
    let error = match flag_with_value(record, word) {
        Some(flag) => {
            Diagnostic::new(Code::UnexpectedValue, format!("{} takes no value", quoted(flag)))
        }
        None if starts_with_dash => {
            Diagnostic::new(Code::UnknownOption, format!("unknown option {}", quoted(word)))
        }
        None => Diagnostic::new(Code::StrayWord, format!("{} is not an option", quoted(word)))
            .advise(split_value),
    };
    let (suggestion, advice) =
        correction.map(|found| (found.word, found.advice)).unwrap_or_default();
    error
        .at(record.texts.locate(entry.span))
        .suggest(suggestion)
        .advise(advice)
        .advise(odd_characters(word))
        .advise(single_quote_hint(record, entry))
        .advise(word.starts_with(b"@").then(|| "response files are turned off".to_owned()))
}

/// The spelling `word=`, if there is one.
fn lacking_equals(record: &Record<'_>, word: &[u8]) -> Option<&'static Spelling> {
    let word = Some(word).filter(|word| word.len() < crate::limits::NAME_BYTES)?;
    let name = record.table.names.find(&[word, b"="].concat())?;
    record.table.spellings.get(usize::from(name.joined))
}

/// For the first word of `-std c99`, where `-std=c99` is right: the second.
fn detached_value<'r>(record: &'r Record<'_>, index: usize) -> Option<&'r Entry> {
    let [name, value] = record.entries.get(index..index + 2)? else { return None };
    let is_pair = name.role == Role::Unmatched
        && value.role == Role::Unmatched
        && !looks_like_option(record.texts.bytes(value.value))
        && record.texts.store.same_source(name.span, value.span);
    (is_pair && lacking_equals(record, record.texts.bytes(name.value)).is_some()).then_some(value)
}

/// For `-g=1`: `-g`.
fn flag_with_value(record: &Record<'_>, word: &[u8]) -> Option<&'static str> {
    let name = record.table.names.find(word.split(|&byte| byte == b'=').next()?)?;
    let spelling = record.table.spellings.get(usize::from(name.exact))?;
    (spelling.kind == Kind::Flag && name.joined == NONE).then_some(name.text)
}

/// A stray word after a path or macro is usually the rest of it.
fn split_value_hint(record: &Record<'_>, index: usize) -> Option<String> {
    const LOOK_BACK: usize = 8;
    let is_stray = |entry: &Entry| {
        entry.role == Role::Unmatched && !looks_like_option(record.texts.bytes(entry.value))
    };
    let before =
        (index.saturating_sub(LOOK_BACK)..index).rfind(|&at| !is_stray(&record.entries[at]))?;
    let (option, stray) = (&record.entries[before], &record.entries[index]);
    if option.role != Role::Option || !record.texts.store.same_source(option.span, stray.span) {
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
        Some(_) if used.row.backslash() == Backslash::Ordinary => {
            "quote the path with double quotes"
        }
        Some(_) => "quote the macro with double quotes",
        None => "quote it, so that it is one argument",
    };
    Some(format!("if it is part of the {what} of {}, {how}", quoted(used.written())))
}

fn single_quote_hint(record: &Record<'_>, entry: &Entry) -> Option<String> {
    let is_opencl = record.texts.store.quoting(entry.span) == Some(Quoting::OpenCl);
    let opens_with_one = record.texts.bytes(entry.value).starts_with(b"'");
    (is_opencl && opens_with_one)
        .then(|| "single quotes are ordinary text here; use double quotes".to_owned())
}

fn first_char(word: &[u8]) -> Option<char> {
    word[..cut(word, 4)].utf8_chunks().next()?.valid().chars().next()
}

/// Names the dashes, spaces and quotes that a word processor or a web page has put in.
fn odd_characters(word: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&word[..cut(word, 64 * SHOWN_CHARS)]);
    let mut odd: Vec<_> = start.chars().filter_map(|c| Some((c, look_alike(c)?))).collect();
    odd.sort_unstable();
    odd.dedup();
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
