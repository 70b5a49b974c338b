//! Sinks, as views over the record.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::iter::FusedIterator;

use crate::parse::decode::bare;
use crate::parse::{Entry, Record, Use, Uses};
use crate::source::Span;
use crate::table::data::{Forward, Kind, Row, Set, SpellingIndex, Template};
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
    /// The rest of an option that gives several arguments.
    pending: VecDeque<Cow<'o, OsStr>>,
}

/// What goes before a value, to make an argument of it.
#[derive(Clone, Copy, Debug)]
enum Prefix {
    /// So many bytes that stand right before it, as in `-DX`.
    InPlace(u32),
    /// The option's name, as for `-D X`.
    Name(&'static str),
    Other(&'static str),
}

impl Prefix {
    fn new(text: &'static str, used: &Use<'_>) -> Self {
        match used.spelling.kind {
            _ if text.is_empty() => Self::InPlace(0),
            _ if text != used.spelling.name => Self::Other(text),
            Kind::Separate(1) => Self::Name(text),
            kind if kind.is_joined() && !used.row.trim => Self::InPlace(text.len() as u32),
            _ => Self::Other(text),
        }
    }

    #[inline(always)]
    fn before<'o>(self, entry: &Entry, record: &'o Record<'o>) -> Cow<'o, OsStr> {
        let value = entry.value;
        let copy = |text| concat([OsStr::new(text), record.texts.get(value)]).into();
        match self {
            Self::InPlace(len) => {
                record.texts.get(Span { start: value.start - len, ..value }).into()
            }
            Self::Name(name) => {
                record.name_and_value(entry, name).map_or_else(|| copy(name), Cow::Borrowed)
            }
            Self::Other(text) => copy(text),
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
            pending: VecDeque::new(),
        }
    }

    pub(crate) fn only(self, rows: RowFilter) -> Self {
        Self { rows, ..self }
    }

    #[inline(never)]
    fn next_of_any_kind(&mut self) -> Option<Cow<'o, OsStr>> {
        self.repeating = None;
        if let Some(argument) = self.start.next() {
            return Some(OsStr::new(argument).into());
        }
        while self.pending.is_empty() {
            let used = self.uses.next()?;
            let sink = self.sink;
            let forwards =
                used.row.forwards.iter().filter(|forward| usize::from(forward.sink) == sink);
            if !self.rows.passes(used.row) {
                continue;
            }
            // Nearly every option gives one argument, which then needs no queue.
            match (sole_template(forwards.clone()), used.spelling.kind) {
                (Some(Template::Literal(text)), _) => return Some(OsStr::new(text).into()),
                (Some(Template::Itself), Kind::Flag) => {
                    return Some(OsStr::new(used.spelling.name).into());
                }
                (Some(Template::Value { before, after: "" }), Kind::Joined | Kind::Separate(1))
                    if !used.is_bare() && !matches!(used.row.scalar, Scalar::Enum { .. }) =>
                {
                    let prefix = Prefix::new(before, &used);
                    self.repeating = Some((used.entry.spelling, prefix));
                    return Some(prefix.before(used.entry, used.record));
                }
                _ => forwards.for_each(|forward| expand(&used, forward, &mut self.pending)),
            }
        }
        self.pending.pop_front()
    }
}

impl<'o> Iterator for SinkArgs<'o> {
    type Item = Cow<'o, OsStr>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some((spelling, prefix)) = self.repeating
            && let Some(entry) = self.uses.next_with_value(spelling)
        {
            return Some(prefix.before(entry, self.uses.record));
        }
        self.next_of_any_kind()
    }
}

impl FusedIterator for SinkArgs<'_> {}

/// The template, if the forwards have only one between them and no filter.
fn sole_template(mut forwards: impl Iterator<Item = &'static Forward>) -> Option<Template> {
    match (forwards.next()?, forwards.next()) {
        (&Forward { templates: &[template], only: [], except: [], .. }, None) => Some(template),
        _ => None,
    }
}

#[inline(never)]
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
    if forward.templates.iter().any(|template| matches!(template, Template::Value { .. })) {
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
    let first = if is_joined {
        Prefix::new(used.spelling.name, used).before(used.entry, used.record)
    } else {
        OsStr::new(used.spelling.name).into()
    };
    let others = used.value_spans().skip(is_joined.into()).map(|span| texts.get(span).into());
    std::iter::once(first).chain(others)
}
