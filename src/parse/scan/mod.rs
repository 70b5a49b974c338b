//! Matching words with spellings. Nothing is judged here: what is wrong is recorded as such.

mod cluster;
mod opencl;

use std::slice;

use super::Record;
use super::cost::Copies;
use super::record::{Entry, Role};
use crate::common::diagnostic::Diagnostic;
use crate::common::limits;
use crate::common::text::trim_start;
use crate::parse::source::{Expansion, Span, Split, Store, Word, split};
use crate::table::Quoting;
use crate::table::data::{Kind, Row, SpellingIndex, TableData};
use crate::table::kind::{Following, Tail};
use crate::table::names::{Match, Matcher};

/// Adds the words of one source to a record.
pub(super) struct Scanner<'s, 'f> {
    table: &'static TableData,
    matcher: Matcher,
    input: &'s [u8],
    store: &'s mut Store,
    entries: &'s mut Vec<Entry>,
    /// The entries that aliases and clusters have added to this source's words.
    copies: Copies,
    /// `None` while response files are off.
    expansion: Option<&'s mut Expansion<'f>>,
}

/// The words that are left in a source.
trait Rest {
    /// Takes the next word, as a value of `row`.
    fn next_value(&mut self, row: Option<&Row>, store: &mut Store) -> Option<Word>;

    /// Whether a line of a response file ends before the next word.
    fn is_at_line_end(&self) -> bool;
}

/// What is left of words that were split ahead.
struct Listed<'w> {
    words: slice::Iter<'w, Word>,
    /// The number of words before any was taken.
    count: usize,
    /// See [`Split::line_ends`].
    line_ends: &'w [usize],
}

impl Rest for Listed<'_> {
    #[inline]
    fn next_value(&mut self, _: Option<&Row>, _: &mut Store) -> Option<Word> {
        self.words.next().copied()
    }

    fn is_at_line_end(&self) -> bool {
        self.line_ends.binary_search(&(self.count - self.words.len())).is_ok()
    }
}

impl<'s, 'f> Scanner<'s, 'f> {
    #[inline]
    pub fn new(record: &'s mut Record<'_>, expansion: Option<&'s mut Expansion<'f>>) -> Self {
        let (table, matcher) = (record.table, record.matcher());
        let Record { texts, entries, .. } = record;
        let (input, store) = (texts.input.as_encoded_bytes(), &mut texts.store);
        Self { table, matcher, input, store, entries, copies: Copies::default(), expansion }
    }

    /// Scans the caller's input as a command string.
    #[inline]
    pub fn input_string(&mut self, quoting: Quoting) -> Result<(), Diagnostic> {
        self.string(self.input, 0, quoting)
    }

    /// Scans `text`, whose address is `base`.
    #[inline]
    pub fn string(&mut self, text: &[u8], base: usize, quoting: Quoting) -> Result<(), Diagnostic> {
        if quoting == Quoting::OpenCl {
            return self.opencl_string(text, base);
        }
        let words = split(text, base, quoting, self.store);
        self.split_words(words)
    }

    /// Scans the elements of an array.
    #[inline]
    pub fn array(&mut self, words: &[Word]) -> Result<(), Diagnostic> {
        if self.expansion.is_some() {
            return self.split_words(words.to_vec().into());
        }
        self.words(words, &[]);
        Ok(())
    }

    #[inline(never)]
    fn split_words(&mut self, mut split: Split) -> Result<(), Diagnostic> {
        if let Some(expansion) = &mut self.expansion {
            split = expansion.expand(split, self.input, self.store)?;
        }
        self.entries.reserve(split.words.len());
        self.words(&split.words, &split.line_ends);
        for &quote in &split.open_quotes {
            self.entries.push(Entry::note(Role::OpenQuote, Word::plain(quote)));
        }
        Ok(())
    }

    #[inline(never)]
    fn words(&mut self, words: &[Word], line_ends: &[usize]) {
        let mut rest = Listed { words: words.iter(), count: words.len(), line_ends };
        while let Some(&word) = rest.words.next() {
            let found = self.matcher.lookup(self.bytes(word.text));
            self.word(word, found, &mut rest);
        }
    }

    /// Records a word that stands where an option can, and whatever it takes of the `rest`.
    #[inline(always)]
    fn word(&mut self, word: Word, found: Option<Match>, rest: &mut dyn Rest) {
        // A shortcut: `-o x` is recorded here, without the loop over values in `option`.
        if let Some(Match { index, spelling }) = found
            && (spelling.is_plain && spelling.kind == Kind::Separate(1))
            && let Some(value) =
                rest.next_value(self.table.rows.get(usize::from(spelling.row)), self.store)
        {
            let span = self.span_over(word.span, value.span);
            return self.entries.push(Entry::option(index, span, value.text));
        }
        match found {
            Some(found) if found.spelling.is_one_word() => self.entries.push(entry(word, found)),
            _ if self.table.syntax.end_of_options && self.bytes(word.text) == b"--" => {
                self.only_inputs(rest)
            }
            Some(found) => self.option(word, found, rest),
            None if self.table.syntax.clusters => self.cluster(word, rest),
            None => self.unmatched(word),
        }
    }

    /// Records an option, and takes as many of the following words as its kind asks for.
    #[inline(never)]
    fn option(&mut self, word: Word, found: Match, rest: &mut dyn Rest) {
        let (kind, row) = (found.spelling.kind, self.table.row(found.spelling.row));
        let (first, mut entry) = (self.entries.len(), entry(word, found));
        self.entries.push(entry.clone());

        let wanted = match kind.following() {
            Following::Exactly(count) => count.into(),
            Following::All => usize::MAX,
        };
        let stops_at_line_end = kind.takes_rest() && row.ends_with_line;
        let mut taken = 0;
        while taken < wanted
            && !(stops_at_line_end && rest.is_at_line_end())
            && let Some(value) = rest.next_value(Some(row), self.store)
        {
            entry.span = self.span_over(entry.span, value.span);
            // The first value goes in the option's own entry if there is room, so `-D X` needs one.
            match taken == 0 && kind.tail() == Tail::Nothing && !kind.takes_rest() {
                true => entry.value = value.text,
                false => self.entries.push(Entry::note(Role::Value, value)),
            }
            taken += 1;
        }
        if taken < wanted && !kind.takes_rest() {
            entry.role = Role::Unfinished;
        } else if !found.spelling.is_plain {
            self.refine(&mut entry, word, found);
        }
        self.entries[first] = entry;
    }

    /// The span of `option` extended over `value`. A span cannot cross sources, so it stays as it is
    /// if the value is in another response file.
    #[inline(always)]
    fn span_over(&self, option: Span, value: Span) -> Span {
        match self.store.same_source(option, value) {
            true => Span { end: option.end.max(value.end), ..option },
            false => option,
        }
    }

    /// Finishes the entry of a spelling that is not plain: trims its value, adds an alias's values,
    /// resolves a keyword, and notes a name that was written in another case.
    #[inline(never)]
    fn refine(&mut self, entry: &mut Entry, word: Word, found: Match) {
        let (spelling, row) = (found.spelling, self.table.row(found.spelling.row));
        let untrimmed = entry.value;
        if row.trim {
            let value = self.bytes(entry.value);
            entry.value = entry.value.skip(value.len() - trim_start(value).len());
        }
        if spelling.kind.value_count() == Some(0) {
            for value in self.table.row(spelling.owner).alias.map_or(&[][..], |alias| alias.with) {
                if self.copies.add(limits::copies(value.len())).is_err() {
                    entry.role = Role::PastLimit;
                    return;
                }
                let text = self.store.add(|bytes| bytes.extend(value.as_bytes()));
                self.entries.push(Entry::note(Role::Value, Word { text, ..word }));
            }
        }
        if row.keywords.is_some() && self.turn_into_keyword(entry, found) {
            let separate = (!spelling.kind.is_joined()).then_some(Word { text: untrimmed, ..word });
            let words = [word].into_iter().chain(separate);
            self.entries.extend(words.map(|word| Entry::note(Role::Keyword, word)));
            return;
        }
        let name = Span { end: word.text.start + spelling.name.len() as u32, ..word.text };
        if self.bytes(name) != spelling.name.as_bytes() {
            self.entries.push(Entry::note(Role::Name, Word { text: name, ..word }));
        }
    }

    /// Makes `-z` with the value `now` a use of `-z now`, if the table has such a keyword.
    fn turn_into_keyword(&self, entry: &mut Entry, found: Match) -> bool {
        let lead = self.table.usual_name(found.spelling.row).as_bytes();
        let value = self.bytes(entry.value);
        let text = [lead, b" ", &value[..value.len().min(limits::NAME_BYTES)]].concat();
        let keyword = self.matcher.lookup_keyword(&text, self.matcher.modes);
        let keyword = keyword.filter(|it| it.spelling.name.len() > lead.len() + 1);
        if let Some(keyword) = keyword {
            entry.spelling = keyword.index;
            entry.value = entry.value.skip(keyword.spelling.name.len() - lead.len() - 1);
        }
        keyword.is_some()
    }

    /// After `--`, every word is an input.
    #[inline(never)]
    fn only_inputs(&mut self, rest: &mut dyn Rest) {
        let spelling = self.table.input.or(self.table.unknown);
        let row = spelling.map(|index| self.table.row(self.table.spelling(index).row));
        while let Some(word) = rest.next_value(row, self.store) {
            self.whole(word, spelling);
            self.entries.extend(spelling.map(|_| Entry::note(Role::AfterDashes, word)));
        }
    }

    #[inline(never)]
    fn unmatched(&mut self, word: Word) {
        if !(word.text.is_empty() && self.table.syntax.drop_empty) {
            self.whole(word, self.table.catch_all(self.bytes(word.text)));
        }
    }

    /// Records a word that is all value, for the `spelling` that takes such words.
    #[inline]
    fn whole(&mut self, word: Word, spelling: Option<SpellingIndex>) {
        self.entries.push(match spelling {
            Some(spelling) => Entry::option(spelling, word.span, word.text),
            None => Entry::note(Role::Unmatched, word),
        });
    }

    #[inline]
    fn bytes(&self, span: Span) -> &[u8] {
        self.store.get(self.input, span)
    }
}

/// The entry for an option, before any separate value is added.
#[inline]
fn entry(word: Word, found: Match) -> Entry {
    Entry::option(found.index, word.span, word.text.skip(found.spelling.name.len()))
}
