//! The uses whose order is part of their meaning: inputs, each with the state at its place, and the
//! options that have neither a variable nor a sink.

use std::ffi::OsStr;
use std::sync::Arc;

use crate::common::value::Value;
use crate::parse::replay::replay;
use crate::parse::source::Span;
use crate::parse::write::{self, Actor, Outcome, Watcher};
use crate::parse::{Record, Use};
use crate::table::data::{Position, Row, RowIndex, TableData};
use crate::table::schema::Fields;
use crate::table::{Key, Table};

/// The values of the table's state variables at one place. Inputs with no change between them
/// share one.
pub(crate) type Snapshot = Arc<[Value<'static>]>;

/// One use in order. An option that takes all the rest as inputs gives one for each of them.
#[derive(Clone, Debug)]
pub(crate) struct Placed<'o> {
    pub used: Use<'o>,
    /// For one of the inputs in `-- a b`: that input. `None` stands for all values of the use.
    only: Option<Span>,
    /// The state at this place. Only an input has one, and only if the table has state variables.
    pub state: Option<Snapshot>,
}

impl<'o> Placed<'o> {
    pub fn values(&self) -> impl Iterator<Item = &'o OsStr> + use<'o> {
        let all = self.only.is_none().then(|| self.used.values()).into_iter().flatten();
        all.chain(self.only.map(|span| self.used.record.texts.get(span)))
    }

    /// Each state variable with its value here.
    pub fn state(&self) -> impl Iterator<Item = (RowIndex, &Value<'static>)> {
        let rows = self.used.record.table.derived.state_rows.iter().copied();
        rows.zip(self.state.as_deref().unwrap_or_default())
    }

    /// The value here of the state variable `id`, if it is one.
    pub fn state_of(&self, id: impl Key) -> Option<&Value<'static>> {
        let index = id.index_in(Table(self.used.record.table))?;
        self.state().find(|&(row, _)| usize::from(row) == index).map(|(_, value)| value)
    }

    /// The state as a generated struct. Variables that are not `wanted` keep their defaults.
    pub fn typed_state<T: Fields<'static> + Default>(&self, wanted: impl Fn(&Row) -> bool) -> T {
        let mut typed = T::default();
        for (row, value) in self.state().filter(|(row, _)| wanted(self.used.record.table.row(*row)))
        {
            if let Some(field) = typed.field_mut(row) {
                field.set(value.clone());
            }
        }
        typed
    }
}

/// The uses that are [read in order](Row::is_read_in_order), of the options that are `wanted`.
pub(crate) fn in_order<'o>(
    record: &'o Record<'o>,
    wanted: impl Fn(RowIndex, &Row) -> bool,
) -> impl Iterator<Item = Placed<'o>> {
    let mut changes = Snapshots::of(record).into_iter().peekable();
    let mut current = None;
    let is_wanted =
        move |used: &Use<'_>| used.row.is_read_in_order() && wanted(used.spelling.row, used.row);
    record.uses().filter(is_wanted).flat_map(move |used| {
        while let Some((_, snapshot)) = changes.next_if(|&(from, _)| from <= used.index) {
            current = Some(snapshot);
        }
        let state = current.clone().filter(|_| used.row.is_input());
        let is_several = used.row.is_input() && used.spelling.kind.takes_rest();
        let each = is_several.then(|| used.value_spans().map(Some)).into_iter().flatten();
        let parts = each.chain((!is_several).then_some(None));
        parts.map(move |only| Placed { used, only, state: state.clone() })
    })
}

/// Watches a replay, and keeps the state at each input where it may have changed.
struct Snapshots {
    table: &'static TableData,
    /// Each snapshot, with the index of the first entry that it holds for.
    taken: Vec<(usize, Snapshot)>,
    /// Whether the state may have changed since the last snapshot.
    is_stale: bool,
}

impl Snapshots {
    fn of(record: &Record<'_>) -> Vec<(usize, Snapshot)> {
        let mut snapshots = Self { table: record.table, taken: Vec::new(), is_stale: true };
        if !record.table.derived.state_rows.is_empty() {
            replay(record, &mut snapshots);
        }
        snapshots.taken
    }
}

impl Watcher for Snapshots {
    fn wrote(&mut self, _: Actor, variable: RowIndex, _: Outcome) {
        self.is_stale |= self.table.row(variable).position == Some(Position::State);
    }

    fn passed(&mut self, used: &Use<'_>, position: Position, fields: &dyn Fields<'_>) {
        match position {
            Position::Input if std::mem::take(&mut self.is_stale) => {
                let state = write::state(self.table.derived.state_rows, fields);
                self.taken.push((used.index, state.map(Value::into_owned).collect()));
            }
            Position::Restore => self.is_stale = true,
            Position::Input | Position::State | Position::Save => {}
        }
    }
}
