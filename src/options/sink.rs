//! Sinks, as views over the record.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::iter::FusedIterator;

use crate::parse::decode::bare;
use crate::parse::{Record, Use, Uses};
use crate::source::Span;
use crate::table::data::{Forward, Kind, Row, Set, Template};
use crate::value::{Scalar, Value};

/// The arguments of a sink, ready for [`Command::args`](std::process::Command::args).
///
/// An argument is borrowed if it stands whole in the input or the table.
#[derive(Clone, Debug)]
pub struct SinkArgs<'o> {
    sink: usize,
    rows: RowFilter,
    start: std::slice::Iter<'static, &'static str>,
    uses: Uses<'o>,
    /// The rest of an option that gives several arguments.
    pending: VecDeque<Cow<'o, OsStr>>,
}

/// Which options' arguments are shown.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RowFilter {
    All,
    ReadBy(Set),
    /// Read by the stage, and counted in its key.
    CachedFor(Set),
}

impl RowFilter {
    #[inline]
    pub fn passes(self, row: &Row) -> bool {
        match self {
            Self::All => true,
            Self::ReadBy(stage) => row.read_by.meets(stage),
            Self::CachedFor(stage) => row.read_by.meets(stage) && row.cached,
        }
    }
}

impl<'o> SinkArgs<'o> {
    #[inline]
    pub(crate) fn new(record: &'o Record<'o>, sink: usize) -> Self {
        let start = record.table.sink_starts.get(sink).copied().unwrap_or_default().iter();
        Self { sink, rows: RowFilter::All, start, uses: record.uses(), pending: VecDeque::new() }
    }

    pub(crate) fn only(self, rows: RowFilter) -> Self {
        Self { rows, ..self }
    }

    #[inline(never)]
    fn queue(&mut self, used: Use<'o>) {
        for forward in
            used.row.forwards.iter().filter(|forward| usize::from(forward.sink) == self.sink)
        {
            expand(&used, forward, &mut self.pending);
        }
    }
}

impl<'o> Iterator for SinkArgs<'o> {
    type Item = Cow<'o, OsStr>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(argument) = self.start.next() {
            return Some(OsStr::new(argument).into());
        }
        loop {
            if let Some(argument) = self.pending.pop_front() {
                return Some(argument);
            }
            let used = self.uses.next()?;
            let mut forwards =
                used.row.forwards.iter().filter(|forward| usize::from(forward.sink) == self.sink);
            let Some(forward) = forwards.next().filter(|_| self.rows.passes(used.row)) else {
                continue;
            };
            // Nearly every option gives one argument, which then needs no queue.
            if forwards.next().is_none()
                && let Some(argument) = sole_argument(&used, forward)
            {
                return Some(argument);
            }
            self.queue(used);
        }
    }
}

impl FusedIterator for SinkArgs<'_> {}

#[inline]
fn sole_argument<'o>(used: &Use<'o>, forward: &Forward) -> Option<Cow<'o, OsStr>> {
    let (&[template], [], []) = (forward.templates, forward.only, forward.except) else {
        return None;
    };
    let is_verbatim = !used.is_bare() && !matches!(used.row.scalar, Scalar::Enum { .. });
    match (template, used.spelling.kind) {
        (Template::Literal(text), _) => Some(OsStr::new(text).into()),
        (Template::Itself, Kind::Flag) => Some(OsStr::new(used.spelling.name).into()),
        (Template::Value { before, after: "" }, Kind::Joined | Kind::Separate(1))
            if is_verbatim =>
        {
            Some(prefixed(used, before))
        }
        _ => None,
    }
}

/// `prefix` and then the first value. `-DX` is already in the input; `-D X` has to be joined.
#[inline]
fn prefixed<'o>(used: &Use<'o>, prefix: &str) -> Cow<'o, OsStr> {
    let value = used.entry.value;
    let whole = Span { start: value.start.saturating_sub(prefix.len() as u32), ..value };
    let text = used.record.texts.get(whole);
    let is_in_place = text.len() == prefix.len() + value.range().len()
        && text.as_encoded_bytes().iter().zip(prefix.bytes()).all(|(&a, b)| a == b);
    if is_in_place {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(concat(prefix, used.first_value(), ""))
    }
}

fn concat(before: &str, value: &OsStr, after: &str) -> OsString {
    let mut text = OsString::with_capacity(before.len() + value.len() + after.len());
    text.push(before);
    text.push(value);
    text.push(after);
    text
}

/// Templates that use the value are repeated for each value. Others are expanded once.
fn expand<'o>(used: &Use<'o>, forward: &Forward, out: &mut VecDeque<Cow<'o, OsStr>>) {
    let bare_value =
        used.is_bare().then(|| bare(used)).flatten().filter(|value| *value != Value::Absent);
    let bare_text = bare_value.map(|value| Cow::Owned(value.to_text().into_owned()));
    let written = used.values().map(|text| canonical(used.row.scalar, text));
    let mut values = bare_text.into_iter().chain(written).peekable();
    let has_none = values.peek().is_none();
    let mut values = values.filter(|value| is_wanted(forward, used.row.scalar, value));

    let mut emit = |value: &OsStr| {
        for &template in forward.templates {
            match template {
                Template::Literal(text) => out.push_back(OsStr::new(text).into()),
                Template::Itself => out.extend(as_written(used)),
                Template::Value { before, after } => {
                    out.push_back(concat(before, value, after).into())
                }
            }
        }
    };
    if forward.templates.iter().any(|template| matches!(template, Template::Value { .. })) {
        values.for_each(|value| emit(&value));
    } else if values.next().is_some() || (has_none && forward.only.is_empty()) {
        emit(OsStr::new(""));
    }
}

/// An enum's value is forwarded as the table spells it, whatever case the user chose.
fn canonical(scalar: Scalar, text: &OsStr) -> Cow<'_, OsStr> {
    match scalar.parse(text.into()) {
        Ok(Value::Enum(choice)) => OsStr::new(choice.name()).into(),
        _ => text.into(),
    }
}

fn is_wanted(forward: &Forward, scalar: Scalar, text: &OsStr) -> bool {
    if forward.only.is_empty() && forward.except.is_empty() {
        return true;
    }
    let Ok(value) = scalar.parse(text.into()) else { return false };
    let text = value.to_text();
    let is_among = |listed: &[&str]| listed.iter().any(|&listed| *text == *listed);
    (forward.only.is_empty() || is_among(forward.only)) && !is_among(forward.except)
}

/// The words of the option, without their quotes.
fn as_written<'o>(used: &Use<'o>) -> impl Iterator<Item = Cow<'o, OsStr>> + use<'o> {
    let (kind, texts) = (used.spelling.kind, &used.record.texts);
    let is_joined = kind.is_joined() || kind == Kind::Whole;
    let first = if is_joined {
        prefixed(used, used.spelling.name)
    } else {
        OsStr::new(used.spelling.name).into()
    };
    let others = used.value_spans().skip(is_joined.into()).map(|span| texts.get(span).into());
    std::iter::once(first).chain(others)
}
