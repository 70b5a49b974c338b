//! The table that an import is compared with, and which of its rows each row of the file is.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::row::{ClrNames, MacroRow};
use crate::common::diagnostic::Diagnostics;
use crate::common::text::{list, quoted};
use crate::read::import::report::Remark;
use crate::read::import::write::{TomlRow, TomlValue};
use crate::read::toml::TableFile;
use crate::table::Table;
use crate::table::clr::{self, ClrRow};

/// The OpenCL table as a base. A loaded table is never freed, so it is loaded only once.
static OPENCL: LazyLock<Result<Base, Diagnostics>> = LazyLock::new(|| Base::load("opencl"));

#[derive(Clone)]
pub(super) struct Base {
    /// The start of a table that extends this one.
    pub start: String,
    pub table: Table,
    pub rows: Vec<ClrRow>,
}

impl Base {
    pub fn named(name: &str) -> Result<Self, Diagnostics> {
        if name == "opencl" { OPENCL.clone() } else { Self::load(name) }
    }

    fn load(name: &str) -> Result<Self, Diagnostics> {
        let mut entry = TomlRow::new("table");
        entry.add("extends", TomlValue::string(name));
        let start = format!("format = 1\n\n{entry}");
        let table = check(&start)?;
        clr::check_fits(table)?;
        Ok(Self { start, table, rows: clr::rows(table) })
    }

    /// For each of the file's `rows`, the row of the base that has its variable's name, or failing
    /// that its spelling. No row of the base is given twice.
    pub fn counterparts(&self, rows: &[MacroRow]) -> Vec<Option<ClrRow>> {
        let by_name: HashMap<_, _> = self.rows.iter().map(|row| (row.name, *row)).collect();
        let by_spelling: HashMap<_, _> =
            self.rows.iter().map(|row| (spelling(*row), *row)).collect();
        let mut given = HashSet::new();
        let mut give =
            |known: Option<&ClrRow>| known.copied().filter(|row| given.insert(row.option.index));

        // Names go first, so that a new option which took over a spelling is not taken for the old.
        let named: Vec<_> =
            rows.iter().map(|row| give(row.c_name().and_then(|name| by_name.get(name)))).collect();
        let either = |(row, named): (&MacroRow, Option<ClrRow>)| {
            named.or_else(|| give(by_spelling.get(&row.spelling())))
        };
        rows.iter().zip(named).map(either).collect()
    }
}

pub(super) fn spelling(row: ClrRow) -> ClrNames<'static> {
    (row.option.info().form(), row.short_name(), row.long_name())
}

/// Reads a table that the import has written.
pub(super) fn check(toml: &str) -> Result<Table, Diagnostics> {
    TableFile::parse("imported", toml).map(|file| file.table())
}

/// The note for an import without a base whose file has options such as `-cl-fast-relaxed-math`.
/// Their rows look complete, but clr's C++ code makes them set other options.
pub(super) fn lost_behaviour(rows: &[MacroRow]) -> Option<Remark> {
    let base = OPENCL.as_ref().ok()?;
    let sets_others =
        |known: &ClrRow| known.field.is_some() && !known.option.row().effects.is_empty();
    let pairs = rows.iter().zip(base.counterparts(rows));
    let lost: Vec<_> =
        pairs.filter_map(|(row, known)| Some((row, known.filter(sets_others)?))).collect();
    let names =
        list(lost.iter().filter_map(|(_, known)| known.option.names().next()).map(quoted), "and");
    let message = format!(
        "what clr does in its C++ code is not in this table: {names} imply no other option here, \
         no option is handed to clang or LLVM, and values such as that of -cl-std go unchecked"
    );
    let advice = "import with --extends opencl, which keeps the behaviour of clr's own options";
    Some(Remark::new(lost.first()?.0.written_as.span, message, advice))
}
