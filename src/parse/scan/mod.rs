//! Matching words with spellings. Nothing is judged here: what is wrong is recorded as such.

mod opencl;

use super::record::{Entry, Role};
use crate::diagnostic::Diagnostic;
use crate::source::{Expansion, Span, Split, Store, Word, split};
use crate::table::Quoting;
use crate::table::data::{Kind, Row, SpellingIndex, TableData};
use crate::table::names::{Match, NONE};
use crate::text::trim_start;

pub(super) struct Scanner<'s> {
    pub table: &'static TableData,
    pub input: &'s [u8],
    pub store: &'s mut Store,
    pub entries: &'s mut Vec<Entry>,
    /// Present if response files are on.
    pub expansion: Option<Box<Expansion>>,
}

/// The words that are left in a source.
trait Values {
    fn next_value(&mut self, row: &Row, store: &mut Store) -> Option<Word>;
}

impl Values for std::vec::IntoIter<Word> {
    fn next_value(&mut self, _: &Row, _: &mut Store) -> Option<Word> {
        self.next()
    }
}

impl Scanner<'_> {
    /// Scans `text`, whose address is `base`.
    #[inline]
    pub fn string(&mut self, text: &[u8], base: usize, quoting: Quoting) -> Result<(), Diagnostic> {
        if quoting == Quoting::OpenCl {
            return self.opencl_string(text, base);
        }
        let words = split(text, base, quoting, self.store);
        self.words(words)
    }

    #[inline(never)]
    pub fn words(&mut self, mut split: Split) -> Result<(), Diagnostic> {
        if let Some(expansion) = &mut self.expansion {
            split = expansion.expand(split, self.input, self.store)?;
        }
        self.entries.reserve(split.words.len());
        let mut words = split.words.into_iter();
        while let Some(word) = words.next() {
            match self.table.names.lookup(self.bytes(word.text)) {
                Some(found) => self.option(word, found, &mut words),
                None => self.unmatched(word),
            }
        }
        for quote in split.open_quotes {
            self.note(Role::OpenQuote, Word::plain(quote));
        }
        Ok(())
    }

    #[inline(never)]
    fn option(&mut self, word: Word, found: Match, values: &mut impl Values) {
        let (spelling, mut entry) = (self.table.spelling(found.spelling), entry(word, found));
        let (row, kind) = (self.table.row(spelling.row), spelling.kind);
        let wanted = match kind {
            Kind::Flag | Kind::Joined | Kind::CommaList | Kind::Whole => 0,
            Kind::Separate(count) | Kind::JoinedAndSeparate(count) => count.into(),
            Kind::Rest => usize::MAX,
        };
        let first = self.entries.len();
        self.entries.push(entry);

        let mut taken = 0;
        while taken < wanted
            && let Some(word) = values.next_value(row, self.store)
        {
            // The span takes in the values, unless a response file lies between.
            if self.store.same_source(entry.span, word.span) {
                entry.span.end = word.span.end;
            }
            match (kind, taken) {
                (Kind::Separate(_), 0) => entry.value = word.text,
                _ => self.note(Role::Value, word),
            }
            taken += 1;
        }
        if taken < wanted && kind != Kind::Rest {
            entry.role = Role::Unfinished;
        }
        if row.trim {
            let value = self.bytes(entry.value);
            entry.value = entry.value.skip(value.len() - trim_start(value).len());
        }
        self.entries[first] = entry;
    }

    #[inline(never)]
    fn unmatched(&mut self, word: Word) {
        if word.text.is_empty() && self.table.drop_empty {
            return;
        }
        match catch_all(self.table, self.bytes(word.text)) {
            Some(spelling) => self.entries.push(Entry::option(spelling, word.span, word.text)),
            None => self.note(Role::Unmatched, word),
        }
    }

    /// Whether the option that turns off the environment has been met.
    pub fn ignores_environment(&self) -> bool {
        let options = self.entries.iter().filter(|entry| entry.role == Role::Option);
        let mut spellings = options.map(|entry| self.table.spelling(entry.spelling));
        let last = spellings.rfind(|spelling| Some(spelling.row) == self.table.ignore_environment);
        last.is_some_and(|spelling| !spelling.negated)
    }

    fn note(&mut self, role: Role, word: Word) {
        self.entries.push(Entry { role, spelling: NONE, span: word.span, value: word.text });
    }

    #[inline]
    fn bytes(&self, span: Span) -> &[u8] {
        self.store.get(self.input, span)
    }
}

/// The entry for an option, before any separate value is added.
#[inline]
fn entry(word: Word, found: Match) -> Entry {
    Entry::option(found.spelling, word.span, word.text.skip(found.name_len))
}

/// Whether a word that matches no name was meant as an option. A lone `-` is standard input, and a
/// word that starts with `/` may well be a path.
pub(super) fn looks_like_option(word: &[u8]) -> bool {
    matches!(word, [b'-', _, ..])
}

/// The spelling that takes a word which matches no name.
fn catch_all(table: &TableData, word: &[u8]) -> Option<SpellingIndex> {
    table.input.filter(|_| !looks_like_option(word)).or(table.unknown)
}
