//! Conflicts and requirements between options.

use super::{Record, Seen, Use};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::table::data::{Kind, RowIndex};
use crate::table::schema::Fields;
use crate::text::quoted;
use crate::value::Constant;

/// Only the last use of an option counts, and one that was turned off takes no part.
#[inline(never)]
pub(super) fn check(
    record: &Record<'_>,
    fields: &dyn Fields<'_>,
    seen: &Seen,
    errors: &mut Diagnostics,
) {
    let table = record.table;
    if !table.constrained.iter().any(|&row| seen.written.contains(row)) {
        return;
    }
    let mut last_uses: Vec<Option<Use<'_>>> = vec![None; table.rows.len()];
    for used in record.uses() {
        last_uses[usize::from(used.spelling.row)] = Some(used);
    }
    let is_off = |row: RowIndex| {
        let is_on_when_false = table.row(row).bare == Some(Constant::Bool(false));
        fields.field(row).is_some_and(|field| field.is(&Constant::Bool(is_on_when_false)))
    };
    let active = |row: RowIndex| {
        let used = last_uses[usize::from(row)].filter(|_| seen.written.contains(row))?;
        let is_negated_flag = used.spelling.negated && used.row.variable.is_none();
        (!is_negated_flag && !is_off(row)).then_some(used)
    };

    let mut constrained: Vec<_> = table.constrained.iter().filter_map(|&row| active(row)).collect();
    constrained.sort_unstable_by_key(|used| used.index);
    for used in constrained {
        // A conflict stands on both rows; the later option gets the blame.
        let rivals = used.row.conflicts.iter().filter_map(|&row| active(row));
        for earlier in rivals.filter(|rival| rival.index < used.index) {
            errors.error(|| conflict(&used, &earlier));
        }
        for &row in used.row.requires {
            let is_implied = seen.implied.contains(row) && !is_off(row);
            if !is_implied && active(row).is_none() {
                errors.error(|| missing_requirement(&used, row));
            }
        }
    }
}

pub(super) fn conflict(later: &Use<'_>, earlier: &Use<'_>) -> Diagnostic {
    let message =
        format!("{} cannot be combined with {}", quoted(later.name()), quoted(earlier.name()));
    Diagnostic::new(Code::Conflict, message)
        .at(later.location())
        .advise("remove one of them".to_owned())
}

pub(super) fn missing_requirement(used: &Use<'_>, required: RowIndex) -> Diagnostic {
    let table = used.record.table;
    let required_row = table.row(required);
    let is_flag =
        table.spellings_of(required_row).first().is_some_and(|first| first.kind == Kind::Flag);
    let name = quoted(table.usual_name(required));
    let usage = required_row.patterns.first().filter(|_| !is_flag).map_or(name.clone(), quoted);
    let message = format!("{} needs {name}", quoted(used.name()));
    Diagnostic::new(Code::MissingRequirement, message)
        .at(used.location())
        .advise(format!("add {usage}"))
}
