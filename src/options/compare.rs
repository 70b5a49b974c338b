//! Comparing results.

use std::sync::Arc;

use super::order::{Placed, in_order};
use super::result::{Options, Parsed};
use super::sink::SinkArgs;
use crate::parse::Record;
use crate::table::data::{Forward, Row, RowIndex, Set};
use crate::table::{Key, Schema, Table, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Like `==`, but the `ignored` sinks may differ.
    pub fn eq_ignoring<'b>(
        &self,
        other: &Options<'b, impl Variables<'b, Schema = S>>,
        ignored: &[S::Sink],
    ) -> bool {
        are_equal(
            self,
            other,
            ignored.iter().filter_map(|sink| sink.index_in(self.table())).collect(),
        )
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

/// Whether `b` can take the place of `a`: they are equal, have seen the same options, and give each
/// stage the same uses.
pub(super) fn mean_the_same(a: &dyn Parsed, b: &dyn Parsed) -> bool {
    let table = a.record().table;
    // An alias may be rendered as its target.
    let is_no_alias = |&row: &RowIndex| table.row(row).alias.is_none();
    have_same_values(a, b, Set::NONE)
        && a.seen_rows().rows().filter(is_no_alias).eq(b.seen_rows().rows().filter(is_no_alias))
        && have_same_order(a.record(), b.record(), &|row| !row.is_ignored())
}

pub(crate) fn are_equal(a: &dyn Parsed, b: &dyn Parsed, ignored_sinks: Set) -> bool {
    // These are the inputs, and the options that leave no trace in a variable or a sink.
    let counts = |row: &Row| {
        let is_ignored = |forward: &Forward| ignored_sinks.contains(forward.sink.into());
        let only_reaches_ignored = !row.forwards.is_empty() && row.forwards.iter().all(is_ignored);
        match row.is_input() {
            true => row.variable.is_some() || !only_reaches_ignored,
            false => row.effects.is_empty() && !row.is_ignored(),
        }
    };
    have_same_values(a, b, ignored_sinks) && have_same_order(a.record(), b.record(), &counts)
}

/// Compares the tables, the variables and the sinks.
fn have_same_values(a: &dyn Parsed, b: &dyn Parsed, ignored_sinks: Set) -> bool {
    let table = Table(a.record().table);
    let mut sinks = table.sinks().map(Key::index).filter(|&sink| !ignored_sinks.contains(sink));
    table == Table(b.record().table)
        && table.options().all(|option| a.value(option.index) == b.value(option.index))
        && sinks.all(|sink| SinkArgs::new(a.record(), sink).eq(SinkArgs::new(b.record(), sink)))
}

/// Compares the uses that are read in order, with the state at each input, of the rows that count.
fn have_same_order(a: &Record<'_>, b: &Record<'_>, counts: &dyn Fn(&Row) -> bool) -> bool {
    let counts = |_, row: &Row| counts(row);
    let (mut these, mut those) = (in_order(a, counts), in_order(b, counts));
    // Many inputs share one snapshot of the state, so each pair of snapshots is compared once.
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
