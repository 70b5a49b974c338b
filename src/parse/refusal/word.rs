//! The errors for words that match no name.

use super::hints;
use super::wording::{belonging, placed, usage};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::limits;
use crate::common::text::{list, quoted};
use crate::parse::record::Role;
use crate::parse::suggest::{Correction, Corrector};
use crate::parse::{Record, Use};
use crate::table::data::{Kind, RowIndex, Spelling};
use crate::table::way;

/// The warning for an unknown option that the table keeps.
pub(in crate::parse) fn unrecognized(used: &Use<'_>) -> Diagnostic {
    let corrector = Corrector { record: used.record };
    let correction = corrector.correct_word(used.index);
    let message = format!("unknown option {}", quoted(used.first_value().as_encoded_bytes()));
    let warning = Diagnostic::new(Code::UnrecognizedOption, message);
    corrected(warning, used.record, used.index, correction)
}

pub(super) fn unmatched(corrector: Corrector<'_>, index: usize) -> Diagnostic {
    let record = corrector.record;
    let entry = &record.entries[index];
    let word = record.texts.bytes(entry.value);

    if let Some(spelling) = lacking_equals(record, word) {
        let message = format!("{} needs a value after '='", quoted(word));
        let error = Diagnostic::new(Code::MissingValue, message)
            .advise(usage(record.table.row(spelling.owner)));
        return placed(error, record, entry.span, corrector.attach_next(index, spelling));
    }
    let correction = corrector.correct_word(index);
    let (error, correction) = match flag_with_value(record, word) {
        Some(flag) => {
            let message = format!("{} takes no value", quoted(flag));
            let replacement = correction.filter(|found| matches!(found, Correction::Replace(_)));
            (Diagnostic::new(Code::UnexpectedValue, message), replacement)
        }
        None if hints::starts_with_dash(word) || record.table.looks_like_option(word) => {
            let message = format!("unknown option {}", quoted(word));
            let hint = letter_with_value(record, word).filter(|_| correction.is_none());
            (Diagnostic::new(Code::UnknownOption, message).advise(hint), correction)
        }
        None => stray(corrector, index, correction),
    };
    corrected(error, record, index, correction)
}

/// Puts `error` at the word at `index`, with all the advice that there is for that word.
fn corrected(
    error: Diagnostic,
    record: &Record<'_>,
    index: usize,
    correction: Option<Correction>,
) -> Diagnostic {
    let entry = &record.entries[index];
    let pattern = |row: RowIndex| {
        quoted(way::plain(record.table.row(row).about.patterns.first().unwrap_or(&"")))
    };
    let (suggestion, advice) = match correction {
        None => (None, None),
        Some(Correction::Replace(suggestion)) => (Some(suggestion), None),
        Some(Correction::Similar(rows)) => {
            let subject =
                if rows.len() == 1 { "a similar option is" } else { "similar options are" };
            (None, Some(format!("{subject} {}", list(rows.into_iter().map(pattern), "and"))))
        }
        Some(Correction::OfAnotherMode(row)) => {
            (None, Some(format!("it {}", belonging(record, row))))
        }
        Some(Correction::SimilarInAnotherMode(row)) => {
            (None, Some(format!("{} is similar, but {}", pattern(row), belonging(record, row))))
        }
    };
    placed(error, record, entry.span, suggestion).advise(advice).advise(hints::typing(
        record,
        entry,
        record.texts.bytes(entry.value),
    ))
}

/// The error for a word without a dash, and what is left of its `correction`.
fn stray(
    corrector: Corrector<'_>,
    index: usize,
    correction: Option<Correction>,
) -> (Diagnostic, Option<Correction>) {
    let record = corrector.record;
    let word = record.texts.bytes(record.entries[index].value);
    let error = Diagnostic::new(Code::StrayWord, format!("{} is not an option", quoted(word)));
    if let [b'@', _, ..] = word {
        return (error.advise("response files are turned off".to_owned()), None);
    }
    if let Some(hint) = hints::split_value(record, index) {
        // The piece of a path may spell the name of an option by chance. So the correction is only
        // kept if the word has a dash in it, or a pasted character.
        let is_likely = word.contains(&b'-') || !word.is_ascii();
        return (error.advise(hint), correction.filter(|_| is_likely));
    }
    match correction.or_else(|| detached_optional_value(corrector, index)) {
        None => (error.advise(hints::value_of_unknown(record, index)), None),
        correction => (error, correction),
    }
}

/// If the word at `index` is an optional value that was written apart, as in `-O 2`: both words as
/// one.
fn detached_optional_value(corrector: Corrector<'_>, index: usize) -> Option<Correction> {
    let record = corrector.record;
    let before = index.checked_sub(1).filter(|&at| record.entries[at].role == Role::Option)?;
    let used = Some(record.use_at(before)).filter(|used| used.spelling.kind == Kind::Flag)?;
    let is_counterpart =
        |other: &&Spelling| other.kind.is_joined() && other.name.starts_with(used.spelling.name);
    let joined = record.table.spellings_of(used.owner()).iter().find(is_counterpart)?;
    corrector.attach_next(before, joined).map(Correction::Replace)
}

/// For `-std`, where the table has `-std=<v>`: that spelling.
fn lacking_equals(record: &Record<'_>, word: &[u8]) -> Option<&'static Spelling> {
    let word = Some(word).filter(|word| word.len() < limits::NAME_BYTES)?;
    let found = record.matcher().named(&[word, b"="].concat(), |it| it.kind.is_joined());
    found.map(|found| found.spelling)
}

/// Advice for a word such as `-omy-program`, which `-o` has left alone as a likely long option.
fn letter_with_value(record: &Record<'_>, word: &[u8]) -> Option<String> {
    let letter = record.matcher().named(word.get(..2)?, |it| it.spares_long_words)?;
    Some(format!(
        "if it is {} with a value, put a blank between them",
        quoted(letter.spelling.name)
    ))
}

/// The name of the flag, if `word` gives a value to one that takes none: `-g` for `-g=1`.
fn flag_with_value(record: &Record<'_>, word: &[u8]) -> Option<&'static str> {
    let (name, matcher) = (word.split(|&byte| byte == b'=').next()?, record.matcher());
    let flag = matcher.named(name, |it| it.kind == Kind::Flag)?;
    matcher.named(name, |it| it.kind.is_joined()).is_none().then_some(flag.spelling.name)
}
