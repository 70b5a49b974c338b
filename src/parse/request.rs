//! One parse from start to end.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use super::apply::{apply, apply_from};
use super::decode::decode;
use super::record::{Entry, Role};
use super::scan::Scanner;
use super::suggest::Memory;
use super::{Record, Seen, Trust, Use, refusal};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::is_portable;
use crate::common::value::Value;
use crate::parse::source::{self, Elements, Expansion, ResponseFiles, Store, Texts, Word};
use crate::table::Quoting;
use crate::table::data::{BuildKind, Place, Set, TableData};
use crate::table::schema::Fields;

/// A record starts with room for as many entries as fit in a kilobyte. That is enough for nearly
/// all real strings, and the largest size that allocators serve from their fastest lists.
const FIRST_ENTRIES: usize = 1024 / size_of::<Entry>();

/// How to parse, apart from the input.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub table: &'static TableData,
    pub mode: usize,
    pub build: BuildKind,
    pub quoting: Quoting,
    pub trust: Trust,
    /// Most parsers have none, and then cost nothing to make or drop.
    pub context: Option<Arc<Context>>,
}

/// What a parse takes in besides the caller's input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// Present if they are on.
    pub response_files: Option<ResponseFiles>,
    pub source_name: Option<String>,
    /// In the order that they are read.
    pub extras: Vec<Extra>,
    /// For [`Record::settings`], or what is wrong with a setting that a stage reads.
    pub settings: Option<Result<Arc<[Value<'static>]>, Diagnostic>>,
    /// For [`Record::memory`].
    pub memory: Option<Arc<Memory>>,
}

/// Options from an environment variable or a profile.
#[derive(Clone, Debug)]
pub(crate) struct Extra {
    pub name: &'static str,
    pub text: OsString,
    pub place: Place,
    pub modes: Set,
    /// `None` is the request's.
    pub quoting: Option<Quoting>,
}

impl Request {
    /// The first mode of a product build, with no source but the caller's input.
    #[inline]
    pub fn new(table: &'static TableData) -> Self {
        let (build, quoting) = (BuildKind::Product, table.syntax.quoting);
        Self { table, mode: 0, build, quoting, trust: Trust::Full, context: None }
    }

    /// What parses an array as `record` was parsed, but reads nothing else.
    pub fn like(record: &Record<'_>) -> Self {
        let mut request =
            Self { mode: record.mode, build: record.build, ..Self::new(record.table) };
        if let Some(settings) = &record.settings {
            request.context().settings = Some(Ok(settings.clone()));
        }
        request
    }

    pub fn context(&mut self) -> &mut Context {
        Arc::make_mut(self.context.get_or_insert_default())
    }

    /// The texts of a parse that has only its input so far.
    #[inline]
    pub fn texts<'a>(&self, input: Cow<'a, OsStr>, is_array: bool) -> Texts<'a> {
        Texts { store: Store::new(input.len(), (!is_array).then_some(self.quoting)), input }
    }

    /// A record with nothing in it yet, for [`Self::run`] to fill in place.
    #[inline]
    pub fn record<'a>(&self, texts: Texts<'a>) -> Record<'a> {
        let mut record = Record::new(self.table, self.mode, texts);
        (record.build, record.trust) = (self.build, self.trust);
        record
    }

    /// The record of an array, matched but not checked.
    pub fn trial(
        &self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Record<'static>, Diagnostics> {
        let mut elements = Elements::new();
        let mut record = self.record(self.texts(elements.join(arguments)?.into(), true));
        self.scan(Some(elements.words()), &mut record)?;
        Ok(record)
    }

    /// `elements` are the words of an array. Without them, the record's input is a command string.
    pub fn run<'a>(
        &self,
        elements: Option<&[Word]>,
        record: &mut Record<'a>,
        fields: &mut dyn Fields<'a>,
        seen: &mut Seen,
    ) -> Result<(), Diagnostics> {
        self.scan(elements, record)?;
        if record.table.derived.with_submodes.meets(record.accepting) {
            record.choose_submode();
        }
        apply(record, fields, seen)
    }

    #[inline(always)]
    fn scan(&self, elements: Option<&[Word]>, record: &mut Record<'_>) -> Result<(), Diagnostic> {
        let input = record.texts.input.as_encoded_bytes();
        let bytes_left = bytes_left(limits::INPUT_BYTES, input)?;
        let expected = elements.map_or(input.len().min(FIRST_ENTRIES), <[Word]>::len);
        record.entries = Vec::with_capacity(expected);
        match &self.context {
            None => self.scan_input(Scanner::new(record, None), elements),
            Some(context) => self.scan_in_context(context, record, elements, bytes_left),
        }
    }

    #[inline(always)]
    fn scan_input(
        &self,
        mut scanner: Scanner<'_, '_>,
        elements: Option<&[Word]>,
    ) -> Result<(), Diagnostic> {
        match elements {
            Some(words) => scanner.array(words),
            None => scanner.input_string(self.quoting),
        }
    }

    /// Each source is scanned on its own, so that a quote or a missing value never reaches the next.
    #[inline(never)]
    fn scan_in_context(
        &self,
        context: &Context,
        record: &mut Record<'_>,
        elements: Option<&[Word]>,
        after_input: usize,
    ) -> Result<(), Diagnostic> {
        record.settings = context.settings.clone().transpose()?;
        record.memory.clone_from(&context.memory);
        if let Some(name) = &context.source_name {
            record.texts.store.name_input(name);
        }
        let extras = context.extras.iter().filter(|extra| extra.modes.contains(self.mode));
        let mut texts = extras.clone().map(|extra| extra.text.as_encoded_bytes());
        let bytes_left = texts.try_fold(after_input, bytes_left)?;

        let keeps_missing = self.table.syntax.keep_missing_files;
        let files = context.response_files.as_ref().filter(|_| self.trust == Trust::Full);
        let mut expansion =
            files.map(|files| Expansion::new(files, self.quoting, keeps_missing, bytes_left));

        let mut extras = extras.peekable();
        while let Some(extra) = extras.next_if(|extra| extra.place == Place::Before) {
            self.scan_extra(record, expansion.as_mut(), extra)?;
        }
        self.scan_input(Scanner::new(record, expansion.as_mut()), elements)?;
        let ignores_them = || self.table.ignore_environment.is_some_and(|it| record.turns_on(it));
        if extras.peek().is_some() && ignores_them() {
            return Ok(());
        }
        extras.try_for_each(|extra| self.scan_extra(record, expansion.as_mut(), extra))
    }

    fn scan_extra(
        &self,
        record: &mut Record<'_>,
        expansion: Option<&mut Expansion<'_>>,
        extra: &Extra,
    ) -> Result<(), Diagnostic> {
        let (text, quoting) =
            (extra.text.as_encoded_bytes(), extra.quoting.unwrap_or(self.quoting));
        let base = record.texts.store.add_source(extra.name.into(), text, quoting);
        Scanner::new(record, expansion).string(text, base, quoting)
    }
}

impl<'a> Record<'a> {
    #[inline(never)]
    fn choose_submode(&mut self) {
        let chosen = self.submodes().find(|(_, submode)| self.turns_on(submode.when));
        if let Some((index, _)) = chosen {
            self.accepting = Set::of(index);
        }
    }

    /// Drops all but the options that count `despite_errors`, such as `--help`. Gives whether there
    /// are any; if not, nothing changes.
    #[cold]
    pub fn keep_despite_errors(&mut self) -> bool {
        let counts = |used: &Use<'_>| {
            let is_on = |value: Option<Value<'_>>| !used.turns_off(value.as_ref());
            used.row.despite_errors
                && self.admits(used.spelling)
                && decode(used, &self.texts).is_ok_and(is_on)
        };
        let mut kept = Vec::new();
        for used in self.uses().filter(counts) {
            let belongs = |entry: &&Entry| matches!(entry.role, Role::Value | Role::Name);
            kept.push(used.entry.clone());
            kept.extend(used.later_entries().iter().take_while(belongs).cloned());
        }
        let has_any = !kept.is_empty();
        if has_any {
            self.entries = kept;
        }
        has_any
    }

    /// Reports the words that are no option, and the options that lack their values.
    pub fn check_complete(&self) -> Result<(), Diagnostics> {
        let mut errors = Diagnostics::default();
        (0..self.entries.len()).for_each(|at| refusal::irregular_entry(self, at, &mut errors));
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Checks the entries as they are now, and stores them in fresh variables.
    #[cold]
    pub fn apply(&self, fields: &mut dyn Fields<'a>, seen: &mut Seen) -> Result<(), Diagnostics> {
        apply_from(0, self, fields, seen)
    }
}

/// What is left of the limit on input after `text`, if `allowed` was left before it.
#[inline]
fn bytes_left(allowed: usize, text: &[u8]) -> Result<usize, Diagnostic> {
    let left = allowed.checked_sub(text.len()).ok_or_else(too_large)?;
    match is_portable(text) {
        true => Ok(left),
        false => Err(Diagnostic::new(Code::NotUnicode, "the options are not valid Unicode")),
    }
}

#[cold]
fn too_large() -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, source::too_large())
}
