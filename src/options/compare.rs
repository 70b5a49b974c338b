//! Comparing and merging results.

use std::sync::Arc;

use super::order::{Placed, in_order};
use super::sink::SinkArgs;
use super::{Options, Parsed};
use crate::parse::Record;
use crate::table::data::{Forward, Row, Set};
use crate::table::{Key, Schema, Table, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Like `==`, but the `ignored` sinks may differ.
    pub fn eq_ignoring<'b>(
        &self,
        other: &Options<'b, impl Variables<'b, Schema = S>>,
        ignored: &[S::Sink],
    ) -> bool {
        are_equal(self, other, ignored.iter().map(|sink| sink.index()).collect())
    }

    /// Copies the variables that `other` has seen, and marks them as seen here.
    ///
    /// Nothing else changes: the arguments, sinks and rendering stay those of the first parse, and
    /// no rule runs again. Options of another table are not merged.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::opencl::{self, Mode, OptLevel};
    ///
    /// let mut compiled = opencl::parse("-O1")?;
    /// compiled.merge(&opencl::parser().mode(Mode::Link).parse("-cl-finite-math-only")?);
    /// assert!(compiled.variables().finite_math_only);
    /// assert_eq!(compiled.variables().opt_level, OptLevel::O1);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn merge<'b>(&mut self, other: &Options<'b, impl Variables<'b, Schema = S>>) {
        if self.table() != other.table() {
            return;
        }
        for row in other.seen.rows() {
            if let (Some(value), Some(field)) = (other.value(row), self.variables.field_mut(row)) {
                field.set(value.into_owned());
                self.seen.implied.insert(row);
            }
        }
    }
}

/// Two results are equal when a program cannot tell them apart, however they were written: by their
/// variables, their sinks, their inputs and the state at each, or the uses of options that have
/// neither a variable nor a sink.
impl<'a, 'b, V, W> PartialEq<Options<'b, W>> for Options<'a, V>
where
    V: Variables<'a>,
    W: Variables<'b, Schema = V::Schema>,
{
    fn eq(&self, other: &Options<'b, W>) -> bool {
        are_equal(self, other, Set::default())
    }
}

impl<'a, V: Variables<'a>> Eq for Options<'a, V> {}

pub(crate) fn are_equal(a: &dyn Parsed, b: &dyn Parsed, ignored_sinks: Set) -> bool {
    let table = Table(a.record().table);
    let mut sinks = table.sinks().map(Key::index).filter(|&sink| !ignored_sinks.contains(sink));
    table == Table(b.record().table)
        && table.options().all(|option| a.value(option.index) == b.value(option.index))
        && sinks.all(|sink| SinkArgs::new(a.record(), sink).eq(SinkArgs::new(b.record(), sink)))
        && have_same_order(a.record(), b.record(), ignored_sinks)
}

/// Compares what neither the variables nor the sinks tell: the inputs with their state, and the
/// options that leave no other trace.
fn have_same_order(a: &Record<'_>, b: &Record<'_>, ignored_sinks: Set) -> bool {
    let counts = |_, row: &Row| {
        let is_ignored = |forward: &Forward| ignored_sinks.contains(forward.sink.into());
        let only_reaches_ignored = !row.forwards.is_empty() && row.forwards.iter().all(is_ignored);
        match row.is_input() {
            true => row.variable.is_some() || !only_reaches_ignored,
            false => row.effects.is_empty() && !row.is_ignored(),
        }
    };
    let (mut these, mut those) = (in_order(a, counts), in_order(b, counts));
    // Many inputs share a state, which need not be compared again for each.
    let mut compared = None;
    loop {
        let (this, that) = match (these.next(), those.next()) {
            (Some(this), Some(that)) => (this, that),
            (this, that) => return this.is_none() && that.is_none(),
        };
        let option = |it: &Placed<'_>| (it.used.spelling.row, it.used.spelling.negated);
        let states = Some([&this, &that].map(|it| it.state.as_ref().map(Arc::as_ptr)));
        let is_new_state =
            this.state.is_some() && std::mem::replace(&mut compared, states) != states;
        if option(&this) != option(&that)
            || !this.values().eq(that.values())
            || (is_new_state && this.state != that.state)
        {
            return false;
        }
    }
}
