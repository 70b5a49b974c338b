//! What a query asks for.

use super::data::{RowIndex, TableData};
use super::{Descriptor, Family, Table, Tag};

/// Some options of the table `S`: one id, one family, one tag, or an array, slice or tuple of those.
///
/// Every query takes one, as in `options.last([Id::O0, Id::O2])` or
/// `options.all((Family::Warnings, Id::Pedantic))`. Do not implement it yourself.
pub trait Select<S> {
    /// Whether `test` holds for any of its parts that belong to `table`.
    #[doc(hidden)]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool;
}

/// One part of a selection, by its position in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "public only for generated code")]
pub enum Selector {
    Option(RowIndex),
    Family(u16),
    Tag(u8),
}

impl Selector {
    #[inline]
    pub(crate) fn covers(self, table: &TableData, row: RowIndex) -> bool {
        match self {
            Self::Option(wanted) => wanted == row,
            Self::Family(wanted) => table.lineage(table.row(row).family).any(|it| it == wanted),
            Self::Tag(wanted) => table.row(row).tags.contains(wanted.into()),
        }
    }
}

impl<S> Select<S> for Selector {
    #[inline]
    fn any(&self, _: Table, test: &impl Fn(Selector) -> bool) -> bool {
        test(*self)
    }
}

impl Select<Table> for Descriptor {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.table == table && test(Selector::Option(self.index))
    }
}

impl Select<Table> for Family {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.table == table && test(Selector::Family(self.index as u16))
    }
}

impl Select<Table> for Tag {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.table == table && test(Selector::Tag(self.index as u8))
    }
}

impl<S, T: Select<S>> Select<S> for [T] {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.iter().any(|part| part.any(table, test))
    }
}

impl<S, T: Select<S>, const N: usize> Select<S> for [T; N] {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self[..].any(table, test)
    }
}

impl<S, T: Select<S> + ?Sized> Select<S> for &T {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        (**self).any(table, test)
    }
}

impl<S, A: Select<S>, B: Select<S>> Select<S> for (A, B) {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.0.any(table, test) || self.1.any(table, test)
    }
}

impl<S, A: Select<S>, B: Select<S>, C: Select<S>> Select<S> for (A, B, C) {
    #[inline]
    fn any(&self, table: Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.0.any(table, test) || self.1.any(table, test) || self.2.any(table, test)
    }
}
