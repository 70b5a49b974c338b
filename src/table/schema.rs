//! The traits that tie a table to Rust types.

use std::fmt::Debug;

use super::{Descriptor, Label, Table};
use crate::common::value::Field;

/// A table, with the types that stand for its options, modes, sinks and stages.
///
/// The generator implements it for the unit struct `Schema` of each table. [`Table`] implements it
/// with descriptors in place of generated types. Do not implement it yourself.
pub trait Schema: Copy + Debug + Send + Sync + 'static {
    /// Names an option.
    type Id: Key;
    /// Names a mode.
    type Mode: Key;
    /// Names a sink.
    type Sink: Key;
    /// Names a stage.
    type Stage: Key;
    /// Holds the variables, which may borrow from input that lives for `'a`.
    type Variables<'a>: Variables<'a, Schema = Self>;
    /// Holds the variables that apply to one input: the generated `State`, or else `()`.
    type State: Fields<'static> + Default + Clone + Debug;

    /// The name and version of the crate that includes the generated code.
    #[doc(hidden)]
    const PACKAGE: [Option<&'static str>; 2] = [None; 2];

    /// The static data.
    fn table(self) -> Table;
}

/// The variables of a table: its generated struct, or [`LoadedVariables`](super::LoadedVariables).
///
/// Do not implement it yourself.
pub trait Variables<'a>: Fields<'a> + Clone + Debug + Send + Sync {
    /// The table that they belong to.
    type Schema: Schema;

    /// `table` is that of [`Self::Schema`].
    #[doc(hidden)]
    fn defaults(table: Table) -> Self;

    #[doc(hidden)]
    fn detach(self) -> <Self::Schema as Schema>::Variables<'static>;
}

/// Access to variables by row. It is all that the engine needs, so the engine is not generic.
pub trait Fields<'a> {
    /// `None` if the row has no variable.
    fn field(&self, row: u16) -> Option<&dyn Field<'a>>;

    /// As [`Self::field`], for writing.
    fn field_mut(&mut self, row: u16) -> Option<&mut dyn Field<'a>>;
}

/// An option, mode, sink or stage of some table. Do not implement it yourself.
pub trait Key: Copy + Eq + Debug + Send + Sync + 'static {
    /// Its name in the table.
    fn name(self) -> &'static str;

    #[doc(hidden)]
    fn index(self) -> usize;

    /// Its position, if it belongs to `table`. The type of a generated key has settled that.
    #[doc(hidden)]
    #[inline]
    fn index_in(self, _table: Table) -> Option<usize> {
        Some(self.index())
    }

    #[doc(hidden)]
    fn from_descriptor(_descriptor: Descriptor) -> Option<Self> {
        None
    }

    #[doc(hidden)]
    fn from_label<Kind: 'static>(_label: Label<Kind>) -> Option<Self> {
        None
    }
}

impl Key for Descriptor {
    fn name(self) -> &'static str {
        self.id()
    }

    fn index(self) -> usize {
        self.index.into()
    }

    #[inline]
    fn index_in(self, table: Table) -> Option<usize> {
        (self.table == table).then_some(self.index.into())
    }

    fn from_descriptor(descriptor: Descriptor) -> Option<Self> {
        Some(descriptor)
    }
}

impl<Kind: 'static> Key for Label<Kind> {
    fn name(self) -> &'static str {
        Label::name(self)
    }

    fn index(self) -> usize {
        self.index
    }

    fn index_in(self, table: Table) -> Option<usize> {
        (self.table == table).then_some(self.index)
    }

    fn from_label<Other: 'static>(label: Label<Other>) -> Option<Self> {
        Some(label.cast())
    }
}

/// The state of a table that has none, or no generated struct for it.
impl<'a> Fields<'a> for () {
    fn field(&self, _: u16) -> Option<&dyn Field<'a>> {
        None
    }

    fn field_mut(&mut self, _: u16) -> Option<&mut dyn Field<'a>> {
        None
    }
}
