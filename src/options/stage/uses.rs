//! One use of an option, as a stage sees it.

use std::ffi::OsStr;
use std::fmt;

use crate::common::value::Value;
use crate::options::argument::Argument;
use crate::options::order::Placed;
use crate::table::data::Row;
use crate::table::{Key, Schema};

/// An input, or a use of an option that has neither a variable nor a sink.
///
/// Unlike an [`Argument`] or an [`Input`](crate::Input), it does not tell how it was spelled or
/// where it stood, since a cache key covers neither.
#[derive(Clone)]
pub struct StageUse<'o, S: Schema> {
    id: S::Id,
    placed: Placed<'o>,
    stage: usize,
}

impl<'o, S: Schema> StageUse<'o, S> {
    pub(super) fn new(placed: Placed<'o>, stage: usize) -> Option<Self> {
        Some(Self { id: Argument::new(placed.used)?.id(), placed, stage })
    }

    /// Which option it is.
    pub fn id(&self) -> S::Id {
        self.id
    }

    /// Whether it is an input.
    pub fn is_input(&self) -> bool {
        self.placed.used.row.is_input()
    }

    /// Whether it was written with `no-`.
    pub fn is_negated(&self) -> bool {
        self.placed.used.spelling.negated
    }

    /// Its values. A comma list is split into its items.
    pub fn values(&self) -> impl Iterator<Item = &'o OsStr> + use<'o, S> {
        self.placed.values()
    }

    /// The positional state at an input. What the stage may not read has its default.
    pub fn state(&self) -> S::State {
        self.placed.typed_state(|row| self.may_read(row))
    }

    /// One variable of that state, by id. `None` if the stage may not read it, or this is no input.
    pub fn get(&self, id: S::Id) -> Option<&Value<'static>> {
        let value = self.placed.state_of(id)?;
        self.may_read(&self.placed.used.record.table.rows[id.index()]).then_some(value)
    }

    fn may_read(&self, row: &Row) -> bool {
        row.read_by.contains(self.stage)
    }
}

impl<S: Schema> fmt::Debug for StageUse<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<_> = self.values().collect();
        f.debug_struct("StageUse")
            .field("id", &self.id)
            .field("values", &values)
            .finish_non_exhaustive()
    }
}
