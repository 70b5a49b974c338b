//! Checking a record, and storing it in the variables.

use super::decode::Fault;
use super::record::Role;
use super::write::Writer;
use super::{Record, Seen, Trust, Use, constraints, refusal, shortcut};
use crate::common::diagnostic::Diagnostics;
use crate::table::schema::Fields;

/// Checks and stores the entries in order, and reports every error. The table's rules run only if
/// there is no error.
#[inline(always)]
pub(super) fn apply<'a>(
    record: &Record<'a>,
    fields: &mut dyn Fields<'a>,
    seen: &mut Seen,
) -> Result<(), Diagnostics> {
    let derived = &record.table.derived;
    let next = shortcut::apply_simple(record, 0, fields, seen);
    // Most short inputs are done by now, and need not even set up a writer.
    let is_done = next == record.entries.len()
        && record.trust == Trust::Full
        && derived.user_constants.is_empty()
        && !derived.rules_always_run;
    if is_done { Ok(()) } else { apply_from(next, record, fields, seen) }
}

/// The rest of [`apply`], from the entry at `index`, for input that needs a [`Writer`].
#[inline(never)]
pub(super) fn apply_from<'a>(
    mut index: usize,
    record: &Record<'a>,
    fields: &mut dyn Fields<'a>,
    seen: &mut Seen,
) -> Result<(), Diagnostics> {
    let mut writer = Writer::new(record, fields, seen);
    let mut errors = Diagnostics::default();
    let mut has_constraints = false;
    while let Some(entry) = record.entries.get(index) {
        if entry.role != Role::Option {
            writer.seen.may_warn |= entry.role == Role::OpenQuote;
            refusal::irregular_entry(record, index, &mut errors);
        } else if record.admits(record.table.spelling(entry.spelling)) {
            let used = Use::new(record, index, entry);
            writer.seen.may_warn |= used.spelling.may_warn;
            has_constraints |= used.row.is_constrained();
            if let Err(fault) = writer.option(&used) {
                let is_final = matches!(fault, Fault::TooManyCopies);
                errors.error(move || refusal::bad_use(&record.use_at(index), fault));
                if is_final {
                    return Err(errors);
                }
            }
        } else {
            errors.error(move || refusal::not_admitted(&record.use_at(index)));
        }
        index = shortcut::apply_simple(record, index + 1, writer.fields, writer.seen);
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
