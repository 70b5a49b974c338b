//! Sinks, as views over the record.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::iter::FusedIterator;

use crate::parse::decode::bare;
use crate::parse::{Entry, Record, Use, Uses};
use crate::source::Span;
use crate::table::data::{Forward, Kind, Row, Set, SpellingIndex, Template};
use crate::text::short_eq;
use crate::value::{Scalar, Value};

/// The arguments of a sink, ready for [`Command::args`](std::process::Command::args).
///
/// Nearly every argument is borrowed, from the options or from the table.
#[derive(Clone, Debug)]
pub struct SinkArgs<'o> {
    sink: usize,
    rows: RowFilter,
    start: std::slice::Iter<'static, &'static str>,
    uses: Uses<'o>,
    /// The last spelling that gave just a prefix and its value. The next is usually the same.
    repeating: Option<(SpellingIndex, Prefix)>,
    /// The rest of a flag that gives several arguments, with its name.
    constants: (&'static [Template], &'static str),
    /// The rest of any other option that gives several.
    pending: VecDeque<Cow<'o, OsStr>>,
}

/// A prefix that can be borrowed together with a value, as one argument.
#[derive(Clone, Copy, Debug)]
enum Prefix {
    /// So many bytes that stand right before it, as in `-DX`.
    InPlace(u32),
    /// The option's name, as for `-D X`.
    Name(&'static str),
}

impl Prefix {
    fn new(text: &'static str, used: &Use<'_>) -> Option<Self> {
        match used.spelling.kind {
            _ if text.is_empty() => Some(Self::InPlace(0)),
            _ if !short_eq(text, used.spelling.name) => None,
            Kind::Separate(1) => Some(Self::Name(text)),
            kind => {
                (kind.is_joined() && !used.row.trim).then_some(Self::InPlace(text.len() as u32))
            }
        }
    }

    #[inline(always)]
    fn with_value<'o>(self, entry: &Entry, record: &'o Record<'o>) -> Option<&'o OsStr> {
        match self {
            Self::InPlace(len) => {
                Some(record.texts.get(Span { start: entry.value.start - len, ..entry.value }))
            }
            Self::Name(name) => record.name_and_value(entry, name),
        }
    }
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
        Self {
            sink,
            rows: RowFilter::All,
            start,
            uses: record.uses(),
            repeating: None,
            constants: (&[], ""),
            pending: VecDeque::new(),
        }
    }

    pub(crate) fn only(self, rows: RowFilter) -> Self {
        Self { rows, ..self }
    }

    #[inline(always)]
    fn next_repeat(&mut self) -> Option<&'o OsStr> {
        let ((spelling, prefix), record) = (self.repeating?, self.uses.record);
        self.uses.next_if_spelled(spelling, |entry| prefix.with_value(entry, record))
    }

    /// Nearly every argument can be borrowed, and needs no queue. `None` at the end, and while
    /// arguments are pending.
    #[inline(never)]
    fn next_unqueued(&mut self) -> Option<&'o OsStr> {
        self.repeating = None;
        if let Some(argument) = self.start.next() {
            return Some(OsStr::new(argument));
        }
        while self.pending.is_empty() {
            if let ([template, rest @ ..], name) = self.constants {
                self.constants.0 = rest;
                return Some(OsStr::new(if let Template::Literal(text) = *template {
                    text
                } else {
                    name
                }));
            }
            let used = self.uses.next()?;
            if !self.rows.passes(used.row) {
                continue;
            }
            let forwards = used.row.forwards_to(self.sink);
            match (sole_forward(forwards.clone()), used.spelling.kind) {
                (Some(templates), Kind::Flag) if !templates.iter().any(Template::uses_value) => {
                    self.constants = (templates, used.spelling.name);
                    continue;
                }
                (
                    Some(&[Template::Value { before, after: "" }]),
                    Kind::Joined | Kind::Separate(1),
                ) => {
                    if let Some(argument) = self.start_run(before, &used) {
                        return Some(argument);
                    }
                }
                _ => {}
            }
            forwards.for_each(|forward| expand(&used, forward, &mut self.pending));
        }
        None
    }

    /// `before` and the value, if they can be borrowed as one.
    #[inline(always)]
    fn start_run(&mut self, before: &'static str, used: &Use<'o>) -> Option<&'o OsStr> {
        let is_verbatim = !used.is_bare() && !matches!(used.row.scalar, Scalar::Enum { .. });
        let prefix = Prefix::new(before, used).filter(|_| is_verbatim)?;
        let argument = prefix.with_value(used.entry, used.record)?;
        self.repeating = Some((used.entry.spelling, prefix));
        Some(argument)
    }
}

impl<'o> Iterator for SinkArgs<'o> {
    type Item = Cow<'o, OsStr>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_repeat().or_else(|| self.next_unqueued()) {
            Some(argument) => Some(argument.into()),
            None => self.pending.pop_front(),
        }
    }
}

impl FusedIterator for SinkArgs<'_> {}

/// The templates, if there is only one forward and it has no filter.
fn sole_forward(
    mut forwards: impl Iterator<Item = &'static Forward>,
) -> Option<&'static [Template]> {
    match (forwards.next()?, forwards.next()) {
        (&Forward { templates, only: [], except: [], .. }, None) => Some(templates),
        _ => None,
    }
}

fn concat<const N: usize>(parts: [&OsStr; N]) -> OsString {
    let mut text = OsString::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.iter().for_each(|part| text.push(part));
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

    let mut emit = |value: Cow<'o, OsStr>| {
        for &template in forward.templates {
            match template {
                Template::Literal(text) => out.push_back(OsStr::new(text).into()),
                Template::Itself => out.extend(as_written(used)),
                Template::Value { before: "", after: "" } => out.push_back(value.clone()),
                Template::Value { before, after } => {
                    out.push_back(concat([before.as_ref(), &value, after.as_ref()]).into())
                }
            }
        }
    };
    if forward.templates.iter().any(Template::uses_value) {
        values.for_each(emit);
    } else if values.next().is_some() || (has_none && forward.only.is_empty()) {
        emit(Cow::default());
    }
}

/// An enum's value is forwarded as the table spells it, whatever case the user chose.
fn canonical(scalar: Scalar, text: &OsStr) -> Cow<'_, OsStr> {
    match matches!(scalar, Scalar::Enum { .. }).then(|| scalar.parse(text.into())) {
        Some(Ok(Value::Enum(choice))) => OsStr::new(choice.name()).into(),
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
    let name = OsStr::new(used.spelling.name);
    let first = if is_joined {
        let in_place = Prefix::new(used.spelling.name, used)
            .and_then(|prefix| prefix.with_value(used.entry, used.record));
        in_place.map_or_else(|| concat([name, used.first_value()]).into(), Cow::Borrowed)
    } else {
        name.into()
    };
    let others = used.value_spans().skip(is_joined.into()).map(|span| texts.get(span).into());
    std::iter::once(first).chain(others)
}
