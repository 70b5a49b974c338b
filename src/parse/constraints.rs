//! Conflicts and requirements between options.

use super::off::LastUses;
use super::{Record, Seen, Use};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::table::data::{Kind, RowIndex};
use crate::table::schema::Fields;
use crate::table::way::plain;

/// Reports each conflict and each unmet requirement. Only the last use of an option counts, and an
/// option that ends up turned off takes no part.
#[inline(never)]
pub(super) fn check(
    record: &Record<'_>,
    fields: &dyn Fields<'_>,
    seen: &Seen,
    errors: &mut Diagnostics,
) {
    let last_uses = LastUses::new(record, seen);
    let last_use = |row| last_uses.get(row);
    let is_on =
        |row| seen.contains(row) && !last_uses.ends_off(row, |row| Some(fields.field(row)?.get()));
    let counts = |used: &Use<'_>| {
        let row = used.spelling.row;
        last_use(row).is_some_and(|last| last.index == used.index) && is_on(row)
    };

    for used in record.uses().filter(|used| used.row.is_constrained()).filter(counts) {
        // A conflict stands on both rows, and the later option gets the blame.
        let rivals = used.row.conflicts.iter().filter_map(|&row| last_use(row));
        for earlier in rivals.filter(|rival| rival.index < used.index).filter(counts) {
            errors.error(|| conflict(&used, &earlier));
        }
        for &row in used.row.requires.iter().filter(|&&row| !is_on(row)) {
            errors.error(|| missing_requirement(&used, row));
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
    let usage = required_row
        .about
        .patterns
        .first()
        .filter(|_| !is_flag)
        .map_or(name.clone(), |it| quoted(plain(it)));
    let message = format!("{} needs {name}", quoted(used.name()));
    Diagnostic::new(Code::MissingRequirement, message)
        .at(used.location())
        .advise(format!("add {usage}"))
}
