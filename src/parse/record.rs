//! The ordered list of what was written.

use std::ffi::OsStr;
use std::sync::OnceLock;

use clap_lex::OsStrExt;

use crate::diagnostic::Location;
use crate::source::{Backslash, Span, Texts};
use crate::table::Visibility;
use crate::table::data::{BuildKind, Kind, Row, Set, Spelling, SpellingIndex, Submode, TableData};
use crate::value::Scalar;

#[derive(Clone, Debug)]
pub(crate) struct Record<'a> {
    pub table: &'static TableData,
    pub mode: usize,
    pub build: BuildKind,
    pub trust: Trust,
    pub texts: Texts<'a>,
    pub entries: Vec<Entry>,
    /// See [`Record::name_and_value`].
    pub joined: OnceLock<Box<[u8]>>,
}

/// Whether the caller's input may use privileged options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    Full,
    None,
}

/// One option with its first value. This is all that a `-D` costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub role: Role,
    pub spelling: SpellingIndex,
    /// Where it was written, with all its values.
    pub span: Span,
    pub value: Span,
}

impl Entry {
    #[inline]
    pub fn option(spelling: SpellingIndex, span: Span, value: Span) -> Self {
        Self { role: Role::Option, spelling, span, value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Option,
    /// A further value of the option before.
    Value,
    /// An option whose source ended before its values.
    Unfinished,
    /// A word that matches nothing. It is in `value`.
    Unmatched,
    /// A quote without a partner, which is an error.
    UnclosedQuote,
    /// A quote without a partner, in a quoting that allows that.
    OpenQuote,
}

/// One use of an option.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use<'r> {
    /// Its place in [`Record::entries`].
    pub index: usize,
    pub spelling: &'static Spelling,
    pub row: &'static Row,
    pub entry: &'r Entry,
    pub record: &'r Record<'r>,
}

impl Record<'_> {
    #[inline]
    pub fn uses(&self) -> Uses<'_> {
        Uses { record: self, entries: self.entries.iter() }
    }

    /// The entry at `index`, which must have a spelling.
    #[inline]
    pub fn use_at(&self, index: usize) -> Use<'_> {
        Use::new(self, index, &self.entries[index])
    }

    pub fn into_owned(self) -> Record<'static> {
        let Self { table, mode, build, trust, texts, entries, joined } = self;
        Record { table, mode, build, trust, texts: texts.into_owned(), entries, joined }
    }

    /// The submodes of this record's mode, each with its place in a row's set of modes.
    pub fn submodes(&self) -> impl Iterator<Item = (usize, &'static Submode)> {
        let numbered = (self.table.modes.len()..).zip(self.table.submodes);
        numbered.filter(|(_, submode)| usize::from(submode.of) == self.mode)
    }

    /// Which options this record may hold.
    #[inline]
    pub fn admission(&self) -> Admission {
        let is_on = |submode: &Submode| {
            let last = self.uses().filter(|used| used.spelling.row == submode.when).last();
            last.is_some_and(|used| !used.spelling.negated)
        };
        let submode = self.submodes().find(|(_, submode)| is_on(submode));
        let mode = submode.map_or(self.mode, |(index, _)| index);
        Admission { mode: Set::of(mode), build: self.build }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Admission {
    /// The mode, or the submode that an option has turned it into.
    pub mode: Set,
    build: BuildKind,
}

impl Admission {
    #[inline]
    pub fn admits(self, row: &Row) -> bool {
        row.modes.meets(self.mode) && !self.hides(row)
    }

    #[inline]
    pub fn hides(self, row: &Row) -> bool {
        row.info.visibility() == Visibility::Internal && self.build == BuildKind::Product
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Uses<'r> {
    pub record: &'r Record<'r>,
    entries: std::slice::Iter<'r, Entry>,
}

impl<'r> Uses<'r> {
    /// Takes the next use if it has this spelling and a value, and `read` makes something of it.
    #[inline(always)]
    pub fn next_if_spelled<T>(
        &mut self,
        spelling: SpellingIndex,
        read: impl FnOnce(&Entry) -> Option<T>,
    ) -> Option<T> {
        let (entry, rest) = self.entries.as_slice().split_first()?;
        if (entry.role, entry.spelling) != (Role::Option, spelling) || entry.value.is_empty() {
            return None;
        }
        read(entry).inspect(|_| self.entries = rest.iter())
    }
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

    /// Whether it is a flag, or has an empty value.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.entry.value.is_empty() && !matches!(self.spelling.kind, Kind::Rest | Kind::Whole)
    }

    /// The first value. A comma list counts as one.
    #[inline]
    pub fn first_value(&self) -> &'r OsStr {
        self.record.texts.get(self.entry.value)
    }

    /// Where the values are. A comma list counts as one.
    pub fn value_spans(&self) -> impl Iterator<Item = Span> + use<'r> {
        let has_own = !matches!(self.spelling.kind, Kind::Flag | Kind::Rest);
        let later = self.record.entries[self.index + 1..].iter();
        let further = later.take_while(|entry| entry.role == Role::Value);
        has_own.then_some(self.entry).into_iter().chain(further).map(|entry| entry.value)
    }

    /// The values, with a comma list split into its items. Empty items are left out.
    pub fn values(&self) -> impl Iterator<Item = &'r OsStr> + use<'r> {
        let texts = &self.record.texts;
        let is_list = self.spelling.kind == Kind::CommaList;
        let items = is_list.then(|| self.first_value().split(",")).into_iter().flatten();
        let is_whole = !is_list && (!self.is_bare() || self.spelling.kind.is_plural());
        let whole = is_whole.then(|| self.value_spans()).into_iter().flatten();
        items.filter(|item| !item.is_empty()).chain(whole.map(|span| texts.get(span)))
    }

    /// The text as it stands in its source, quotes included.
    pub fn written(&self) -> &'r [u8] {
        self.record.texts.bytes(self.entry.span)
    }

    pub fn location(&self) -> Location {
        self.record.texts.locate(self.entry.span)
    }

    /// How a message names it.
    pub fn name(&self) -> &'r [u8] {
        match self.spelling.name {
            "" => self.written(),
            name => name.as_bytes(),
        }
    }
}

impl Row {
    /// How an OpenCL command string reads backslashes in this option's value.
    pub(crate) fn backslash(&self) -> Backslash {
        if matches!(self.scalar, Scalar::Path) { Backslash::Ordinary } else { Backslash::Escapes }
    }
}
