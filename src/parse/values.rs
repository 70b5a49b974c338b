//! The values of one use. Variables, sinks, rendering and keys all get them from here, so they
//! agree on how a comma list is split.

use std::ffi::OsStr;

use super::Use;
use super::record::{Entry, Role};
use crate::parse::source::{Span, Texts, Word};
use crate::table::data::{Kind, Shape};
use crate::table::kind::Tail;

impl<'r> Use<'r> {
    /// Whether the option was written without a value, as `-g` or `-O` is. An empty value counts as
    /// none, unless the option is `literal`.
    #[inline]
    pub fn is_bare(&self) -> bool {
        match self.spelling.kind {
            Kind::Flag => self.spelling.is_plain || self.further_values().next().is_none(),
            kind => {
                self.entry.value.is_empty()
                    && !self.spelling.literal
                    && (kind.is_single() || kind == Kind::CommaList)
            }
        }
    }

    /// The first value as it was written. A comma list counts as one.
    #[inline]
    pub fn first_value(&self) -> &'r OsStr {
        self.record.texts.get(self.entry.value)
    }

    /// Where the values are, as they were written. A comma list counts as one.
    #[inline]
    pub fn unsplit_spans(&self) -> impl Iterator<Item = Span> + Clone + use<'r> {
        self.own_value().into_iter().chain(self.further_values().map(|entry| entry.value))
    }

    /// Where the values are, with a comma list split into its items.
    #[inline]
    pub fn value_spans(&self) -> ValueSpans<'r> {
        let empties = match (self.spelling.kind.tail(), self.row.shape()) {
            (Tail::Nothing | Tail::Value | Tail::ValueIfAny, _) => None,
            (Tail::CommaList, _) if self.row.keep_empty => Some(Empties::Kept),
            (Tail::CommaList, Shape::Array { .. }) => Some(Empties::KeptBeforeComma),
            (Tail::CommaList, Shape::One | Shape::List) => Some(Empties::Dropped),
        };
        let own = self.own_value().filter(|_| !self.is_bare());
        ValueSpans { texts: &self.record.texts, own, empties, later: self.later_entries() }
    }

    /// The values, with a comma list split into its items.
    #[inline]
    pub fn values(&self) -> impl Iterator<Item = &'r OsStr> + Clone + use<'r> {
        let texts = &self.record.texts;
        self.value_spans().map(|span| texts.get(span))
    }

    /// The values as words for another parse. A value that was unquoted, or that an alias gave,
    /// stands nowhere in the input, so messages about it point at the whole option.
    pub fn value_words(&self) -> impl Iterator<Item = Word> + use<'r> {
        let (store, whole) = (&self.record.texts.store, self.entry.span);
        let place = move |text| if store.is_in_place(text) { text } else { whole };
        self.value_spans().map(move |text| Word { span: place(text), text })
    }

    /// The value in the option's own entry.
    #[inline]
    fn own_value(&self) -> Option<Span> {
        let (kind, value) = (self.spelling.kind, self.entry.value);
        let has_one = match kind.tail() {
            Tail::Value | Tail::CommaList => true,
            Tail::ValueIfAny => !value.is_empty(),
            Tail::Nothing => kind.takes_words() && !kind.takes_rest(),
        };
        has_one.then_some(value)
    }

    #[inline]
    fn further_values(&self) -> impl Iterator<Item = &'r Entry> + Clone + use<'r> {
        self.later_entries().iter().take_while(|entry| entry.role == Role::Value)
    }
}

/// What becomes of the empty items of a comma list.
#[derive(Clone, Copy)]
enum Empties {
    Dropped,
    /// In a list of fixed length each place has a meaning, so only a trailing comma is forgiven.
    KeptBeforeComma,
    Kept,
}

/// The iterator of [`Use::value_spans`].
#[derive(Clone)]
pub(crate) struct ValueSpans<'r> {
    texts: &'r Texts<'r>,
    /// The value in the option's own entry, or what is left of its comma list.
    own: Option<Span>,
    /// Present for a comma list.
    empties: Option<Empties>,
    later: &'r [Entry],
}

impl Iterator for ValueSpans<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        while let Some(own) = self.own.take() {
            let Some(empties) = self.empties else { return Some(own) };
            let comma = self.texts.bytes(own).iter().position(|&byte| byte == b',');
            self.own = comma.map(|at| own.skip(at + 1));
            let item = comma.map_or(own, |at| Span { end: own.start + at as u32, ..own });
            let is_kept = match empties {
                Empties::Dropped => !item.is_empty(),
                Empties::KeptBeforeComma => !item.is_empty() || comma.is_some(),
                Empties::Kept => true,
            };
            if is_kept {
                return Some(item);
            }
        }
        let (next, later) = self.later.split_first().filter(|(it, _)| it.role == Role::Value)?;
        self.later = later;
        Some(next.value)
    }
}
