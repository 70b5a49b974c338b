//! A table as clr's `OPTIONS.def` would state it. The generated files are printed from these rows,
//! and an import compares a macro file with them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{ClrField, SINKS, known};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::table::{Descriptor, Groups, Info, InfoType, Table};

/// The modes that clr parses in.
const MODES: [&str; 2] = ["compile", "link"];

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClrRow {
    pub option: Descriptor,

    /// The name of its field, and of its id after `OID_`.
    pub name: &'static str,
    pub field: Option<ClrField>,
}

/// Refuses a table that is not the OpenCL table, or one that extends it.
pub(crate) fn check_fits(table: Table) -> Result<(), Diagnostic> {
    let mode = MODES.into_iter().find(|&name| table.modes().all(|mode| mode.name() != name));
    let sink = SINKS.into_iter().find(|&name| table.sinks().all(|sink| sink.name() != name));
    match (mode, sink) {
        (Some(name), _) => Err(lacks(table, &format!("the mode '{name}'"))),
        (_, Some(name)) => Err(lacks(table, &format!("the sink '{name}'"))),
        (None, None) => Ok(()),
    }
}

pub(crate) fn lacks(table: Table, what: &str) -> Diagnostic {
    let message = format!("clr needs {what}, which the table '{}' lacks", table.name());
    let hint = "start the table with extends = \"opencl\", and keep this part of the base";
    Diagnostic::new(Code::MissingKey, message).advise(hint.to_owned())
}

/// A row for each option: clr's own in clr's order, and then the others in the table's.
pub(crate) fn rows(table: Table) -> Vec<ClrRow> {
    let order: HashMap<_, usize> = known::ORDER.split_whitespace().zip(0..).collect();
    let mut rows: Vec<_> = table.options().map(ClrRow::new).collect();
    rows.sort_by_key(|row| order.get(row.name).copied().unwrap_or(usize::MAX));
    rows
}

impl ClrRow {
    fn new(option: Descriptor) -> Self {
        let (name, field) = match option.c_name() {
            known::NAMED_FALSE => ("false", None),
            name => (name, ClrField::of(option)),
        };
        Self { option, name, field }
    }

    /// Whether it is an option of the OpenCL table that clr does not have.
    pub fn is_addition(self) -> bool {
        known::ADDITIONS.contains(&self.name)
    }

    pub fn info_word(self) -> u32 {
        known::info_word(self.name, self.option.info())
    }

    /// The groups of that word.
    pub fn groups(self) -> Groups {
        Info::packed(self.info_word()).groups()
    }

    /// The first name that has one dash, without that, its `f`, `m` or `W`, and its `=`.
    pub fn short_name(self) -> Option<&'static str> {
        self.stem(false)
    }

    /// Likewise the first name that has two dashes.
    pub fn long_name(self) -> Option<&'static str> {
        self.stem(true)
    }

    fn stem(self, is_long: bool) -> Option<&'static str> {
        let name = self.option.names().find(|name| name.starts_with("--") == is_long)?;
        let name = &name[usize::from(is_long)..];
        let stem = name.strip_prefix(self.option.info().form().prefix()).unwrap_or(name);
        Some(stem.strip_suffix('=').unwrap_or(stem))
    }

    /// The default of a field that is not a string, and otherwise 0.
    pub fn default_number(self) -> i128 {
        let value = self.option.default_value().filter(|_| self.field == Some(ClrField::Number));
        value.as_ref().map_or(0, ClrField::number)
    }

    /// The default of a field that is a string.
    pub fn default_string(self) -> Option<String> {
        let value = self.option.default_value().filter(|_| self.field == Some(ClrField::Text))?;
        Some(ClrField::text(&value)?.to_string_lossy().into_owned())
    }

    /// The least and the greatest number that the option takes. Both are 0 for other types.
    pub fn bounds(self) -> (i128, i128) {
        let Some(of) = self.option.value_type().filter(|_| self.field == Some(ClrField::Number))
        else {
            return (0, 0);
        };
        let codes = || of.names().filter_map(|name| name.bytes().next()).map(i128::from);
        match (of.range(), self.option.info().value_type()) {
            (Some(range), _) => range.into_inner(),
            (None, InfoType::Char) => (codes().min().unwrap_or(0), codes().max().unwrap_or(0)),
            (None, of) => of.numbers().map_or((0, 0), RangeInclusive::into_inner),
        }
    }

    /// The bounds in clr's own file, if the table has corrected them.
    pub fn uncorrected_bounds(self) -> Option<(i128, i128)> {
        known::bounds(self.name)
    }
}
