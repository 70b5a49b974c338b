//! Checking a record, and storing it in the variables.

use super::decode::Fault;
use super::record::Role;
use super::write::Writer;
use super::{Record, Seen, Trust, Use, constraints, refusal, shortcut};
use crate::diagnostic::Diagnostics;
use crate::table::schema::Fields;

/// Goes through the entries in order, and reports every error. The rules run only if there is none.
pub(super) fn apply<'a>(
    record: &Record<'a>,
    fields: &mut dyn Fields<'a>,
    seen: &mut Seen,
) -> Result<(), Diagnostics> {
    let mut writer = Writer::new(record, fields, seen);
    let mut errors = Diagnostics::default();
    let mut has_constraints = false;
    let mut next = 0;
    while let Some(entry) = record.entries.get(next) {
        let index = next;
        next += 1;
        if entry.role != Role::Option {
            writer.seen.may_warn |= entry.role == Role::OpenQuote;
            refusal::irregular_entry(record, index, &mut errors);
            continue;
        }
        let spelling = record.table.spelling(entry.spelling);
        if let run @ 1.. = shortcut::valid_run(record, index, spelling) {
            writer.seen.written.insert(spelling.row);
            next = index + run;
            continue;
        }
        let used = Use::new(record, index, entry);
        if !record.admits(spelling) {
            errors.error(move || refusal::not_admitted(&record.use_at(index)));
            continue;
        }
        writer.seen.may_warn |= spelling.may_warn;
        has_constraints |= used.row.is_constrained();
        if let Err(fault) = writer.option(&used) {
            let is_final = matches!(fault, Fault::TooManyCopies);
            errors.error(move || refusal::bad_use(&record.use_at(index), fault));
            if is_final {
                return Err(errors);
            }
        }
    }
    if has_constraints {
        constraints::check(record, writer.fields, writer.seen, &mut errors);
    }
    if record.trust == Trust::None {
        refusal::privileged_options(record, &mut errors);
    }
    if !record.table.derived.user_constants.is_empty() {
        refusal::bad_user_constants(record.table, &mut errors);
    }
    if !errors.is_empty() {
        errors.append(record.warnings());
        return Err(errors);
    }
    writer.rules();
    Ok(())
}
