//! The errors of a parse, in words.

mod hints;
mod trust;
mod value;
mod word;
mod wording;

pub(super) use trust::privileged_options;
pub(super) use value::{bad_use, bad_user_constants};
pub(super) use word::unrecognized;

use super::constraints::{conflict, missing_requirement};
use super::decode::Fault;
use super::record::Role;
use super::suggest::Corrector;
use super::{Record, Use};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::parse::source::Span;
use wording::belonging;

/// Reports an entry that is not a complete option, if it is an error.
#[inline(never)]
pub(super) fn irregular_entry(record: &Record<'_>, index: usize, errors: &mut Diagnostics) {
    let entry = &record.entries[index];
    match entry.role {
        Role::Option | Role::Value | Role::Name | Role::OpenQuote => {}
        Role::Keyword | Role::AfterDashes => {}
        Role::Unfinished => errors.error(|| bad_use(&record.use_at(index), Fault::Missing)),
        Role::PastLimit => errors.error(|| bad_use(&record.use_at(index), Fault::TooManyCopies)),
        Role::UnclosedQuote => errors.error(|| {
            let help = r#"close it, or write \" for a literal quote (not in a path)"#;
            let error = Diagnostic::new(Code::UnclosedQuote, "this double quote is never closed");
            error.at(record.texts.locate(entry.span)).advise(help.to_owned())
        }),
        Role::Unmatched if is_reported_as_value(record, entry.span, errors) => {}
        Role::Unmatched => errors.error(|| word::unmatched(Corrector { record }, index)),
    }
}

/// Whether the last error already covers this word. `-std c99` gets one error for both words, and
/// not a second one for `c99`.
fn is_reported_as_value(record: &Record<'_>, word: Span, errors: &Diagnostics) -> bool {
    let (source, word) = record.texts.store.place(word);
    let last = errors.iter().next_back().and_then(Diagnostic::location);
    last.is_some_and(|last| {
        last.span().end == word.end && last.span().start < word.start && last.source() == source
    })
}

pub(super) fn not_admitted(used: &Use<'_>) -> Diagnostic {
    let (record, name, modes) = (used.record, quoted(used.name()), used.spelling.accepted_in);
    if record.hides(used.spelling) {
        let message = format!("{name} is only available in an internal build");
        return Diagnostic::new(Code::InternalOption, message).at(used.location());
    }
    for (index, submode) in record.submodes() {
        if record.accepting.contains(index)
            && modes.contains(record.mode)
            && let Some(selector) = record.first_affecting(submode.when)
        {
            return conflict(used, &selector);
        }
        if modes.contains(index) {
            return missing_requirement(used, submode.when);
        }
    }
    let mode = record.table.modes.get(record.mode).map_or("this", |mode| mode.name);
    Diagnostic::new(Code::WrongMode, format!("{name} is not allowed in {mode} mode"))
        .at(used.location())
        .advise(format!("it {}", belonging(record, used.spelling.owner)))
}
