//! A bound on what a table can make of its input.
//!
//! The table and the input each have a limit, but their product does not: an option with a thousand
//! effects can be written a million times. So a parse counts the values that the table has it copy,
//! and is refused past [`limits::COPIED_VALUES`].

use super::Use;
use super::decode::Fault;
use crate::common::limits;
use crate::common::value::{Constant, Value};
use crate::table::data::{Forward, Shape, Template};

/// A running count against [`limits::COPIED_VALUES`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Copies(usize);

impl Copies {
    #[inline]
    pub fn add(&mut self, more: usize) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(more);
        if self.0 > limits::COPIED_VALUES { Err(Fault::TooManyCopies) } else { Ok(()) }
    }
}

/// The cost of copying the values that were written in `used`.
fn of_values(used: &Use<'_>) -> usize {
    used.value_spans().map(|span| limits::copies(span.range().len())).sum()
}

/// The cost of copying `value`.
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

/// The cost of the list that `used` stores, worked out before the list is built.
#[inline(never)]
pub(super) fn of_list(used: &Use<'_>) -> usize {
    let items = match (used.row.shape(), used.row.bare.filter(|_| used.is_bare())) {
        (Shape::Array { len, .. }, _) => len.into(),
        (_, Some(Constant::List(items))) => items.len(),
        (Shape::One | Shape::List, _) => used.value_spans().count(),
    };
    items.max(1)
}

/// The cost of the arguments that `used` gives to all sinks together.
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
