//! The variables of a table that has no generated struct.

use std::fmt;

use super::data::RowIndex;
use super::schema::{Fields, Schema, Variables};
use super::{Descriptor, Mode, Sink, Stage, Table};
use crate::common::value::{Field, Value};

/// Few parses write more variables than this, so that the list seldom has to grow.
const USUAL_CHANGES: usize = 16;

/// The variables of a [`Table`] that is used without generated types. Read them by id.
///
/// It holds only those that a parse has written to, so its cost does not grow with the table.
#[derive(Clone)]
pub struct LoadedVariables<'a> {
    table: Table,
    /// Sorted by row.
    changed: Vec<(RowIndex, Value<'a>)>,
}

impl<'a> LoadedVariables<'a> {
    /// The variables that were written to, in the order of the table. All others have their defaults.
    pub(crate) fn changed(&self) -> &[(RowIndex, Value<'a>)] {
        &self.changed
    }

    #[inline]
    fn position(&self, row: RowIndex) -> Result<usize, usize> {
        self.changed.binary_search_by_key(&row, |&(row, _)| row)
    }
}

impl Schema for Table {
    type Id = Descriptor;
    type Mode = Mode;
    type Sink = Sink;
    type Stage = Stage;
    type Variables<'a> = LoadedVariables<'a>;
    type State = ();

    fn table(self) -> Table {
        self
    }
}

impl<'a> Variables<'a> for LoadedVariables<'a> {
    type Schema = Table;

    #[inline]
    fn defaults(table: Table) -> Self {
        Self { table, changed: Vec::new() }
    }

    fn detach(self) -> LoadedVariables<'static> {
        let changed = self.changed.into_iter().map(|(row, value)| (row, value.into_owned()));
        LoadedVariables { table: self.table, changed: changed.collect() }
    }
}

impl<'a> Fields<'a> for LoadedVariables<'a> {
    fn field(&self, row: RowIndex) -> Option<&dyn Field<'a>> {
        Some(match self.position(row) {
            Ok(at) => &self.changed[at].1,
            Err(_) => &self.table.0.rows.get(usize::from(row))?.variable.as_ref()?.default,
        })
    }

    fn field_mut(&mut self, row: RowIndex) -> Option<&mut dyn Field<'a>> {
        let (Ok(at) | Err(at)) = self.position(row);
        if self.changed.as_slice().get(at).is_none_or(|&(found, _)| found != row) {
            let variable = self.table.0.rows.get(usize::from(row))?.variable.as_ref()?;
            if self.changed.capacity() == 0 {
                self.changed = Vec::with_capacity(USUAL_CHANGES);
            }
            self.changed.insert(at, (row, variable.default.value()));
        }
        Some(&mut self.changed[at].1)
    }
}

impl fmt::Debug for LoadedVariables<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.changed().iter().map(|(row, value)| (self.table.0.row(*row).id, value));
        f.debug_map().entries(named).finish()
    }
}
