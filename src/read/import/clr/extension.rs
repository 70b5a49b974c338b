//! From rows to a table that holds only what differs from its base.

use std::collections::HashSet;

use super::base::{self, Base};
use super::row::MacroRow;
use super::spelling::TakenSpellings;
use super::{difference, id, table};
use crate::common::diagnostic::Diagnostics;
use crate::read::import::report::{FileSpan, Remark, Report};
use crate::read::import::write::{TomlRow, TomlValue};
use crate::table::clr::ClrRow;
use crate::table::data::RowIndex;
use crate::table::{Status, Table};

const START: &str = "\
# Imported from a macro file: only what differs from the base.
# Each REVIEW comment marks a difference, or a decision that the macro file could not give.

";

/// The text of the table. Its comments are added to the notes of the `report`.
pub(super) fn write(rows: Vec<MacroRow>, base: &Base, report: &mut Report<'_>) -> String {
    let counterparts = base.counterparts(&rows);
    let present = counterparts.iter().flatten().map(|known| known.option.index).collect();
    let (mut changes, mut new_rows) = (Vec::new(), Vec::new());
    for (row, known) in rows.into_iter().zip(counterparts) {
        match known {
            Some(known) => changes.extend(difference::change(&row, known)),
            None => new_rows.push(row),
        }
    }
    changes.extend(removals(base, &present, &mut report.notes));

    let start = format!("{START}{}", base.start);
    let heading = format!("\n{}", table::heading("Other options"));
    let changed = settle(&mut changes, base.table, &format!("{start}{heading}"));
    let has_rows = !changes.is_empty() || !new_rows.is_empty();
    let mut toml = if has_rows { start + &heading } else { start };
    toml += &additions(new_rows, base.table, changed, report);
    for change in changes {
        toml += &format!("\n{change}");
        report.notes.extend(change.notes);
    }

    // The importer's limits leave no room for the base, so the two are checked together.
    if !report.has_errors()
        && let Err(faults) = base::check(&toml)
    {
        let message = format!("the rows do not fit with the base: {}", first_message(&faults));
        report.error(Remark::new(FileSpan::default(), message, "split the file").past_limit());
    }
    toml
}

/// An entry that removes each option which clr has and the file lacks.
fn removals(base: &Base, present: &HashSet<RowIndex>, notes: &mut Vec<Remark>) -> Vec<TomlRow> {
    let is_retired = |row: &&ClrRow| matches!(row.option.status(), Status::Deprecated(_));
    let of_clr = base.rows.iter().filter(|row| !row.is_addition());
    let (retired, current): (Vec<&ClrRow>, Vec<_>) = of_clr.partition(is_retired);
    let absent = |rows: &[&ClrRow]| -> Vec<ClrRow> {
        rows.iter().filter(|row| !present.contains(&row.option.index)).map(|row| **row).collect()
    };
    let (mut absent_rows, absent_retired) = (absent(&current), absent(&retired));
    let mut keep = |message: String| {
        let advice = "to refuse one, give its row base = \"remove\"";
        notes.push(Remark::new(FileSpan::default(), message, advice));
    };
    if absent_rows.len() * 2 > current.len() {
        keep("the file lacks most options of the base, so it only adds to them".to_owned());
        return Vec::new();
    }
    // Applications still pass the options that clr has dropped.
    if absent_retired.len() == retired.len() && !retired.is_empty() {
        keep(format!("the file has none of the {} retired options, which stay", retired.len()));
    } else {
        absent_rows.extend(absent_retired);
    }
    absent_rows.into_iter().map(removal).collect()
}

fn removal(row: ClrRow) -> TomlRow {
    let patterns = TomlValue::one_or_list(row.option.patterns());
    let message = format!("the file lacks {patterns}, which the base has");
    let mut entry = TomlRow::new(format!("option.{}", row.option.id()));
    entry.notes.push(Remark::new(
        FileSpan::default(),
        message,
        "remove this row to keep the option",
    ));
    entry.add("base", TomlValue::string("remove"));
    entry
}

/// Comments out the `changes` that the base cannot take, such as the removal of an option that
/// another sets, and returns the base with the others. `start` is the text that goes before them.
fn settle(changes: &mut [TomlRow], base: Table, start: &str) -> Table {
    let mut trial = Trial { text: start.to_owned(), table: base };
    let mut refused = trial.add(changes.iter_mut().collect());
    // One change can make room for another.
    loop {
        let before = refused.len();
        refused = trial.add(refused.into_iter().map(|(change, _)| change).collect());
        if refused.len() == before {
            break;
        }
    }
    for (change, reason) in refused {
        let span = change.notes.first().map(|note| note.span).unwrap_or_default();
        let message =
            format!("the change is commented out, since with it the table has a fault: {reason}");
        change.notes.push(Remark::new(span, message, "change it, or the rows that depend on it"));
        change.is_commented_out = true;
    }
    trial.table
}

/// The changes that have been accepted so far.
struct Trial {
    text: String,
    table: Table,
}

impl Trial {
    /// Takes all the `changes` at once, or else each half. Returns those left over, with the reason.
    fn add<'e>(&mut self, mut changes: Vec<&'e mut TomlRow>) -> Vec<(&'e mut TomlRow, String)> {
        if changes.is_empty() {
            return Vec::new();
        }
        let text =
            changes.iter().fold(self.text.clone(), |text, change| text + &change.to_string());
        match base::check(&text) {
            Ok(table) => {
                *self = Self { text, table };
                Vec::new()
            }
            Err(faults) if changes.len() == 1 => vec![(changes.remove(0), first_message(&faults))],
            Err(_) => {
                let second_half = changes.split_off(changes.len() / 2);
                [changes, second_half].into_iter().flat_map(|half| self.add(half)).collect()
            }
        }
    }
}

fn first_message(faults: &Diagnostics) -> String {
    faults.errors().next().map(|fault| fault.message().to_owned()).unwrap_or_default()
}

/// The entries for the `rows` that the `base` lacks. `changed` is the base with the file's changes.
fn additions(
    mut rows: Vec<MacroRow>,
    base: Table,
    changed: Table,
    report: &mut Report<'_>,
) -> String {
    // The id of a removed row stays taken, by the entry that removes it.
    let ids = id::assign(&mut rows, base.options().map(|option| option.id()));
    let mut c_names: HashSet<&str> = changed.options().map(|option| option.c_name()).collect();
    c_names.extend(ids.iter().map(String::as_str));

    table::options(&rows, &ids, TakenSpellings::of(changed), report, |row, _, entry, _| {
        entry.insert_c_name(row.c_name().filter(|name| c_names.insert(name)));
        if row.reaches_front_end() {
            entry.add("forward", TomlValue::string("clc"));
        }
    })
}
