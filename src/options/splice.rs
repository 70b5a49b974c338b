//! Putting a record together from the arguments of others, for an edit, a merge or a later stage.

use super::result::Options;
use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::common::limits;
use crate::parse::request::Request;
use crate::parse::source::{Excess, Span};
use crate::parse::{Entry, Record, Seen, Trust};
use crate::table::data::Set;
use crate::table::schema::Fields;
use crate::table::{LoadedVariables, Table, Variables};

/// A record in the making. It has the texts of its base, so messages point at the user's words.
pub(super) struct Splice<'a> {
    record: Record<'a>,
}

impl<'a> Splice<'a> {
    /// Starts with the mode, build, trust and settings of `base`, and with no arguments.
    pub fn new(base: &Record<'a>) -> Self {
        let mut record = Request::like(base).record(base.texts.clone());
        (record.trust, record.settings) = (base.trust, base.settings.clone());
        Self { record }
    }

    /// Adds some entries of the base.
    pub fn keep(&mut self, entries: &[Entry]) {
        self.record.entries.extend_from_slice(entries);
    }

    /// Adds all the arguments of another record, with a copy of its texts.
    pub fn append(&mut self, other: &Record<'_>) -> Result<(), Diagnostic> {
        // The texts of a parse are its input, and a copy of each word that had quotes.
        if self.record.texts.size() + other.texts.size() > 2 * limits::INPUT_BYTES {
            return Err(Excess::Bytes.into());
        }
        if other.trust == Trust::None {
            self.record.trust = Trust::None;
        }
        let offset = self.record.texts.store.append(&other.texts);
        let moved = |span: Span| Span { start: span.start + offset, end: span.end + offset };
        let entries = other.entries.iter().map(|entry| Entry {
            span: moved(entry.span),
            value: moved(entry.value),
            ..entry.clone()
        });
        self.record.entries.extend(entries);
        Ok(())
    }

    /// Keeps the base's mode if that takes all the arguments, or else moves to the first mode that
    /// does. If there is none, the record takes the options of every mode.
    pub fn widen_mode(&mut self) {
        let (own, record) = (self.record.mode, &mut self.record);
        for mode in std::iter::once(own).chain(0..record.table.modes.len()) {
            (record.mode, record.accepting) = (mode, Set::of(mode));
            record.choose_submode();
            if record.uses().all(|used| record.admits(used.spelling)) {
                return;
            }
        }
        (record.mode, record.accepting) = (own, Set::ALL);
    }

    /// Checks the arguments together, and stores them in `fields`, which must hold the defaults.
    pub fn apply(self, fields: &mut dyn Fields<'a>) -> Result<(Record<'a>, Seen), Diagnostics> {
        let (mut record, mut seen) = (self.record, Seen::default());
        if record.uses().count() > limits::INPUT_WORDS {
            return Err(Diagnostic::from(Excess::Words).into());
        }
        // Each argument was judged when it was parsed, with the trust of its own source.
        let trust = std::mem::replace(&mut record.trust, Trust::Full);
        record.apply(fields, &mut seen)?;
        record.trust = trust;
        Ok((record, seen))
    }

    /// The options that the arguments give in the base's mode.
    pub fn finish(mut self) -> Result<Options<'a, LoadedVariables<'a>>, Diagnostics> {
        self.record.choose_submode();
        let mut variables = LoadedVariables::defaults(Table(self.record.table));
        let (record, seen) = self.apply(&mut variables)?;
        Ok(Options { variables, record, seen, is_edited: false })
    }
}
