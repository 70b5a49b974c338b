//! A guess at what an unknown word was meant to be, and a parser's memory of its guesses.
//!
//! Guessing reads every name of the table, and a build repeats the same few mistakes in all its
//! commands. [`suggest`](super::suggest) makes the guesses.

use std::sync::{Mutex, PoisonError};

use crate::common::diagnostic::similar::Nearness;
use crate::common::limits;
use crate::table::data::Spelling;

/// How near a word is that runs a name and its value together, such as `-stdc99`. It is a worse
/// guess than a name with one wrong letter, and a better one than a name with more.
pub(super) const RUN_ON: Nearness = Nearness::Garbled(0);

/// A spelling that a word may have been meant as, and the value that it would then have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub spelling: &'static Spelling,
    /// The value is so many bytes at the end of the word.
    pub value_len: Option<usize>,
    pub nearness: Nearness,
    pub standing: Standing,
    pub changes_case: bool,
}

/// How fit an option is to be suggested, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Current,
    Retired,
    OfAnotherMode,
}

impl Guess {
    pub fn value<'w>(&self, word: &'w str) -> Option<&'w str> {
        word.get(word.len() - self.value_len?..)
    }

    pub fn is_run_on(&self) -> bool {
        self.nearness == RUN_ON
    }

    pub fn is_truncated(&self) -> bool {
        matches!(self.nearness, Nearness::Truncated(_))
    }
}

/// The guesses for each word, shared by a parser and its clones. They are in a sorted vector,
/// since a map would add several kilobytes to every C program.
#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<Vec<(Question, Vec<Guess>)>>);

/// All that a guess depends on, apart from the table.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Question {
    pub word: String,
    pub mode: usize,
    pub accepting: u32,
    pub is_internal: bool,
}

impl Memory {
    /// The guesses for `question`, from `search` if the question is new. Once the memory is full, a
    /// new question gets none.
    pub(super) fn recall(
        &self,
        question: Question,
        search: impl FnOnce() -> Vec<Guess>,
    ) -> Vec<Guess> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match known.binary_search_by(|(asked, _)| asked.cmp(&question)) {
            Ok(at) => known[at].1.clone(),
            Err(_) if known.len() == limits::REMEMBERED_WORDS => Vec::new(),
            Err(at) => {
                let guesses = search();
                known.insert(at, (question, guesses.clone()));
                guesses
            }
        }
    }
}
