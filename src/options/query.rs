//! Asking for arguments by id, family or tag, as a compiler driver does. No query allocates.

use std::ffi::OsStr;

use super::{Argument, Options};
use crate::parse::Use;
use crate::table::select::Selector;
use crate::table::{Schema, Select, Variables};

/// An argument written as a true alias counts as its target: it has the target's id, family and
/// tags, and not those of the alias.
impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The `wanted` arguments, in order. This claims none of them.
    #[inline]
    pub fn all(&self, wanted: impl Select<S>) -> impl Iterator<Item = Argument<'_, S::Id>> {
        self.matching(wanted).filter_map(Argument::new)
    }

    /// The last of the `wanted` arguments. This [claims](Self::unclaimed) all of them.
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
        Argument::new(self.matching(wanted).inspect(|used| used.entry.claim.make()).last()?)
    }

    /// The first value of the [last](Self::last) of the `wanted` arguments.
    #[inline]
    pub fn last_value(&self, wanted: impl Select<S>) -> Option<&OsStr> {
        self.last(wanted)?.values().next()
    }

    /// Every value of the `wanted` arguments, in order. This claims all of them at once.
    #[inline]
    pub fn values(&self, wanted: impl Select<S>) -> impl Iterator<Item = &OsStr> {
        self.last(&wanted);
        self.matching(wanted).flat_map(|used| used.values())
    }

    /// Which came last: `true` for one of `on`, `false` for one of `off`, and `None` if neither was
    /// written. A use with `no-` gives the opposite. This claims all of them.
    #[inline]
    pub fn flag(&self, on: impl Select<S>, off: impl Select<S>) -> Option<bool> {
        let last = self.last((&on, off))?;
        Some(is_selected(&last.used, &on) != last.is_negated())
    }

    /// The arguments that nobody has asked for so far, in order.
    ///
    /// An argument is claimed by [`Self::last`], [`Self::last_value`], [`Self::values`],
    /// [`Self::flag`] or [`Argument::claim`]. One that the table itself stores, forwards or ignores
    /// needs no claim; [`Self::unused`] tells whether those had an effect.
    pub fn unclaimed(&self) -> impl Iterator<Item = Argument<'_, S::Id>> {
        self.arguments().filter(|argument| argument.needs_claim())
    }

    #[inline]
    fn matching(&self, wanted: impl Select<S>) -> impl Iterator<Item = Use<'_>> {
        // A driver asks for thousands of options, and nearly all are absent. Those need no search.
        let may_be_there = wanted.any(&|part| match part {
            Selector::Option(row) => self.seen.written.contains(row),
            Selector::Family(_) | Selector::Tag(_) => true,
        });
        let uses = self.record.uses_from(if may_be_there { 0 } else { usize::MAX });
        uses.filter(move |used| is_selected(used, &wanted))
    }

    /// Whether `argument` is one of the `wanted`. This claims nothing.
    #[inline]
    pub fn is(&self, argument: &Argument<'_, S::Id>, wanted: impl Select<S>) -> bool {
        is_selected(&argument.used, &wanted)
    }
}

#[inline]
fn is_selected<S>(used: &Use<'_>, wanted: &impl Select<S>) -> bool {
    wanted.any(&|part| part.covers(used.record.table, used.spelling.row))
}
