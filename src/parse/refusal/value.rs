//! The errors for an option that matched, and has something wrong with it.

use super::hints;
use super::wording::{placed, usage};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::{Visible, list, quoted};
use crate::parse::Use;
use crate::parse::decode::Fault;
use crate::parse::suggest::Corrector;
use crate::table::data::{Position, RowIndex, Shape, TableData};

pub(in crate::parse) fn bad_use(used: &Use<'_>, fault: Fault) -> Diagnostic {
    let (record, row, name) = (used.record, used.row, quoted(used.name()));
    let corrector = Corrector { record };
    let (error, suggestion) = match fault {
        Fault::Missing => {
            let is_several = used.spelling.kind.value_count().is_some_and(|count| count > 1);
            let wanted = if is_several { "more values" } else { "a value" };
            let error = Diagnostic::new(Code::MissingValue, format!("{name} needs {wanted}"));
            let joined = Some(used.spelling).filter(|spelling| spelling.kind.is_joined());
            let suggestion = joined.and_then(|joined| corrector.attach_next(used.index, joined));
            (error.advise(usage(used.owner())), suggestion)
        }
        Fault::Count => {
            let count = match row.shape() {
                Shape::Array { len, fill: Some(_) } => format!("1 to {len}"),
                Shape::Array { len, fill: None } => len.to_string(),
                Shape::One | Shape::List => "other".to_owned(),
            };
            let error = Diagnostic::new(Code::InvalidValue, format!("{name} takes {count} values"));
            (error.advise(usage(used.owner())), None)
        }
        Fault::Invalid(misfit) => {
            let text = misfit.text.as_encoded_bytes();
            let message = format!("invalid value {} for {name}", quoted(text));
            let error = Diagnostic::new(Code::InvalidValue, message);
            match misfit.reason {
                Some(reason) => (error.advise(Visible(reason.as_bytes()).to_string()), None),
                None => {
                    let error = error
                        .advise(format!("expected {}", row.scalar.allowed()))
                        .advise(hints::typing(record, used.entry, text));
                    (error, corrector.correct_value(used, &misfit.text))
                }
            }
        }
        Fault::UnknownKeyword => {
            let keyword = quoted(used.first_value().as_encoded_bytes());
            let message = format!("unknown keyword {keyword} for {name}");
            let suggestion = corrector.correct_keyword(used);
            let known = || format!("expected {}", list(corrector.keywords(used), "or"));
            let help = suggestion.is_none().then(known);
            (Diagnostic::new(Code::UnknownOption, message).advise(help), suggestion)
        }
        Fault::NothingSaved => {
            let message = format!("{name} has no saved state to restore");
            let error = Diagnostic::new(Code::MissingRequirement, message);
            (error.advise(how_to_save(record.table)), None)
        }
        Fault::TooManyCopies => {
            let limit = limits::COPIED_VALUES;
            let message = format!("with {name}, more values are copied than the limit of {limit}");
            (Diagnostic::new(Code::LimitExceeded, message), None)
        }
    };
    placed(error, record, used.entry.span, suggestion)
}

fn how_to_save(table: &TableData) -> Option<String> {
    let saver = table.rows.iter().position(|row| row.position == Some(Position::Save))?;
    Some(format!("write {} before it", quoted(table.usual_name(saver as RowIndex))))
}

/// Reports each text in the table that is no value of the user's type that it is meant for. The
/// table's own check cannot run that type's `FromStr`.
#[inline(never)]
pub(in crate::parse) fn bad_user_constants(table: &TableData, errors: &mut Diagnostics) {
    for &(row, text) in table.derived.user_constants {
        let row = table.row(row);
        if let Some(Err(reason)) = row.user_type.map(|user_type| (user_type.check)(text)) {
            errors.error(|| {
                let message =
                    format!("the table has the invalid value {} for '{}'", quoted(text), row.id);
                Diagnostic::new(Code::InvalidValue, message)
                    .advise(Visible(reason.as_bytes()).to_string())
            });
        }
    }
}
