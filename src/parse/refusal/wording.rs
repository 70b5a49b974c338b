//! The pieces that several errors share.

use crate::common::diagnostic::Diagnostic;
use crate::common::text::{list, quoted};
use crate::common::value::Scalar;
use crate::parse::Record;
use crate::parse::source::Span;
use crate::parse::suggest::Suggestion;
use crate::table::data::{Row, RowIndex};
use crate::table::way::plain;

/// Says which modes take the option `row`, as in "belongs to link mode".
pub(super) fn belonging(record: &Record<'_>, row: RowIndex) -> String {
    format!("belongs to {} mode", list(record.descriptor(row).modes(), "and"))
}

/// Puts `error` at `span`, or at all that the suggestion replaces.
pub(super) fn placed(
    error: Diagnostic,
    record: &Record<'_>,
    span: Span,
    suggestion: Option<Suggestion>,
) -> Diagnostic {
    let span = suggestion.as_ref().map_or(span, |suggestion| suggestion.span);
    error.at(record.texts.locate(span)).suggest(suggestion.map(|suggestion| suggestion.text))
}

/// Advice on how to write the option, with the values that it takes.
pub(super) fn usage(row: &Row) -> String {
    let patterns = list(row.about.patterns.iter().map(|it| quoted(plain(it))), "or");
    match row.scalar {
        Scalar::Text | Scalar::Path | Scalar::Macro => format!("write {patterns}"),
        scalar => format!("write {patterns}, with {}", scalar.allowed()),
    }
}
