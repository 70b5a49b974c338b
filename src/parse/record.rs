//! The ordered list of what was written.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::guess::Memory;
use crate::common::diagnostic::Location;
use crate::common::value::Value;
use crate::parse::source::{Span, Texts, Word};
use crate::table::data::{
    BuildKind, Row, RowIndex, Set, Spelling, SpellingIndex, Submode, TableData,
};
use crate::table::names::{Matcher, NONE};
use crate::table::{Descriptor, Table, Visibility};

/// The matched input of one parse. Sinks, warnings, rendering and history are views over it.
#[derive(Clone, Debug)]
pub(crate) struct Record<'a> {
    pub table: &'static TableData,
    /// The parser's mode.
    pub mode: usize,
    /// The mode in force, as a set of one: the parser's, or the submode that an option has chosen.
    pub accepting: Set,
    pub build: BuildKind,
    pub trust: Trust,
    pub texts: Texts<'a>,
    pub entries: Vec<Entry>,
    /// The value of each setting, if the table gives some to stages and the parser has them.
    pub settings: Option<Arc<[Value<'static>]>>,
    /// Present if the parser remembers its suggestions.
    pub memory: Option<Arc<Memory>>,
    /// A copy of the input in which `-D X` reads `-DX`. The [shortcut](super::shortcut) for sinks
    /// makes it on first use.
    pub joined: OnceLock<Box<[u8]>>,
}

/// Whether the caller's input may use privileged options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    Full,
    None,
}

/// One option with its first value, or one of the other things that a [`Role`] names. These twenty
/// bytes are all that a `-D` costs.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub role: Role,
    pub claim: Claim,
    pub spelling: SpellingIndex,
    /// Where it was written, with all its values.
    pub span: Span,
    pub value: Span,
}

impl Entry {
    #[inline]
    pub fn option(spelling: SpellingIndex, span: Span, value: Span) -> Self {
        Self { role: Role::Option, claim: Claim::default(), spelling, span, value }
    }

    /// An entry that has no spelling of its own.
    pub fn note(role: Role, word: Word) -> Self {
        Self { role, ..Self::option(NONE, word.span, word.text) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Option,
    /// A further value of the option before.
    Value,
    /// The name of the option before, where that was written in another case than the table's. It
    /// follows the option's values.
    Name,
    /// A word of the keyword before, as it was written: `-znow`, or `-z` and then `now`.
    Keyword,
    /// Says that the input before was written after `--`.
    AfterDashes,
    /// An option whose source ended before its values.
    Unfinished,
    /// An alias or a cluster that would have added more entries than the limit allows.
    PastLimit,
    /// A word that matches nothing. It is in `value`.
    Unmatched,
    /// A quote without a partner, which is an error.
    UnclosedQuote,
    /// A quote without a partner, in a quoting that allows that.
    OpenQuote,
}

/// Whether a query has asked for an entry. It is atomic so that queries need only `&Options`.
#[derive(Debug, Default)]
pub(crate) struct Claim(AtomicBool);

impl Claim {
    #[inline]
    pub fn make(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_made(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Claim {
    fn clone(&self) -> Self {
        Self(self.is_made().into())
    }
}

/// One use of an option: its entry, with what the table says about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use<'r> {
    /// Its place in [`Record::entries`].
    pub index: usize,
    pub spelling: &'static Spelling,
    /// The option that it yields. For an alias, that is the target.
    pub row: &'static Row,
    pub entry: &'r Entry,
    pub record: &'r Record<'r>,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn uses(&self) -> Uses<'_> {
        Uses { record: self, entries: self.entries.iter() }
    }

    /// An empty walk, for a query that is known to find nothing.
    #[inline]
    pub fn no_uses(&self) -> Uses<'_> {
        Uses { record: self, entries: [].iter() }
    }

    /// The uses from the entry at `index` on.
    #[cfg(feature = "capi")]
    #[inline]
    pub fn uses_from(&self, index: usize) -> Uses<'_> {
        Uses { record: self, entries: self.entries.get(index..).unwrap_or_default().iter() }
    }

    /// The entry at `index`, which must have a spelling.
    #[inline]
    pub fn use_at(&self, index: usize) -> Use<'_> {
        Use::new(self, index, &self.entries[index])
    }

    #[inline]
    pub fn matcher(&self) -> Matcher {
        self.table.matcher(Set::of(self.mode))
    }

    #[inline]
    pub fn descriptor(&self, row: RowIndex) -> Descriptor {
        Descriptor::new(Table(self.table), row.into())
    }

    /// The value that stages get for the setting at `index`.
    pub fn setting(&self, index: usize) -> Value<'static> {
        let given = self.settings.as_deref().and_then(|values| values.get(index));
        given.cloned().unwrap_or_else(|| self.table.settings[index].default.value())
    }

    pub fn into_owned(self) -> Record<'static> {
        let Self { table, mode, accepting, build, trust, texts, entries, settings, memory, joined } =
            self;
        let texts = texts.into_owned();
        Record { table, mode, accepting, build, trust, texts, entries, settings, memory, joined }
    }

    /// The submodes of this record's mode, each with its place in a row's set of modes.
    #[inline]
    pub fn submodes(&self) -> impl Iterator<Item = (usize, &'static Submode)> {
        let own = self
            .table
            .submodes
            .iter()
            .enumerate()
            .filter(|(_, it)| usize::from(it.of) == self.mode);
        own.map(|(index, submode)| (self.table.modes.len() + index, submode))
    }

    /// Whether this mode and build take a use of `spelling`.
    #[inline]
    pub fn admits(&self, spelling: &Spelling) -> bool {
        spelling.accepted_in.meets(self.accepting) && !self.hides(spelling)
    }

    /// Whether `spelling` is internal, and this is no internal build.
    #[inline]
    pub fn hides(&self, spelling: &Spelling) -> bool {
        self.table.row(spelling.owner).info.visibility() == Visibility::Internal
            && self.build == BuildKind::Product
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Uses<'r> {
    pub record: &'r Record<'r>,
    /// A tail of the record's entries, so its length tells the index of the next one.
    pub(super) entries: std::slice::Iter<'r, Entry>,
}

impl<'r> Iterator for Uses<'r> {
    type Item = Use<'r>;

    #[inline]
    fn next(&mut self) -> Option<Use<'r>> {
        let entry = self.entries.find(|entry| entry.role == Role::Option)?;
        let index = self.record.entries.len() - self.entries.len() - 1;
        Some(Use::new(self.record, index, entry))
    }
}

impl<'r> Use<'r> {
    #[inline]
    pub(super) fn new(record: &'r Record<'r>, index: usize, entry: &'r Entry) -> Self {
        let spelling = record.table.spelling(entry.spelling);
        Self { index, spelling, row: record.table.row(spelling.row), entry, record }
    }

    /// The row whose spelling was written. It differs from [`Self::row`] for an alias.
    #[inline]
    pub fn owner(&self) -> &'static Row {
        self.record.table.row(self.spelling.owner)
    }

    /// The entries after this use's own, which start with its further values.
    #[inline]
    pub(super) fn later_entries(&self) -> &'r [Entry] {
        self.record.entries.get(self.index + 1..).unwrap_or_default()
    }

    /// The text as it stands in its source, quotes included.
    pub fn written(&self) -> &'r [u8] {
        self.record.texts.bytes(self.entry.span)
    }

    pub fn location(&self) -> Location {
        self.record.texts.locate(self.entry.span)
    }

    /// The name for messages. An input has none, so its text stands in.
    pub fn name(&self) -> &'r [u8] {
        match self.spelling.name {
            "" => self.written(),
            name => name.as_bytes(),
        }
    }
}
