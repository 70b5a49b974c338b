//! A bound on what a table can make of its input.
//!
//! The table and the input each have a limit, but their product does not: an option with a thousand
//! effects can be written a million times. So a parse counts the values that the table has it copy,
//! and is refused past [`limits::COPIED_VALUES`]. Each stage's cache key goes over those values
//! again, and [`limits::KEYED_VALUES`] bounds that product.

use super::decode::Fault;
use super::{Record, Seen, Use};
use crate::common::limits;
use crate::common::value::{Constant, Value};
use crate::table::data::{Forward, Row, Set, Shape, Template};

/// The most that a byte of input, or a copy, can count for in one stage's key. An option that gives
/// the sinks more than a few arguments for a value has them counted as copies.
const MOST_FOR_A_KEY: usize = 8;

/// No table can take this many bytes and copies to [`limits::KEYED_VALUES`], so a parse with no more
/// does not count them.
pub(super) const TOO_FEW_FOR_KEYS: usize =
    limits::KEYED_VALUES / limits::TABLE_LABELS / MOST_FOR_A_KEY;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Copies(usize);

impl Copies {
    #[inline]
    pub fn add(&mut self, more: usize) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(more);
        if self.0 > limits::COPIED_VALUES { Err(Fault::TooManyCopies) } else { Ok(()) }
    }
}

/// Whether the keys of all stages would hash more than [`limits::KEYED_VALUES`].
#[inline]
pub(super) fn is_too_much_for_keys(record: &Record<'_>, seen: &Seen, copies: Copies) -> bool {
    let size = record.texts.size() + copies.0;
    size > TOO_FEW_FOR_KEYS && keys_pass_limit(record, seen, copies, size)
}

#[inline(never)]
fn keys_pass_limit(record: &Record<'_>, seen: &Seen, copies: Copies, size: usize) -> bool {
    let table = record.table;
    let rows = seen.rows().chain(table.derived.state_rows.iter().copied()).map(|at| table.row(at));
    // A variable is hashed for each stage that reads it, and only one with copies in it is long.
    let readers = |row: &Row| row.variable.map_or(0, |_| row.read_by.0.count_ones() as usize);
    let (mut most_readers, mut alike) = (0, vec![Set::ALL; table.stages.len()]);
    for row in rows {
        most_readers = most_readers.max(readers(row).min(table.stages.len()));
        if row.position.is_some() || row.is_read_in_order() || !row.forwards.is_empty() {
            [row.read_by, row.cached_for].into_iter().for_each(|set| tell_apart(&mut alike, set));
        }
    }
    let Some(left) = limits::KEYED_VALUES.checked_sub(most_readers * copies.0) else { return true };

    // The uses are hashed only once for all stages that see the same of them.
    let is_first_alike = |&(stage, alike): &(usize, &Set)| alike.iter().next() == Some(stage);
    let of_use = |used: Use<'_>| match used.row.is_read_in_order() {
        true => 1 + of_values(&used),
        false => of_forwards(&used).max(1),
    };
    let views = alike.iter().enumerate().filter(is_first_alike).count();
    views > 1
        && size.saturating_mul(MOST_FOR_A_KEY) > left / views
        && record.uses().map(of_use).fold(0, usize::saturating_add) > left / views
}

/// `alike` has for each stage those that have seen the same options so far. Now the stages in
/// `readers` see one more.
fn tell_apart(alike: &mut [Set], readers: Set) {
    for (stage, others) in alike.iter_mut().enumerate() {
        others.0 &= if readers.contains(stage) { readers.0 } else { !readers.0 };
    }
}

/// What the values count for that were written in `used`.
fn of_values(used: &Use<'_>) -> usize {
    used.value_spans().map(|span| limits::copies(span.range().len())).sum()
}

/// What a copy of `value` counts for.
#[inline]
pub(super) fn of_value(value: &Value<'_>) -> usize {
    let of_one = |value: &Value<'_>| match value {
        Value::Text(text) => limits::copies(text.len()),
        Value::Path(path) => limits::copies(path.as_os_str().len()),
        _ => 1,
    };
    match value {
        Value::List(items) => items.iter().map(of_one).sum(),
        value => of_one(value),
    }
}

/// What the list counts for that `used` gives. It is known before the list is built.
#[inline(never)]
pub(super) fn of_list(used: &Use<'_>) -> usize {
    let items = match (used.row.shape(), used.row.bare.filter(|_| used.is_bare())) {
        (Shape::Array { len, .. }, _) => len.into(),
        (_, Some(Constant::List(items))) => items.len(),
        (Shape::One | Shape::List, _) => used.value_spans().count(),
    };
    items.max(1)
}

/// What the arguments count for that `used` gives all sinks together.
#[inline(never)]
pub(super) fn of_forwards(used: &Use<'_>) -> usize {
    let bare = used.row.bare.filter(|_| used.is_bare()).map_or(0, |bare| of_value(&bare.value()));
    let (values, count) = ((bare + of_values(used)).max(1), bare + used.value_spans().count());
    let of_forward = |forward: &Forward| {
        // A forward with `{value}` is repeated for each value, and with it any `{self}`.
        let itself = forward.templates.iter().filter(|it| **it == Template::Itself).count();
        let is_repeated = forward.templates.iter().any(Template::uses_value);
        let each = forward.weight().saturating_add(if is_repeated { itself * count } else { 0 });
        each.saturating_mul(values)
    };
    used.row.forwards.iter().map(of_forward).fold(0, usize::saturating_add)
}
