//! Asking for arguments by id, family or tag, as a compiler driver does. No query allocates.

use std::ffi::OsStr;

use super::argument::Argument;
use super::result::Options;
use crate::parse::Use;
use crate::table::select::Selector;
use crate::table::{Schema, Select, Table, Variables};

/// An argument written as an alias counts as its target: it has the target's id, family and
/// tags, and not those of the alias. These queries claim nothing; those of [`Self::claiming`] do.
impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The `wanted` arguments, in order.
    #[inline]
    pub fn all(&self, wanted: impl Select<S>) -> impl Iterator<Item = Argument<'_, S::Id>> {
        self.matching(wanted).filter_map(Argument::new)
    }

    /// The last of the `wanted` arguments.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::opencl::{self, Id};
    ///
    /// let options = opencl::parse("-O2 -DA -cl-opt-disable -D B=1")?;
    /// let level = options.last([Id::OptLevel, Id::OptDisable]).unwrap();
    /// assert_eq!(level.text(), "-cl-opt-disable");
    /// assert!(options.values(Id::Define).eq(["A", "B=1"]));
    /// assert_eq!(options.flag(Id::OptLevel, Id::OptDisable), Some(false));
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    #[inline]
    pub fn last(&self, wanted: impl Select<S>) -> Option<Argument<'_, S::Id>> {
        Argument::new(self.matching(wanted).last()?)
    }

    /// The first value of the [last](Self::last) of the `wanted` arguments.
    #[inline]
    pub fn last_value(&self, wanted: impl Select<S>) -> Option<&OsStr> {
        self.last(wanted)?.values().next()
    }

    /// Every value of the `wanted` arguments, in order.
    #[inline]
    pub fn values(&self, wanted: impl Select<S>) -> impl Iterator<Item = &OsStr> {
        self.matching(wanted).flat_map(|used| used.values())
    }

    /// Which came last: `true` for one of `on`, `false` for one of `off`, and `None` if neither was
    /// written. A use with `no-` gives the opposite.
    #[inline]
    pub fn flag(&self, on: impl Select<S>, off: impl Select<S>) -> Option<bool> {
        let last = self.last((&on, off))?;
        Some(is_selected(&last.used, &on) != last.is_negated())
    }

    #[inline]
    pub(super) fn matching(&self, wanted: impl Select<S>) -> impl Iterator<Item = Use<'_>> {
        // A driver asks for thousands of options, and nearly all are absent. The seen bits answer
        // for an absent option without a search.
        let may_be_there = wanted.any(self.table(), &|part| match part {
            Selector::Option(row) => self.seen.written.contains(row),
            Selector::Family(_) | Selector::Tag(_) => true,
        });
        let uses = if may_be_there { self.record.uses() } else { self.record.no_uses() };
        uses.filter(move |used| is_selected(used, &wanted))
    }

    /// Whether `argument` is one of the `wanted`.
    #[inline]
    pub fn is(&self, argument: &Argument<'_, S::Id>, wanted: impl Select<S>) -> bool {
        is_selected(&argument.used, &wanted)
    }
}

#[inline]
fn is_selected<S>(used: &Use<'_>, wanted: &impl Select<S>) -> bool {
    wanted.any(Table(used.record.table), &|part| part.covers(used.record.table, used.spelling.row))
}
