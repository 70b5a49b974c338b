//! Sinks, as views over the record.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::iter::FusedIterator;

use crate::parse::decode::bare;
use crate::parse::shortcut::SinkRun;
use crate::parse::words::Piece;
use crate::parse::{Record, Use, Uses};
use crate::table::data::{Forward, Kind, Set, Template};
use crate::value::{Scalar, Value};

/// The arguments of a sink, ready for [`Command::args`](std::process::Command::args).
///
/// Nearly every argument is borrowed, from the options or from the table.
#[derive(Clone, Debug)]
pub struct SinkArgs<'o> {
    sink: usize,
    /// If present, only the options that this stage reads are shown.
    stage: Option<Set>,
    start: std::slice::Iter<'static, &'static str>,
    uses: Uses<'o>,
    run: SinkRun<'o>,
    /// The rest of a flag that gives several arguments, with its name.
    constants: (&'static [Template], &'static str),
    /// The rest of any other option that gives several.
    pending: VecDeque<Cow<'o, OsStr>>,
}

impl<'o> SinkArgs<'o> {
    #[inline]
    pub(crate) fn new(record: &'o Record<'o>, sink: usize) -> Self {
        let start = record.table.sink_starts.get(sink).copied().unwrap_or_default().iter();
        let (uses, pending) = (record.uses(), VecDeque::new());
        Self { sink, stage: None, start, uses, run: SinkRun::NONE, constants: (&[], ""), pending }
    }

    pub(crate) fn read_by(self, stage: usize) -> Self {
        Self { stage: Some(Set::of(stage)), ..self }
    }

    /// The next argument, if it can be borrowed. Nearly every one can, and so needs no queue.
    /// `None` at the end, and while arguments are pending.
    #[inline(never)]
    fn next_borrowed(&mut self) -> Option<&'o OsStr> {
        while self.pending.is_empty() {
            if let ([template, rest @ ..], name) = self.constants {
                self.constants.0 = rest;
                let text = if let Template::Literal(text) = *template { text } else { name };
                return Some(OsStr::new(text));
            }
            let used = self.uses.next()?;
            let (spelling, mut forwards) = (used.spelling, used.row.forwards_to(self.sink));
            let Some(first) = forwards.next() else { continue };
            if self.stage.is_some_and(|stage| !used.row.read_by.meets(stage)) {
                continue;
            }
            let is_simple =
                first.only.is_empty() && first.except.is_empty() && forwards.next().is_none();
            match *first.templates {
                _ if !is_simple || spelling.is_alias() => {}
                [Template::Value { before, after: "" }] => {
                    if let Some((run, argument)) = SinkRun::start(before, &used) {
                        self.run = run;
                        return Some(argument);
                    }
                }
                _ if first.templates.iter().any(Template::uses_value) => {}
                _ if spelling.kind == Kind::Flag && spelling.is_plain => {
                    (self.constants, self.run) = ((first.templates, spelling.name), SinkRun::NONE);
                    continue;
                }
                _ => {}
            }
            // No run may overtake what is left of this use.
            self.run = SinkRun::NONE;
            forward(&used, self.sink, &mut |argument| self.pending.push_back(argument));
        }
        None
    }
}

impl<'o> Iterator for SinkArgs<'o> {
    type Item = Cow<'o, OsStr>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self
            .run
            .next(&mut self.uses)
            .or_else(|| self.start.next().map(OsStr::new))
            .or_else(|| self.next_borrowed())
        {
            Some(argument) => Some(argument.into()),
            None => self.pending.pop_front(),
        }
    }
}

impl FusedIterator for SinkArgs<'_> {}

/// Hands `out` the arguments that one use gives a sink. This is the plain path, without shortcuts.
#[inline(never)]
pub(crate) fn forward<'o>(used: &Use<'o>, sink: usize, out: &mut dyn FnMut(Cow<'o, OsStr>)) {
    used.row.forwards_to(sink).for_each(|forward| expand(used, forward, out));
}

/// Templates that use the value are repeated for each value. Others are expanded once.
fn expand<'o>(used: &Use<'o>, forward: &Forward, out: &mut dyn FnMut(Cow<'o, OsStr>)) {
    let bare_values = match used.is_bare().then(|| bare(used)).flatten() {
        None | Some(Value::Absent) => Vec::new(),
        Some(Value::List(items)) => items,
        Some(value) => vec![value],
    };
    let bare_texts = bare_values.iter().map(|value| Cow::Owned(value.to_text().into_owned()));
    let written = used.values().map(|text| canonical(used.row.scalar, text));
    let mut values = bare_texts.chain(written).peekable();
    let has_none = values.peek().is_none();
    let mut values = values.filter(|value| is_wanted(forward, used.row.scalar, value));

    let mut emit = |value: Cow<'o, OsStr>| {
        for &template in forward.templates {
            match template {
                Template::Literal(text) => out(OsStr::new(text).into()),
                Template::Itself => itself(used, out),
                Template::Value { before: "", after: "" } => out(value.clone()),
                Template::Value { before, after } => {
                    out([before.as_ref(), &*value, after.as_ref()].join(OsStr::new("")).into())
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

/// The words of the option, without their quotes. A later tool may not know an alias, so that goes
/// as its target.
fn itself<'o>(used: &Use<'o>, out: &mut dyn FnMut(Cow<'o, OsStr>)) {
    if used.spelling.is_alias() {
        used.rendered().for_each(out);
    } else if let Some(word) = used.word_in_place() {
        out(word.into());
    } else {
        used.pieces().map(Piece::into_word).for_each(out);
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
