//! One parse from start to end.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::sync::OnceLock;

use super::apply::Apply;
use super::scan::Scanner;
use super::{Record, Seen, Trust};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::source::{Expansion, Span, Split, Store, Texts, Word};
use crate::table::Quoting;
use crate::table::data::{BuildKind, Place, Set, TableData};
use crate::table::schema::Fields;
use crate::text::is_portable;

/// How to parse, apart from the input.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub table: &'static TableData,
    pub mode: usize,
    pub build: BuildKind,
    pub quoting: Quoting,
    pub response_files: bool,
    pub trust: Trust,
    pub source_name: Option<String>,
    /// In the order that they are read.
    pub extras: Vec<Extra>,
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

/// The caller's input.
pub(crate) struct Input<'a> {
    pub text: Cow<'a, OsStr>,
    /// For an argument array, where its elements are in `text`.
    pub elements: Option<Vec<Word>>,
}

impl Input<'static> {
    /// Joins the elements, so that they have spans like the words of a string.
    pub fn from_array(
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, Diagnostics> {
        let (mut text, mut elements) = (OsString::new(), Vec::new());
        for argument in arguments {
            if !elements.is_empty() {
                text.push(" ");
            }
            let (start, argument) = (text.len(), argument.as_ref());
            if start + argument.len() > limits::INPUT_BYTES {
                return Err(too_large());
            }
            text.push(argument);
            elements.push(Word::plain(Span::new(start, text.len())));
        }
        Ok(Self { text: Cow::Owned(text), elements: Some(elements) })
    }
}

impl Request {
    /// A record with nothing in it yet, for [`Self::run`] to fill in place.
    #[inline]
    pub fn record<'a>(&self, text: Cow<'a, OsStr>, is_array: bool) -> Record<'a> {
        let name = match &self.source_name {
            Some(name) => Cow::Owned(name.clone()),
            None => Cow::Borrowed(if is_array { "arguments" } else { "options" }),
        };
        let store = Store::new(text.len(), name, (!is_array).then_some(self.quoting));
        let texts = Texts { input: text, store };
        Record {
            table: self.table,
            mode: self.mode,
            build: self.build,
            trust: self.trust,
            texts,
            entries: Vec::new(),
            joined: OnceLock::new(),
        }
    }

    pub fn run<'a>(
        &self,
        elements: Option<Vec<Word>>,
        record: &mut Record<'a>,
        fields: &mut dyn Fields<'a>,
        seen: &mut Seen,
    ) -> Result<(), Diagnostics> {
        self.scan(elements, record)?;
        Apply::new(record, fields, seen).run()
    }

    #[inline]
    fn scan(
        &self,
        elements: Option<Vec<Word>>,
        record: &mut Record<'_>,
    ) -> Result<(), Diagnostics> {
        let input = record.texts.input.as_encoded_bytes();
        let size = input.len() + self.extras().map(|extra| extra.text.len()).sum::<usize>();
        let bytes_left = limits::INPUT_BYTES.checked_sub(size).ok_or_else(too_large)?;
        if !is_portable(input)
            || !self.extras().all(|extra| is_portable(extra.text.as_encoded_bytes()))
        {
            return Err(
                Diagnostic::new(Code::NotUnicode, "the options are not valid Unicode").into()
            );
        }

        record.entries = Vec::with_capacity(expected_entries(size));
        let mut scanner = Scanner {
            table: self.table,
            input,
            store: &mut record.texts.store,
            entries: &mut record.entries,
            expansion: (self.response_files && self.trust == Trust::Full)
                .then(|| Box::new(Expansion::new(self.quoting, bytes_left))),
        };
        if self.extras.is_empty() {
            return Ok(self.scan_input(&mut scanner, elements)?);
        }
        Ok(self.scan_with_extras(&mut scanner, elements)?)
    }

    fn extras(&self) -> impl Iterator<Item = &Extra> {
        self.extras.iter().filter(|extra| extra.modes.contains(self.mode))
    }

    #[inline]
    fn scan_input(
        &self,
        scanner: &mut Scanner<'_>,
        elements: Option<Vec<Word>>,
    ) -> Result<(), Diagnostic> {
        match elements {
            Some(words) => scanner.words(Split { words, open_quotes: Vec::new() }),
            None => scanner.string(scanner.input, 0, self.quoting),
        }
    }

    #[inline(never)]
    fn scan_with_extras(
        &self,
        scanner: &mut Scanner<'_>,
        elements: Option<Vec<Word>>,
    ) -> Result<(), Diagnostic> {
        let is_before = |extra: &&Extra| extra.place == Place::Before;
        self.extras().filter(is_before).try_for_each(|extra| self.scan_extra(scanner, extra))?;
        self.scan_input(scanner, elements)?;
        if scanner.ignores_environment() {
            return Ok(());
        }
        self.extras().skip_while(is_before).try_for_each(|extra| self.scan_extra(scanner, extra))
    }

    /// Each is scanned on its own, so that a quote or a missing value never reaches the next.
    fn scan_extra(&self, scanner: &mut Scanner<'_>, extra: &Extra) -> Result<(), Diagnostic> {
        let (text, quoting) =
            (extra.text.as_encoded_bytes(), extra.quoting.unwrap_or(self.quoting));
        let base = scanner.store.add_source(extra.name.to_owned(), text, quoting);
        scanner.string(text, base, quoting)
    }
}

/// Enough for nearly all real strings, while staying within the kilobyte that allocators serve fastest.
fn expected_entries(input_bytes: usize) -> usize {
    input_bytes.min(51)
}

#[cold]
fn too_large() -> Diagnostics {
    let message =
        format!("the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20);
    Diagnostic::new(Code::LimitExceeded, message).into()
}
