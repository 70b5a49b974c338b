//! What a refused word was meant to be.
//!
//! Every guess is tried against the table, so a suggestion is never one that would be refused too.

use std::borrow::Cow;
use std::ffi::OsStr;

use super::decode::decode_values;
use super::record::{Admission, Entry};
use super::{Record, Use};
use crate::diagnostic::similar::{Nearness, Typed};
use crate::source::quote;
use crate::table::Status;
use crate::table::data::{Kind, Spelling};
use crate::text::quoted;
use crate::value::{Scalar, Value};

/// Longer words get no suggestion: it would have to repeat them.
const LONGEST_WORD: usize = 1024;

/// How many of the nearest names are tried.
const GUESSES: usize = 8;

/// The ASCII dash, space or quote that `c` passes for.
pub(super) fn look_alike(c: char) -> Option<char> {
    match c {
        '\u{ad}'
        | '\u{2010}'..='\u{2015}'
        | '\u{2043}'
        | '\u{2212}'
        | '\u{fe58}'
        | '\u{fe63}'
        | '\u{ff0d}' => Some('-'),
        '\u{2018}'..='\u{201b}' | '\u{2032}' | '\u{b4}' | '\u{ff07}' => Some('\''),
        '\u{201c}'..='\u{201f}' | '\u{2033}' | '\u{ab}' | '\u{bb}' | '\u{ff02}' => Some('"'),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some(' '),
        _ => (c.is_whitespace() && !c.is_ascii()).then_some(' '),
    }
}

#[derive(Default)]
pub(super) struct Correction {
    /// The whole corrected word.
    pub word: Option<String>,
    /// The option that was meant, where no valid word can be made of it.
    pub advice: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Corrector<'r> {
    pub record: &'r Record<'r>,
    pub admission: Admission,
}

/// A spelling that a word may have been meant as, and the value that it would then have.
struct Guess<'w> {
    nearness: Nearness,
    spelling: &'static Spelling,
    value: Option<&'w str>,
}

impl Corrector<'_> {
    pub fn correct_word(self, entry: &Entry) -> Option<Correction> {
        let word = self
            .record
            .texts
            .get(entry.value)
            .to_str()
            .filter(|word| word.len() <= LONGEST_WORD)?;
        let word: String = word
            .chars()
            .map(|c| look_alike(c).filter(|&ascii| ascii != '\'').unwrap_or(c))
            .collect();
        let word = word.trim_matches([' ', '"']);
        let found = |word| Some(Correction { word: Some(word), advice: None });

        let words: Vec<_> = word.split(' ').collect();
        if let Some(word) = self.offer(entry, &words).or_else(|| self.offer(entry, &[word])) {
            return found(word);
        }
        let guesses = self.guesses(word);
        if let Some(word) = guesses.iter().find_map(|guess| self.offer_guess(entry, guess)) {
            return found(word);
        }
        let takes_value = |guess: &&Guess<'_>| guess.spelling.kind != Kind::Flag;
        let row = self.record.table.row(guesses.first().filter(takes_value)?.spelling.row);
        Some(Correction {
            word: None,
            advice: Some(format!("a similar option is {}", quoted(row.patterns.first()?))),
        })
    }

    pub fn correct_value(self, used: &Use<'_>, invalid: &OsStr) -> Option<String> {
        let written = used.first_value().to_str().filter(|value| value.len() <= LONGEST_WORD)?;
        let corrected = used.row.scalar.correct(invalid)?;
        let value = match used.spelling.kind {
            Kind::CommaList => {
                let items =
                    written.split(',').map(|item| if item == invalid { &corrected } else { item });
                items.collect::<Vec<_>>().join(",")
            }
            _ => corrected,
        };
        self.offer_spelled(used.entry, used.spelling, Some(&value))
    }

    /// The nearest spellings that this parse would take, nearest first.
    fn guesses<'w>(self, word: &'w str) -> Vec<Guess<'w>> {
        let table = self.record.table;
        let name_end = word.find(['=', ',']).unwrap_or(word.len());
        let (name, value) = (&word[..name_end], word.get(name_end + 1..));
        let typed = Typed::new(name.strip_prefix('/').unwrap_or(name));

        let mut guesses = Vec::new();
        for spelling in table.spellings {
            let known = spelling.name.trim_end_matches(['=', ',']).trim_start_matches(['-', '/']);
            if known.is_empty() || !self.admission.admits(table.row(spelling.row)) {
                continue;
            }
            if let Some(nearness) = typed.as_ref().and_then(|typed| typed.nearness(known)) {
                guesses.push(Guess { nearness, spelling, value });
            }
            if let Some(value) = self.run_on_value(word, known, spelling) {
                guesses.push(Guess {
                    nearness: Nearness::Garbled(0),
                    spelling,
                    value: Some(value),
                });
            }
        }
        guesses.sort_by_key(|guess| {
            let is_retired = table.row(guess.spelling.row).status != Status::Current;
            let lacks_value = guess.value.is_some() == (guess.spelling.kind == Kind::Flag);
            let changes_case = !guess.spelling.name.contains(name.trim_start_matches('-'));
            (guess.nearness, is_retired, lacks_value, changes_case)
        });
        guesses.truncate(GUESSES);
        guesses
    }

    /// The value, if `word` is the name `known` run together with one: `--DX`, `-xclc`, `-stdc99`.
    fn run_on_value<'w>(self, word: &'w str, known: &str, spelling: &Spelling) -> Option<&'w str> {
        let (name, value) = word.trim_start_matches('-').split_at_checked(known.len())?;
        if spelling.kind == Kind::Flag || value.is_empty() || !name.eq_ignore_ascii_case(known) {
            return None;
        }
        // Where any text will do, `-invalid` would pass for `-I nvalid`.
        let is_free_text = matches!(
            self.record.table.row(spelling.row).scalar,
            Scalar::Text | Scalar::Macro | Scalar::Path
        );
        let reads_as_one_name =
            value.starts_with(|c: char| c.is_ascii_lowercase() || "-=".contains(c));
        let is_plain_word = !word.starts_with('-') && name != known;
        (!(is_free_text && (reads_as_one_name || is_plain_word))).then_some(value)
    }

    fn offer_guess(self, entry: &Entry, guess: &Guess<'_>) -> Option<String> {
        let table = self.record.table;
        let (spelling, row) = (guess.spelling, table.row(guess.spelling.row));
        let Some(value) = guess.value else { return self.offer_spelled(entry, spelling, None) };
        if spelling.kind != Kind::Flag {
            let corrected = || row.scalar.correct(value.as_ref());
            return self
                .offer_spelled(entry, spelling, Some(value))
                .or_else(|| self.offer_spelled(entry, spelling, Some(&corrected()?)));
        }
        // `-finline=0` means `-fno-inline`, not `-finline`.
        let Value::Bool(on) = Scalar::Bool.parse(OsStr::new(value).into()).ok()? else {
            return None;
        };
        let is_opposite =
            |other: &&Spelling| other.kind == Kind::Flag && other.negated != spelling.negated;
        let flag = if on { spelling } else { table.spellings_of(row).iter().find(is_opposite)? };
        self.offer_spelled(entry, flag, None)
    }

    fn offer_spelled(
        self,
        entry: &Entry,
        spelling: &Spelling,
        value: Option<&str>,
    ) -> Option<String> {
        match value {
            Some(value) if spelling.kind.is_joined() => {
                self.offer(entry, &[&format!("{}{value}", spelling.name)])
            }
            Some(value) => self.offer(entry, &[spelling.name, value]),
            // Its value is the next word, which stays where it is.
            None if matches!(spelling.kind, Kind::Separate(_)) => Some(spelling.name.to_owned()),
            None => self.offer(entry, &[spelling.name]),
        }
    }

    /// `words` as text to put in place of `entry`, if this parse would take them.
    pub fn offer(self, entry: &Entry, words: &[&str]) -> Option<String> {
        let texts = &self.record.texts;
        let was_quoted = !texts.bytes(entry.span).ends_with(texts.bytes(entry.value));
        let quoting = texts.store.quoting(entry.span);
        let mut offered = Vec::new();
        let mut rest = words;
        while let [word, after @ ..] = rest {
            let found = self.record.table.names.lookup(word.as_bytes())?;
            let spelling = self.record.table.spelling(found.spelling);
            let row = self.record.table.row(spelling.row);
            let separate = match spelling.kind {
                Kind::Separate(count) | Kind::JoinedAndSeparate(count) => {
                    after.get(..count.into())?
                }
                _ => &[],
            };
            let joined = word.get(found.name_len..).filter(|_| spelling.kind.is_joined());
            let values =
                joined.iter().chain(separate).map(|value| Cow::Borrowed(OsStr::new(value)));
            let is_valid =
                spelling.kind == Kind::Flag || decode_values(row, spelling.kind, values).is_ok();
            if !is_valid || !self.admission.admits(row) {
                return None;
            }
            for word in &rest[..=separate.len()] {
                offered.push(match quoting.filter(|_| was_quoted || word.contains(' ')) {
                    Some(quoting) => {
                        String::from_utf8(quote(word.as_bytes(), quoting, row.backslash())?).ok()?
                    }
                    None => (*word).to_owned(),
                });
            }
            rest = &after[separate.len()..];
        }
        Some(offered.join(" "))
    }
}
