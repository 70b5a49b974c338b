//! Sinks, as views over the record.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::iter::FusedIterator;
use std::slice;

use crate::common::value::{Scalar, Value};
use crate::parse::decode::bare;
use crate::parse::shortcut::SinkRun;
use crate::parse::{Entry, Record, Use};
use crate::table::data::{Forward, Kind, Set, Template};

/// The arguments of a sink, ready for [`Command::args`](std::process::Command::args).
///
/// Nearly every argument is borrowed, from the options or from the table.
#[derive(Clone, Debug)]
pub struct SinkArgs<'o> {
    record: &'o Record<'o>,
    /// The sink being listed, as a set of one, to test against `Spelling::sinks`.
    sink: Set,
    /// If present, only the options that this stage reads are shown.
    stage: Option<Set>,
    start: slice::Iter<'static, &'static str>,
    entries: slice::Iter<'o, Entry>,
    run: SinkRun<'o>,
    /// The templates that are left of a flag that gives several arguments, and that flag's name.
    constants: (&'static [Template], &'static str),
    /// The arguments that are left of any other option that gives several.
    pending: VecDeque<Cow<'o, OsStr>>,
}

impl<'o> SinkArgs<'o> {
    #[inline]
    pub(crate) fn new(record: &'o Record<'o>, sink: usize) -> Self {
        Self {
            record,
            sink: Set::of(sink),
            stage: None,
            start: record.table.sink_starts.get(sink).copied().unwrap_or_default().iter(),
            entries: record.entries.iter(),
            run: SinkRun::NONE,
            constants: (&[], ""),
            pending: VecDeque::new(),
        }
    }

    pub(crate) fn read_by(self, stage: usize) -> Self {
        Self { stage: Some(Set::of(stage)), ..self }
    }

    /// Hands `out` the arguments of just the entry at `index`, which must be a use of an option.
    #[cfg(feature = "capi")]
    #[inline]
    pub(crate) fn of_entry(
        record: &'o Record<'o>,
        sink: usize,
        index: usize,
        out: &mut impl FnMut(&OsStr),
    ) {
        let mut all = Self::new(record, sink);
        (all.start, all.entries) = ([].iter(), record.entries[index + 1..].iter());
        if let Some(only) = all.unpack_last_entry() {
            return out(only);
        }
        all.entries = [].iter();
        all.for_each(|argument| out(&argument));
    }

    #[inline(always)]
    fn next_of_run(&mut self) -> Option<&'o OsStr> {
        let argument = self.run.argument(self.entries.as_slice().first()?)?;
        self.entries.next();
        Some(argument)
    }

    /// The next argument, if it can be borrowed. Nearly every one can, and so needs no queue.
    /// `None` at the end, and while arguments are pending.
    #[inline]
    fn next_borrowed(&mut self) -> Option<&'o OsStr> {
        if let Some(argument) = self.start.next() {
            return Some(OsStr::new(argument));
        }
        while self.pending.is_empty() {
            if let ([template, rest @ ..], name) = self.constants {
                self.constants.0 = rest;
                let text = if let Template::Literal(text) = *template { text } else { name };
                return Some(OsStr::new(text));
            }
            let (entry, table) = (self.entries.next()?, self.record.table);
            // Only an option has a spelling, and the values after it have none.
            let Some(spelling) = table.spellings.get(usize::from(entry.spelling)) else { continue };
            let is_hidden = |stage| !table.row(spelling.row).read_by.meets(stage);
            if !spelling.sinks.meets(self.sink) || self.stage.is_some_and(is_hidden) {
                continue;
            }
            if spelling.verbatim_sinks.meets(self.sink) {
                self.run = SinkRun::of(self.record, entry.spelling, spelling);
                if let Some(argument) = self.run.argument(entry) {
                    return Some(argument);
                }
            }
            if let Some(argument) = self.unpack_last_entry() {
                return Some(argument);
            }
        }
        None
    }

    /// Gives the argument of the entry that was just taken, if it has one that can be borrowed.
    /// Otherwise leaves its arguments in `constants` or in `pending`.
    #[inline(never)]
    fn unpack_last_entry(&mut self) -> Option<&'o OsStr> {
        // End the run, or the next entry's argument would come before those that this use leaves.
        self.run = SinkRun::NONE;
        let used = self.record.use_at(self.record.entries.len() - self.entries.len() - 1);
        let (spelling, sink) = (used.spelling, self.sink.last()?);
        // A word that had quotes is not in the input, but its unquoted copy can be borrowed whole.
        if let Some(word) =
            used.word_in_place().filter(|_| spelling.verbatim_sinks.meets(self.sink))
        {
            return Some(word);
        }
        let is_flag = spelling.kind == Kind::Flag && spelling.is_plain && !spelling.is_alias();
        match used.row.only_templates(sink) {
            Some(templates) if is_flag && !templates.iter().any(Template::uses_value) => {
                self.constants = (templates, spelling.name)
            }
            _ => forward(&used, sink, &mut |argument| self.pending.push_back(argument)),
        }
        None
    }
}

impl<'o> Iterator for SinkArgs<'o> {
    type Item = Cow<'o, OsStr>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(argument) = self.next_of_run() {
            return Some(argument.into());
        }
        match self.next_borrowed() {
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
                Template::Value { before, after: "" }
                    if value.is_empty() && !can_end_word(used, before) =>
                {
                    out(OsStr::new(before).into());
                    out(value.clone());
                }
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

/// Whether `name` with no value after it is still a whole argument, as `--sysroot=` is, or `-O` for
/// an option that was written without a value. A tool that got a mere `-I` would take the next word for it.
fn can_end_word(used: &Use<'_>, name: &str) -> bool {
    name.ends_with(['=', ',', ':']) || used.is_bare()
}

/// The words of the option, without their quotes. A later tool may not know an alias, so an alias
/// is forwarded as its target.
fn itself<'o>(used: &Use<'o>, out: &mut dyn FnMut(Cow<'o, OsStr>)) {
    if used.spelling.is_alias() {
        for word in used.forwarded() {
            out(word);
        }
    } else if let Some(word) = used.word_in_place() {
        out(word.into());
    } else {
        for piece in used.pieces() {
            out(piece.into_word());
        }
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
