//! Scanning an OpenCL command string, whose words are matched as they are read.

use super::{Scanner, Values, catch_all, entry};
use crate::diagnostic::Diagnostic;
use crate::parse::record::{Entry, Role};
use crate::source::opencl::unquote;
use crate::source::plain::{plain_len, plain_word};
use crate::source::{Backslash, Span, Split, Store, Word};
use crate::table::data::{Kind, Row, SpellingIndex};
use crate::table::names::Match;
use crate::text::{is_blank, trim_start};

impl Scanner<'_> {
    pub(super) fn opencl_string(&mut self, text: &[u8], base: usize) -> Result<(), Diagnostic> {
        let mut cursor = Cursor { rest: text, end: base + text.len(), open_quote: None };
        while let Some(from_word) = cursor.next_word() {
            if self.entries.len() == self.entries.capacity() {
                self.make_room(from_word);
            }
            if self.run(&mut cursor) {
                continue;
            }
            let Some((word, bytes)) = cursor.plain_word() else {
                let (word, found) = self.quoted_word(&mut cursor);
                self.opencl_word(word, found, &mut cursor)?;
                continue;
            };
            let Some(found) = self.table.names.lookup(bytes) else {
                self.opencl_word(word, None, &mut cursor)?;
                continue;
            };
            match self.table.spelling(found.spelling).kind {
                // The word is the whole option, and has no blanks to trim.
                Kind::Flag | Kind::Joined => self.entries.push(entry(word, found)),
                _ => self.option(word, found, &mut cursor),
            }
        }
        if let Some(quote) = cursor.open_quote {
            self.note(Role::UnclosedQuote, Word::plain(quote));
        }
        Ok(())
    }

    /// Real strings are mostly runs of `-DX` or of `-D X`. This takes one, if the cursor is at it.
    #[inline(always)]
    fn run(&mut self, cursor: &mut Cursor<'_>) -> bool {
        let Some(&[prefix, letter, next]) = cursor.rest.first_chunk() else { return false };
        let Some((exact, joined)) = self.table.names.sole_letter(prefix, letter) else {
            return false;
        };
        let spelling = if next == b' ' { exact } else { joined };
        let before = self.entries.len();
        match self.table.spellings.get(usize::from(spelling)).map(|spelling| spelling.kind) {
            Some(Kind::Separate(1)) => cursor.run([prefix, letter, b' '], spelling, self.entries),
            Some(Kind::Joined) => cursor.run([prefix, letter], spelling, self.entries),
            _ => {}
        }
        self.entries.len() > before
    }

    #[inline(never)]
    fn opencl_word(
        &mut self,
        word: Word,
        found: Option<Match>,
        cursor: &mut Cursor<'_>,
    ) -> Result<(), Diagnostic> {
        match found {
            Some(found) => self.option(word, found, cursor),
            // This is the way to expand it, should it name a response file.
            None if self.expansion.is_some() => {
                self.words(Split { words: vec![word], open_quotes: Vec::new() })?
            }
            None => self.unmatched(word),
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
    fn quoted_word(&mut self, cursor: &mut Cursor<'_>) -> (Word, Option<Match>) {
        let table = self.table;
        let opens_with_quote = cursor.rest.starts_with(b"\"");
        let from_name = &cursor.rest[opens_with_quote.into()..];
        let head = &from_name[..plain_len(from_name)];
        let joined = table.names.lookup_joined(head);
        let spelling = joined.map(|found| found.spelling).or_else(|| catch_all(table, head));
        let row = spelling.map(|spelling| table.row(table.spelling(spelling).row));

        let joined = joined.filter(|_| !opens_with_quote);
        let value_start = joined.map_or(0, |found| found.name_len);
        let backslash = row.map_or(Backslash::Escapes, Row::backslash);
        let word = cursor.quoted_word(value_start, backslash, self.store);
        // `-I""` has an empty value; it must not take the next word as `-I` would.
        let empty = joined.filter(|found| found.name_len == word.text.range().len());
        (word, empty.or_else(|| table.names.lookup(self.bytes(word.text))))
    }
}

/// A position in an OpenCL command string.
struct Cursor<'t> {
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
        self.rest = trim_start(self.rest.strip_prefix(b" ").unwrap_or(self.rest));
        Some(self.rest).filter(|rest| !rest.is_empty())
    }

    /// Takes the next word if it has no quote.
    #[inline(always)]
    fn plain_word(&mut self) -> Option<(Word, &'t [u8])> {
        let (bytes, rest) = self.rest.split_at_checked(plain_word(self.rest)?)?;
        let word = Word::plain(self.span(bytes.len()));
        self.rest = rest;
        Some((word, bytes))
    }

    /// Takes options for as long as each is `lead` and then a plain value.
    #[inline(never)]
    fn run<const LEN: usize>(
        &mut self,
        lead: [u8; LEN],
        spelling: SpellingIndex,
        entries: &mut Vec<Entry>,
    ) {
        let (mut rest, end) = (self.rest, self.end);
        while let Some((start, from_value @ [first, ..])) = rest.split_first_chunk()
            && *start == lead
            && *first != b'='
            && let Some(len @ 1..) = plain_word(from_value)
            && entries.len() != entries.capacity()
        {
            let start = end - from_value.len();
            let (span, value) =
                (Span::new(start - LEN, start + len), Span::new(start, start + len));
            entries.push(Entry::option(spelling, span, value));
            rest = from_value.get(len + 1..).unwrap_or_default();
        }
        self.rest = rest;
    }

    fn quoted_word(&mut self, value_start: usize, backslash: Backslash, store: &mut Store) -> Word {
        let mut span = Span::default();
        let text = store.add(|out| {
            // Room for every quoted word that can still come.
            out.reserve(self.rest.len());
            let word = unquote(self.rest, value_start, backslash, out);
            span = self.span(word.len);
            self.open_quote = word.open_quote.map(|at| span.skip(at));
            self.rest = &self.rest[word.len..];
        });
        Word { span, text }
    }
}

impl Values for Cursor<'_> {
    fn next_value(&mut self, row: &Row, store: &mut Store) -> Option<Word> {
        self.next_word()?;
        let plain = self.plain_word().map(|(word, _)| word);
        Some(plain.unwrap_or_else(|| self.quoted_word(0, row.backslash(), store)))
    }
}
