//! The modes, sinks and stages of a table that has no generated types.

use std::fmt;
use std::marker::PhantomData;

use super::data::{LabelRow, TableData};

/// A mode of a [`Table`](super::Table).
pub type Mode = Label<OfMode>;

/// A sink of a [`Table`](super::Table).
pub type Sink = Label<OfSink>;

/// A stage of a [`Table`](super::Table).
pub type Stage = Label<OfStage>;

/// Marks a [`Label`] as a [`Mode`].
pub enum OfMode {}

/// Marks a [`Label`] as a [`Sink`].
pub enum OfSink {}

/// Marks a [`Label`] as a [`Stage`].
pub enum OfStage {}

/// A [`Mode`], a [`Sink`] or a [`Stage`]. They are distinct types, so none can be given for another:
///
/// ```compile_fail,E0308
/// fn wrong(table: optdef::Table) {
///     let options = optdef::Parser::new(table).parse("").unwrap();
///     options.sink(table.stages().next().unwrap());
/// }
/// ```
pub struct Label<Kind> {
    pub(super) table: &'static TableData,
    pub(super) index: usize,
    row: &'static LabelRow,
    kind: PhantomData<fn() -> Kind>,
}

impl<Kind> Label<Kind> {
    /// A label for each of `rows`, which are the modes, the sinks or the stages of `table`.
    pub(super) fn all(
        table: &'static TableData,
        rows: &'static [LabelRow],
    ) -> impl Iterator<Item = Self> {
        rows.iter().enumerate().map(move |(index, row)| Self {
            table,
            index,
            row,
            kind: PhantomData,
        })
    }

    /// For `Key::from_label`, where `Other` is always `Kind` but the compiler cannot know that.
    pub(super) fn cast<Other>(self) -> Label<Other> {
        Label { table: self.table, index: self.index, row: self.row, kind: PhantomData }
    }

    /// Its name in the table.
    pub fn name(self) -> &'static str {
        self.row.name
    }

    /// What it is.
    pub fn help(self) -> &'static str {
        self.row.help
    }
}

impl<Kind> Clone for Label<Kind> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Kind> Copy for Label<Kind> {}

impl<Kind> PartialEq for Label<Kind> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table) && self.index == other.index
    }
}

impl<Kind> Eq for Label<Kind> {}

impl<Kind> fmt::Debug for Label<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Label").field(&self.name()).finish()
    }
}
