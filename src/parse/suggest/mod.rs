//! What a refused word was meant to be.
//!
//! Every guess is tried against the table, so a suggestion is never one that would be refused too.

mod pasted;
mod search;

use std::ffi::OsStr;

use super::decode::check;
use super::guess::{Guess, Standing};
use super::record::Role;
use super::request::Request;
use super::{Record, Use};
use crate::common::diagnostic::similar::closest;
use crate::common::value::{Scalar, Value};
use crate::parse::source::{QuoteRules, Span, quote};
use crate::table::Quoting;
use crate::table::data::{Kind, RowIndex, Set, Spelling};
pub(super) use pasted::look_alike;
use pasted::{is_plain, retyped};
use search::{guesses, stem, takes};

/// Longer words get no suggestion: it would have to repeat them.
const LONGEST_WORD: usize = 1024;

/// Text to put in place of a span.
pub(super) struct Suggestion {
    pub span: Span,
    pub text: String,
}

pub(super) enum Correction {
    Replace(Suggestion),
    /// The options that may have been meant, where no one valid word can be made of them.
    Similar(Vec<RowIndex>),
    /// The option that the word is in another mode.
    OfAnotherMode(RowIndex),
    /// The option that was probably meant, which this mode does not take.
    SimilarInAnotherMode(RowIndex),
}

#[derive(Clone, Copy)]
pub(super) struct Corrector<'r> {
    pub record: &'r Record<'r>,
}

impl<'r> Corrector<'r> {
    /// What the unmatched word at `index` was probably meant to be.
    pub fn correct_word(self, index: usize) -> Option<Correction> {
        let entry = &self.record.entries[index];
        let written = self.short_text(entry.value)?;
        if let Some(suggestion) = self.offer_retyped(entry.span, "", written) {
            return Some(Correction::Replace(suggestion));
        }
        let word = retyped(written)?;
        let guesses = guesses(self.record, &word);
        let of_another_mode = || self.in_another_mode(&word).map(Correction::OfAnotherMode);
        let Some(best) = guesses.first() else { return of_another_mode() };
        if best.standing == Standing::OfAnotherMode {
            let similar = Correction::SimilarInAnotherMode(best.spelling.owner);
            return Some(of_another_mode().unwrap_or(similar));
        }
        let mut rows = Vec::new();
        for guess in guesses.iter().filter(|guess| !guess.is_run_on()) {
            if let Err(at) = rows.binary_search(&guess.spelling.owner) {
                rows.insert(at, guess.spelling.owner);
            }
        }
        // `-cl-f` could become several options, but `-save` means `-save-temps` before
        // `-save-temps-all`, and two names of one option are no choice.
        let meaning = |guess: &Guess| (guess.spelling.row, guess.spelling.negated);
        let is_ambiguous = guesses.iter().any(|other| {
            other.is_truncated()
                && meaning(other) != meaning(best)
                && !stem(other.spelling).starts_with(stem(best.spelling))
        });
        let mut candidates = guesses.iter().filter(|_| !is_ambiguous);
        match candidates.find_map(|guess| self.offer_guess(index, &word, guess)) {
            Some(suggestion) => Some(Correction::Replace(suggestion)),
            None if rows.is_empty() => of_another_mode(),
            None => Some(Correction::Similar(rows)),
        }
    }

    /// The option that `word` would be if the parser were in another mode.
    fn in_another_mode(self, word: &str) -> Option<RowIndex> {
        let found = self.record.table.matcher(Set::ALL).lookup(word.as_bytes())?.spelling;
        (!self.record.hides(found) && !takes(self.record, found)).then_some(found.owner)
    }

    /// A correction for the value of `used`. `invalid` is that value, or the bad item of its comma
    /// list.
    pub fn correct_value(self, used: &Use<'_>, invalid: &OsStr) -> Option<Suggestion> {
        let (span, spelling) = (used.entry.span, used.spelling);
        let written = self.short_text(used.entry.value)?;
        // A suggestion replaces the span. If the value is in a response file and the name is not,
        // the span does not cover the value, so nothing can be suggested.
        if !spelling.kind.is_joined() && used.written().ends_with(used.name()) {
            return None;
        }
        // A pasted no-break space does not end a word, so the value may have swallowed the next
        // option.
        let as_several = || {
            spelling.kind.is_joined().then(|| self.offer_retyped(span, spelling.name, written))?
        };
        let as_one = || {
            let corrected = corrected(used.row.scalar, invalid.to_str()?)?;
            let value = match spelling.kind {
                Kind::CommaList => {
                    let correct = |item| if item == invalid { corrected.as_str() } else { item };
                    written.split(',').map(correct).collect::<Vec<_>>().join(",")
                }
                _ => corrected,
            };
            self.offer_spelled(span, spelling, &value)
        };
        as_several().or_else(as_one)
    }

    /// The word at `index` written as `spelling`, with the next word as its value: `-O 2` is `-O2`.
    pub fn attach_next(self, index: usize, spelling: &Spelling) -> Option<Suggestion> {
        let record = self.record;
        let [entry, next] = record.entries.get(index..index + 2)? else { return None };
        let is_loose_word = match next.role {
            Role::Option => record.use_at(index + 1).spelling.kind == Kind::Whole,
            role => role == Role::Unmatched,
        };
        let (value, scalar) = (self.short_text(next.value)?, record.table.row(spelling.row).scalar);
        let may_have_dash = matches!(scalar, Scalar::Integer(_))
            || scalar == Scalar::Text && spelling.kind != Kind::Joined;
        let is_value = is_loose_word
            && record
                .texts
                .bytes(entry.span)
                .first()
                .is_some_and(|first| !first.is_ascii_alphanumeric())
            && record.texts.store.same_source(entry.span, next.span)
            && (may_have_dash || !record.table.looks_like_option(value.as_bytes()));
        let span = Span { end: next.span.end, ..entry.span };
        self.offer_value(span, spelling, value).filter(|_| is_value)
    }

    fn short_text(self, span: Span) -> Option<&'r str> {
        Some(self.record.texts.get(span)).filter(|text| text.len() <= LONGEST_WORD)?.to_str()
    }

    fn offer_guess(self, index: usize, word: &str, guess: &Guess) -> Option<Suggestion> {
        let (table, span, spelling) =
            (self.record.table, self.record.entries[index].span, guess.spelling);
        let flag = match (spelling.kind, guess.value(word)) {
            (Kind::Flag, None) => spelling,
            // `-finline=0` means `-fno-inline`, not `-finline`.
            (Kind::Flag, Some(value)) => {
                let Value::Bool(on) = Scalar::Bool.parse(OsStr::new(value).into()).ok()? else {
                    return None;
                };
                let is_opposite = |other: &&Spelling| {
                    other.kind == Kind::Flag && other.negated != spelling.negated
                };
                let mut others = table.spellings_of(table.row(spelling.owner)).iter();
                if on { spelling } else { others.find(is_opposite)? }
            }
            (_, Some(value)) => return self.offer_value(span, spelling, value),
            (_, None) => return self.attach_next(index, spelling),
        };
        self.offer(span, &[flag.name])
    }

    /// A correction for `used`, whose value is none of its keywords.
    pub fn correct_keyword(self, used: &Use<'_>) -> Option<Suggestion> {
        let written = self.short_text(used.entry.value)?;
        let (name, value) = written.split_at(written.find('=').map_or(written.len(), |at| at + 1));
        let lead = self.record.table.usual_name(used.spelling.row);
        let meant = closest(name, self.keywords(used))?;
        self.offer(used.entry.span, &[lead, &format!("{meant}{value}")])
    }

    /// The keywords that may follow the option of `used` here.
    pub fn keywords(self, used: &Use<'_>) -> impl Iterator<Item = &'static str> {
        let lead = self.record.table.usual_name(used.spelling.row);
        let admitted = self.record.table.spellings.iter().filter(move |it| self.record.admits(it));
        let all = admitted.filter_map(Spelling::keyword);
        all.filter(move |&(of, _)| of == lead).map(|(_, keyword)| keyword)
    }

    /// `spelling` with `value`, or else with what that was meant to be.
    fn offer_value(self, span: Span, spelling: &Spelling, value: &str) -> Option<Suggestion> {
        let scalar = self.record.table.row(spelling.row).scalar;
        self.offer_spelled(span, spelling, value)
            .or_else(|| self.offer_spelled(span, spelling, &corrected(scalar, value)?))
    }

    fn offer_spelled(self, span: Span, spelling: &Spelling, value: &str) -> Option<Suggestion> {
        match spelling.kind {
            Kind::Joined | Kind::CommaList if !value.is_empty() => {
                self.offer(span, &[&[spelling.name, value].concat()])
            }
            Kind::Separate(1) => self.offer(span, &[spelling.name, value]),
            _ => None,
        }
    }

    /// `name` and `rest` without the look-alikes and quotes that pasting has left in `rest`: as
    /// several words, or else as one.
    fn offer_retyped(self, span: Span, name: &str, rest: &str) -> Option<Suggestion> {
        if is_plain(rest) {
            return None;
        }
        let written = [name, rest].concat();
        let text = retyped(&written)?;
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        self.offer(span, &words).or_else(|| self.offer(span, &[&text]))
    }

    /// `words` as text to put in place of `span`, if this parse would take them.
    fn offer(self, span: Span, words: &[&str]) -> Option<Suggestion> {
        let texts = &self.record.texts;
        let trial = Request::like(self.record).trial(words).ok()?;
        if trial.entries.iter().any(|it| matches!(it.role, Role::Unfinished | Role::Unmatched)) {
            return None;
        }
        let mut offered = Vec::new();
        for used in trial.uses() {
            let is_taken = match used.spelling.keyword() {
                Some(_) => self.record.admits(used.spelling),
                None => takes(self.record, used.spelling),
            };
            if !is_taken || used.spelling.kind == Kind::Whole || check(&used).is_err() {
                return None;
            }
            for piece in used.pieces() {
                let value = piece.value.unwrap_or_default();
                let rules = QuoteRules::of(self.record.table, Some(used.row));
                let value = written(value.to_str()?, rules, texts.store.quoting(span))?;
                offered.push([piece.name.to_str()?, &value].concat());
            }
        }
        // The element `-g -O2` of an array would be "corrected" to the same text, which helps
        // nobody.
        let text = offered.join(" ");
        (!text.is_empty() && text.as_bytes() != texts.bytes(span))
            .then_some(Suggestion { span, text })
    }
}

/// The valid value that `invalid` was probably meant to be.
fn corrected(scalar: Scalar, invalid: &str) -> Option<String> {
    let text = retyped(invalid)?;
    match text != invalid && scalar.accepts(OsStr::new(&*text)) {
        true => Some(text.into_owned()),
        false => scalar.correct(OsStr::new(&*text)),
    }
}

/// `value` as it has to be written in `quoting`.
fn written(value: &str, rules: QuoteRules, quoting: Option<Quoting>) -> Option<String> {
    match quoting.filter(|_| !value.is_empty()) {
        Some(quoting) => String::from_utf8(quote(value.as_bytes(), quoting, rules)?).ok(),
        None => Some(value.to_owned()),
    }
}
