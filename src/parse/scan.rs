//! Matching words with spellings. Nothing is judged here: what is wrong is recorded as such.

use super::record::{Entry, Role};
use crate::diagnostic::Diagnostic;
use crate::source::opencl::{plain_end, unquote};
use crate::source::{Backslash, Expansion, Span, Split, Store, Word, split};
use crate::table::Quoting;
use crate::table::data::{Kind, Row, TableData};
use crate::table::names::{Match, NONE};
use crate::text::{is_blank, trim_start};

pub(super) struct Scanner<'s> {
    pub table: &'static TableData,
    pub input: &'s [u8],
    pub store: &'s mut Store,
    pub entries: &'s mut Vec<Entry>,
    /// Present if response files are on.
    pub expansion: Option<Expansion>,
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
    fn opencl_string(&mut self, text: &[u8], base: usize) -> Result<(), Diagnostic> {
        let mut cursor = Cursor { text, base, at: 0, open_quote: None };
        while let Some(start) = cursor.word_start() {
            if self.entries.len() == self.entries.capacity() {
                self.make_room(&text[start..]);
            }
            let (word, found) = match cursor.plain_word(start) {
                Some((word, bytes)) => (word, self.table.names.lookup(bytes)),
                None => self.quoted_option(&mut cursor, start),
            };
            match found {
                Some(found) => self.option(word, found, &mut cursor),
                // This is the way to expand it, should it name a response file.
                None if self.expansion.is_some() => {
                    self.words(Split { words: vec![word], open_quotes: Vec::new() })?;
                }
                None => self.unmatched(word),
            }
        }
        if let Some(quote) = cursor.open_quote {
            self.note(Role::UnclosedQuote, Word::plain(quote));
        }
        Ok(())
    }

    /// Growing once, by the number of words, keeps memory in proportion to the input.
    #[cold]
    fn make_room(&mut self, rest: &[u8]) {
        let word_ends = rest.windows(2).filter(|pair| !is_blank(pair[0]) && is_blank(pair[1]));
        self.entries.reserve_exact(word_ends.count() + 1);
    }

    /// The text before the quotes tells whether the value is a path, and so how to read the rest.
    #[inline(never)]
    fn quoted_option(&mut self, cursor: &mut Cursor<'_>, start: usize) -> (Word, Option<Match>) {
        let table = self.table;
        let opens_with_quote = cursor.text[start] == b'"';
        let name_start = start + usize::from(opens_with_quote);
        let head = &cursor.text[name_start..plain_end(cursor.text, name_start)];
        let joined = table.names.lookup_joined(head);
        let spelling = joined.map(|found| found.spelling).or_else(|| catch_all(table, head));
        let row = spelling.map(|spelling| table.row(table.spelling(spelling).row));

        let joined = joined.filter(|_| !opens_with_quote);
        let value_start = joined.map_or(0, |found| found.name_len);
        let backslash = row.map_or(Backslash::Escapes, Row::backslash);
        let word = cursor.quoted_word(start, value_start, backslash, self.store);
        // `-I""` has an empty value; it must not take the next word as `-I` would.
        let empty = joined.filter(|found| found.name_len == word.text.range().len());
        (word, empty.or_else(|| table.names.lookup(self.bytes(word.text))))
    }

    #[inline(always)]
    fn option(&mut self, word: Word, found: Match, values: &mut impl Values) {
        let spelling = self.table.spelling(found.spelling);
        let row = self.table.row(spelling.row);
        let value = word.text.skip(found.name_len);
        let mut entry =
            Entry { role: Role::Option, spelling: found.spelling, span: word.span, value };
        match spelling.kind {
            Kind::Flag | Kind::Joined | Kind::CommaList | Kind::Whole => {}
            Kind::Separate(1) => match values.next_value(row, self.store) {
                Some(value) => {
                    entry.value = value.text;
                    entry.span = self.cover(entry.span, value.span);
                }
                None => entry.role = Role::Unfinished,
            },
            kind => return self.option_with_several_values(entry, kind, row, values),
        }
        if row.trim {
            entry.value = self.trimmed(entry.value);
        }
        self.entries.push(entry);
    }

    #[inline(never)]
    fn option_with_several_values(
        &mut self,
        mut entry: Entry,
        kind: Kind,
        row: &Row,
        values: &mut impl Values,
    ) {
        let wanted = match kind {
            Kind::Separate(count) | Kind::JoinedAndSeparate(count) => count.into(),
            _ => usize::MAX,
        };
        let first = self.entries.len();
        self.entries.push(entry);
        let mut taken = 0;
        while taken < wanted
            && let Some(word) = values.next_value(row, self.store)
        {
            entry.span = self.cover(entry.span, word.span);
            match (kind, taken) {
                (Kind::Separate(_), 0) => entry.value = word.text,
                _ => self.note(Role::Value, word),
            }
            taken += 1;
        }
        if taken < wanted && kind != Kind::Rest {
            entry.role = Role::Unfinished;
        }
        self.entries[first] = entry;
    }

    #[inline(never)]
    fn unmatched(&mut self, word: Word) {
        if word.text.is_empty() && self.table.drop_empty {
            return;
        }
        match catch_all(self.table, self.bytes(word.text)) {
            Some(spelling) => {
                self.entries.push(Entry {
                    role: Role::Option,
                    spelling,
                    span: word.span,
                    value: word.text,
                });
            }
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

    /// An option's span takes in its value, unless a response file lies between them.
    #[inline]
    fn cover(&self, option: Span, value: Span) -> Span {
        let end = if self.store.same_source(option, value) { value.end } else { option.end };
        Span { end, ..option }
    }

    #[inline(never)]
    fn trimmed(&self, value: Span) -> Span {
        let bytes = self.bytes(value);
        value.skip(bytes.len() - trim_start(bytes).len())
    }
}

/// Whether a word that matches no name was meant as an option. A lone `-` is standard input, and a
/// word that starts with `/` may well be a path.
pub(super) fn looks_like_option(word: &[u8]) -> bool {
    matches!(word, [b'-', _, ..])
}

/// The spelling that takes a word which matches no name.
fn catch_all(table: &TableData, word: &[u8]) -> Option<u16> {
    table.input.filter(|_| !looks_like_option(word)).or(table.unknown)
}

/// A position in an OpenCL command string.
struct Cursor<'t> {
    text: &'t [u8],
    base: usize,
    at: usize,
    open_quote: Option<Span>,
}

impl<'t> Cursor<'t> {
    #[inline(always)]
    fn word_start(&mut self) -> Option<usize> {
        while is_blank(*self.text.get(self.at)?) {
            self.at += 1;
        }
        Some(self.at)
    }

    /// Takes the word at `start` if it has no quote.
    #[inline(always)]
    fn plain_word(&mut self, start: usize) -> Option<(Word, &'t [u8])> {
        let end = plain_end(self.text, start);
        if self.text.get(end) == Some(&b'"') {
            return None;
        }
        self.at = end + 1;
        Some((Word::plain(Span::new(self.base + start, self.base + end)), &self.text[start..end]))
    }

    #[inline(never)]
    fn quoted_word(
        &mut self,
        start: usize,
        value_start: usize,
        backslash: Backslash,
        store: &mut Store,
    ) -> Word {
        let mut open_quote = None;
        let text = store.add(|out| {
            // Room for every quoted word that can still come.
            out.reserve(self.text.len() - start);
            let word = unquote(&self.text[start..], value_start, backslash, out);
            (self.at, open_quote) = (start + word.len, word.open_quote);
        });
        let span = Span::new(self.base + start, self.base + self.at);
        self.open_quote = open_quote.map(|at| span.skip(at));
        Word { span, text }
    }
}

impl Values for Cursor<'_> {
    #[inline(always)]
    fn next_value(&mut self, row: &Row, store: &mut Store) -> Option<Word> {
        let start = self.word_start()?;
        Some(match self.plain_word(start) {
            Some((word, _)) => word,
            None => self.quoted_word(start, 0, row.backslash(), store),
        })
    }
}
