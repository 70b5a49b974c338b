//! The guesses that a parser has made before.
//!
//! Guessing reads every name of the table, and a build repeats the same few mistakes in all its
//! commands.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::guess::Guess;
use crate::limits;
use crate::parse::Record;
use crate::table::data::BuildKind;

/// The guesses for each word, shared by a parser and its clones.
#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<BTreeMap<Question, Vec<Guess>>>);

/// All that a guess depends on, apart from the table.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    word: String,
    mode: usize,
    accepting: u32,
    is_internal: bool,
}

impl Memory {
    /// The guesses for `word`, from `guess` if it is new. Once the memory is full, a new word has
    /// none.
    pub(super) fn recall(
        &self,
        record: &Record<'_>,
        word: &str,
        guess: impl FnOnce() -> Vec<Guess>,
    ) -> Vec<Guess> {
        let question = Question {
            word: word.to_owned(),
            mode: record.mode,
            accepting: record.accepting.0,
            is_internal: record.build == BuildKind::Internal,
        };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match known.get(&question) {
            Some(guesses) => guesses.clone(),
            None if known.len() == limits::REMEMBERED_WORDS => Vec::new(),
            None => known.entry(question).or_insert_with(guess).clone(),
        }
    }
}
