//! How to parse, and the first half of a parse: handing each source to the scanner.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::sync::{Arc, OnceLock};

use super::guess::Memory;
use super::scan::Scanner;
use super::{Entry, Record, Trust};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::is_portable;
use crate::common::value::Value;
use crate::parse::source::{Allowance, Elements, Expansion, ResponseFiles, Store, Texts, Word};
use crate::table::Quoting;
use crate::table::data::{BuildKind, Place, Set, TableData};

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
    /// Whether the caller chose the quoting, so that a change of mode leaves it alone.
    pub keeps_quoting: bool,
    pub trust: Trust,
    /// Most parsers need no context, and are then free to make and drop.
    pub context: Option<Arc<Context>>,
}

/// What a parse takes in besides the caller's input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// Present if the parser was set up wrongly. Every parse then gives this error.
    pub refusal: Option<Diagnostic>,
    /// `None` while response files are off.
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
    /// `None` means the quoting of the request.
    pub quoting: Option<Quoting>,
}

impl Request {
    /// The first mode of a product build, with no source but the caller's input.
    #[inline]
    pub fn new(table: &'static TableData) -> Self {
        let (build, quoting) = (BuildKind::Product, table.quoting(0));
        Self {
            table,
            mode: 0,
            build,
            quoting,
            keeps_quoting: false,
            trust: Trust::Full,
            context: None,
        }
    }

    /// A request with the mode, build and settings of `record`, for parsing an array. It reads no
    /// environment, profile or response file.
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
        Record {
            table: self.table,
            mode: self.mode,
            accepting: Set::of(self.mode),
            build: self.build,
            trust: self.trust,
            texts,
            entries: Vec::new(),
            settings: None,
            memory: None,
            joined: OnceLock::new(),
        }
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

    /// Matches the words of every source. `elements` are the words of an array; without them, the
    /// record's input is a command string.
    #[inline(always)]
    pub(super) fn scan(
        &self,
        elements: Option<&[Word]>,
        record: &mut Record<'_>,
    ) -> Result<(), Diagnostic> {
        let input = record.texts.input.as_encoded_bytes();
        let expected = elements.map_or(input.len().min(FIRST_ENTRIES), <[Word]>::len);
        // A word takes at least a byte, so a short input cannot reach a limit and is not counted.
        if input.len().max(expected) > limits::INPUT_WORDS {
            allowance_after(input, elements)?;
        }
        check_unicode(input)?;
        record.entries = Vec::with_capacity(expected);
        match &self.context {
            None => self.scan_input(Scanner::new(record, None), elements),
            Some(context) => self.scan_in_context(context, record, elements),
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
    ) -> Result<(), Diagnostic> {
        context.refusal.clone().map_or(Ok(()), Err)?;
        record.settings = context.settings.clone().transpose()?;
        record.memory.clone_from(&context.memory);
        if let Some(name) = &context.source_name {
            record.texts.store.name_input(name);
        }
        let extras = context.extras.iter().filter(|extra| extra.modes.contains(self.mode));
        let mut allowance = allowance_after(record.texts.input.as_encoded_bytes(), elements)?;
        for text in extras.clone().map(|extra| extra.text.as_encoded_bytes()) {
            allowance = allowance.after_text(text)?;
            check_unicode(text)?;
        }

        let keeps_missing = self.table.syntax.keep_missing_files;
        let files = context.response_files.as_ref().filter(|_| self.trust == Trust::Full);
        let mut expansion =
            files.map(|files| Expansion::new(files, self.quoting, keeps_missing, allowance));

        let mut extras = extras.peekable();
        while let Some(extra) = extras.next_if(|extra| extra.place == Place::Before) {
            self.scan_extra(record, expansion.as_mut(), extra)?;
        }
        self.scan_input(Scanner::new(record, expansion.as_mut()), elements)?;
        let ignores_environment =
            || self.table.ignore_environment.is_some_and(|it| record.turns_on(it));
        if extras.peek().is_some() && ignores_environment() {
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
        let base = record.texts.store.add_operators_source(extra.name, text, quoting);
        Scanner::new(record, expansion).string(text, base, quoting)
    }
}

/// What the caller's `input` leaves of the limits for the other sources.
#[inline(never)]
fn allowance_after(input: &[u8], elements: Option<&[Word]>) -> Result<Allowance, Diagnostic> {
    Ok(match elements {
        Some(words) => Allowance::FULL.after(input.len(), words.len())?,
        None => Allowance::FULL.after_text(input)?,
    })
}

/// Where `OsStr` is not plain bytes, only Unicode can be cut into words.
#[inline]
fn check_unicode(text: &[u8]) -> Result<(), Diagnostic> {
    match is_portable(text) {
        true => Ok(()),
        false => Err(Diagnostic::new(Code::NotUnicode, "the options are not valid Unicode")),
    }
}
