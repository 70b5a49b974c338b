//! The guesses that a parser has made before.
//!
//! Guessing reads every name of the table, and a build repeats the same few mistakes in all its
//! commands.

use std::sync::{Mutex, PoisonError};

use super::guess::Guess;
use crate::common::limits;
use crate::parse::Record;
use crate::table::data::BuildKind;

/// The guesses for each word, shared by a parser and its clones. They are in a sorted vector,
/// since a map would add several kilobytes to every C program.
#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<Vec<(Question, Vec<Guess>)>>);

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
        match known.binary_search_by(|(asked, _)| asked.cmp(&question)) {
            Ok(at) => known[at].1.clone(),
            Err(_) if known.len() == limits::REMEMBERED_WORDS => Vec::new(),
            Err(at) => {
                let guesses = guess();
                known.insert(at, (question, guesses.clone()));
                guesses
            }
        }
    }
}
