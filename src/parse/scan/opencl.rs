//! Scanning an OpenCL command string, whose words are matched as they are read.

use super::{Rest, Scanner, entry};
use crate::common::diagnostic::Diagnostic;
use crate::common::text::{is_blank, trim_start};
use crate::parse::record::{Entry, Role};
use crate::parse::shortcut::scan_run;
use crate::parse::source::opencl::unquote;
use crate::parse::source::plain::{plain_len, plain_word};
use crate::parse::source::{QuoteRules, Span, Store, Word, count_words};
use crate::table::data::{Row, TableData};
use crate::table::names::Match;

impl Scanner<'_, '_> {
    pub(super) fn opencl_string(&mut self, text: &[u8], base: usize) -> Result<(), Diagnostic> {
        let (mut rest, end) = (text, base + text.len());
        while let [first, after_first @ ..] = rest {
            if is_blank(*first) {
                rest = after_first;
                continue;
            }
            if self.entries.len() == self.entries.capacity() {
                self.make_room(rest);
            }
            if let Some((word, after)) = plain_word(rest)
                && let Some(found) = self.matcher.lookup(word)
            {
                let (start, before) = (end - rest.len(), self.entries.len());
                if found.spelling.is_one_word() {
                    self.entries
                        .push(entry(Word::plain(Span::new(start, start + word.len())), found));
                    rest = after;
                }
                rest = scan_run(&self.matcher, found, rest, end, self.entries);
                if self.entries.len() > before {
                    continue;
                }
            }
            rest = self.opencl_word(Cursor { table: self.table, rest, end, open_quote: None })?;
        }
        Ok(())
    }

    /// Takes a word that has quotes, that matches no name, or whose option needs more than that word.
    /// Gives the text after all that it took.
    #[inline(never)]
    fn opencl_word<'t>(&mut self, mut cursor: Cursor<'t>) -> Result<&'t [u8], Diagnostic> {
        let (word, found) = match cursor.plain_word() {
            Some((word, bytes)) => (word, self.matcher.lookup(bytes)),
            None => self.quoted_word(&mut cursor),
        };
        match self.expansion.is_some() && self.bytes(word.text).starts_with(b"@") {
            true => self.split_words(vec![word].into())?,
            false => self.word(word, found, &mut cursor),
        }
        if let Some(quote) = cursor.open_quote {
            self.entries.push(Entry::note(Role::UnclosedQuote, Word::plain(quote)));
        }
        Ok(cursor.rest)
    }

    /// Makes room for an entry for each word that is left. Doubling the vector instead could take
    /// twice the memory that a long input needs.
    #[cold]
    fn make_room(&mut self, rest: &[u8]) {
        self.entries.reserve_exact(count_words(rest));
    }

    /// Reads a word that has quotes. A backslash before a quote is an escape, except in a path, so
    /// the option is matched first, by the text before the quotes.
    #[inline(never)]
    fn quoted_word(&mut self, cursor: &mut Cursor<'_>) -> (Word, Option<Match>) {
        let table = self.table;
        let opens_with_quote = cursor.rest.starts_with(b"\"");
        let from_name = &cursor.rest[opens_with_quote.into()..];
        let head = &from_name[..plain_len(from_name)];
        let joined = self.matcher.lookup_joined(head);
        let spelling = joined.map(|found| found.index).or_else(|| table.catch_all(head));
        let row = spelling.map(|spelling| table.row(table.spelling(spelling).row));

        let joined = joined.filter(|_| !opens_with_quote);
        let value_start = joined.map_or(0, |found| found.spelling.name.len());
        let word = cursor.quoted_word(value_start, row, self.store);
        // Where `-I""` has an empty value, it must not take the next word as `-I` would.
        let empty = joined.filter(|_| value_start == word.text.range().len());
        // In `-I"=dir"` the quote shows where the value starts, though `-I=dir` matches nothing.
        (word, empty.or_else(|| self.matcher.lookup(self.bytes(word.text))).or(joined))
    }
}

/// A position in an OpenCL command string.
struct Cursor<'t> {
    table: &'static TableData,
    rest: &'t [u8],
    /// The address of the string's end.
    end: usize,
    open_quote: Option<Span>,
}

impl<'t> Cursor<'t> {
    /// The span of the next `len` bytes.
    fn span(&self, len: usize) -> Span {
        let start = self.end - self.rest.len();
        Span::new(start, start + len)
    }

    /// Skips blanks, and gives the text from the next word on.
    #[inline]
    fn next_word(&mut self) -> Option<&'t [u8]> {
        self.rest = trim_start(self.rest);
        Some(self.rest).filter(|rest| !rest.is_empty())
    }

    /// Takes the next word if it has no quote.
    #[inline(always)]
    fn plain_word(&mut self) -> Option<(Word, &'t [u8])> {
        let (bytes, rest) = plain_word(self.rest)?;
        let word = Word::plain(self.span(bytes.len()));
        self.rest = rest;
        Some((word, bytes))
    }

    fn quoted_word(&mut self, value_start: usize, row: Option<&Row>, store: &mut Store) -> Word {
        let rules = QuoteRules::of(self.table, row);
        let mut span = Span::default();
        let text = store.add(|out| {
            // Room for every quoted word that can still come.
            out.reserve(self.rest.len());
            let word = unquote(self.rest, value_start, rules, out);
            span = self.span(word.len);
            self.open_quote = word.open_quote.map(|at| span.skip(at));
            self.rest = &self.rest[word.len..];
        });
        Word { span, text }
    }
}

impl Rest for Cursor<'_> {
    fn is_at_line_end(&self) -> bool {
        false
    }

    fn next_value(&mut self, row: Option<&Row>, store: &mut Store) -> Option<Word> {
        self.next_word()?;
        let plain = self.plain_word().map(|(word, _)| word);
        Some(plain.unwrap_or_else(|| self.quoted_word(0, row, store)))
    }
}
