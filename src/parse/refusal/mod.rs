//! The errors of a parse, in words.

mod hints;

use super::constraints::{conflict, missing_requirement};
use super::decode::Fault;
use super::record::{Admission, Role};
use super::suggest::{Correction, Corrector, Suggestion};
use super::{Record, Use};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::source::Span;
use crate::table::data::{Kind, Row, RowIndex, Shape, Spelling};
use crate::table::names::NONE;
use crate::table::{Descriptor, Table};
use crate::text::{list, quoted};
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
        Role::Unmatched if is_reported_as_value(record, entry.span, errors) => {}
        Role::Unmatched => errors.error(|| unmatched(Corrector { record, admission }, index)),
    }
}

/// Whether the last error takes in this word with the one before, as with `-std c99`.
fn is_reported_as_value(record: &Record<'_>, word: Span, errors: &Diagnostics) -> bool {
    let (source, word) = record.texts.store.place(word);
    let last = errors.iter().next_back().and_then(Diagnostic::location);
    last.is_some_and(|last| {
        last.span().end == word.end && last.span().start < word.start && last.source() == source
    })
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
    Diagnostic::new(Code::WrongMode, format!("{name} is not allowed in {mode} mode"))
        .at(used.location())
        .advise(format!("it {}", belonging(record, used.spelling.row)))
}

/// Reports each privileged option that the caller's own input has.
#[cold]
pub(super) fn privileged_options(record: &Record<'_>, errors: &mut Diagnostics) {
    let is_callers = |used: &Use<'_>| record.texts.store.is_input(used.entry.span);
    for used in record.uses().filter(|used| used.row.privileged).filter(is_callers) {
        errors.error(|| {
            let why = match used.spelling.kind {
                Kind::Whole => "the table does not know what it does",
                _ => "it can load code or write files",
            };
            let message = format!("{} is not allowed in untrusted options", quoted(used.name()));
            Diagnostic::new(Code::PrivilegedOption, message)
                .at(used.location())
                .advise(why.to_owned())
        });
    }
}

fn belonging(record: &Record<'_>, row: RowIndex) -> String {
    let modes = Descriptor::new(Table(record.table), row.into()).modes();
    format!("belongs to {} mode", list(modes, "and"))
}

pub(super) fn bad_value(used: &Use<'_>, fault: Fault) -> Diagnostic {
    let (record, row, name) = (used.record, used.row, quoted(used.name()));
    let corrector = Corrector { record, admission: record.admission() };
    let (error, suggestion) = match fault {
        Fault::Missing => {
            let wanted = match used.spelling.kind {
                Kind::Separate(2..) | Kind::JoinedAndSeparate(_) => "more values",
                _ => "a value",
            };
            let error = Diagnostic::new(Code::MissingValue, format!("{name} needs {wanted}"));
            let joined = Some(used.spelling).filter(|spelling| spelling.kind.is_joined());
            let suggestion = joined.and_then(|joined| corrector.attach_next(used.index, joined));
            (error.advise(usage(row)), suggestion)
        }
        Fault::Count => {
            let count = match row.variable.map(|variable| variable.shape) {
                Some(Shape::Array { len, fill: Some(_) }) => format!("1 to {len}"),
                Some(Shape::Array { len, .. }) => len.to_string(),
                _ => "other".to_owned(),
            };
            let error = Diagnostic::new(Code::InvalidValue, format!("{name} takes {count} values"));
            (error.advise(usage(row)), None)
        }
        Fault::Invalid(text) => {
            let bytes = text.as_encoded_bytes();
            let message = format!("invalid value {} for {name}", quoted(bytes));
            let error = Diagnostic::new(Code::InvalidValue, message)
                .advise(format!("expected {}", row.scalar.allowed()))
                .advise(hints::typing(record, used.entry, bytes));
            (error, corrector.correct_value(used, &text))
        }
    };
    placed(error, record, used.entry.span, suggestion)
}

/// Puts `error` at `span`, or at all that the suggestion replaces.
fn placed(
    error: Diagnostic,
    record: &Record<'_>,
    span: Span,
    suggestion: Option<Suggestion>,
) -> Diagnostic {
    let span = suggestion.as_ref().map_or(span, |suggestion| suggestion.span);
    error.at(record.texts.locate(span)).suggest(suggestion.map(|suggestion| suggestion.text))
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
        let message = format!("{} needs a value after '='", quoted(word));
        let error = Diagnostic::new(Code::MissingValue, message)
            .advise(usage(record.table.row(spelling.row)));
        return placed(error, record, entry.span, corrector.attach_next(index, spelling));
    }
    let correction = corrector.correct_word(index);
    let (error, correction) = match flag_with_value(record, word) {
        Some(flag) => {
            let message = format!("{} takes no value", quoted(flag));
            let replacement = correction.filter(|found| matches!(found, Correction::Replace(_)));
            (Diagnostic::new(Code::UnexpectedValue, message), replacement)
        }
        None if hints::starts_with_dash(word) => {
            let message = format!("unknown option {}", quoted(word));
            (Diagnostic::new(Code::UnknownOption, message), correction)
        }
        None => stray(corrector, index, correction),
    };
    let pattern = |row: RowIndex| quoted(record.table.row(row).patterns.first().unwrap_or(&""));
    let (suggestion, advice) = match correction {
        None => (None, None),
        Some(Correction::Replace(suggestion)) => (Some(suggestion), None),
        Some(Correction::Similar(rows)) => {
            let subject =
                if rows.len() == 1 { "a similar option is" } else { "similar options are" };
            (None, Some(format!("{subject} {}", list(rows.into_iter().map(pattern), "and"))))
        }
        Some(Correction::OfAnotherMode(row)) => {
            (None, Some(format!("{} is similar, but {}", pattern(row), belonging(record, row))))
        }
    };
    placed(error, record, entry.span, suggestion)
        .advise(advice)
        .advise(hints::typing(record, entry, word))
}

/// The error for a word without a dash, and what is left of its `correction`.
fn stray(
    corrector: Corrector<'_>,
    index: usize,
    correction: Option<Correction>,
) -> (Diagnostic, Option<Correction>) {
    let record = corrector.record;
    let word = record.texts.bytes(record.entries[index].value);
    let error = Diagnostic::new(Code::StrayWord, format!("{} is not an option", quoted(word)));
    if let [b'@', _, ..] = word {
        return (error.advise("response files are turned off".to_owned()), None);
    }
    if let Some(hint) = hints::split_value(record, index) {
        // A piece of a path may happen to be an option's name, but hardly one with a dash in it.
        let is_likely = word.contains(&b'-') || !word.is_ascii();
        return (error.advise(hint), correction.filter(|_| is_likely));
    }
    match correction.or_else(|| detached_optional_value(corrector, index)) {
        None => (error.advise(hints::value_of_unknown(record, index)), None),
        correction => (error, correction),
    }
}

/// For the second word of `-O 2`: both as `-O2`.
fn detached_optional_value(corrector: Corrector<'_>, index: usize) -> Option<Correction> {
    let record = corrector.record;
    let before = index.checked_sub(1).filter(|&at| record.entries[at].role == Role::Option)?;
    let used = Some(record.use_at(before)).filter(|used| used.spelling.kind == Kind::Flag)?;
    let is_counterpart =
        |other: &&Spelling| other.kind.is_joined() && other.name.starts_with(used.spelling.name);
    let joined = record.table.spellings_of(used.row).iter().find(is_counterpart)?;
    corrector.attach_next(before, joined).map(Correction::Replace)
}

/// The spelling `word=`, if there is one.
fn lacking_equals(record: &Record<'_>, word: &[u8]) -> Option<&'static Spelling> {
    let word = Some(word).filter(|word| word.len() < limits::NAME_BYTES)?;
    let name = record.table.names.find(&[word, b"="].concat())?;
    record.table.spellings.get(usize::from(name.joined))
}

/// For `-g=1`: `-g`.
fn flag_with_value(record: &Record<'_>, word: &[u8]) -> Option<&'static str> {
    let name = record.table.names.find(word.split(|&byte| byte == b'=').next()?)?;
    let spelling = record.table.spellings.get(usize::from(name.exact))?;
    (spelling.kind == Kind::Flag && name.joined == NONE).then_some(name.text)
}
