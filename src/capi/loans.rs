//! What a handle has made for C and keeps until it is freed: strings, arrays, structs and views.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::boundary::{Lent, optdef_status};

/// A question whose answer is kept. The numbers are those that C asked with.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loan {
    Log,
    Diagnostics,
    Raw,
    Text {
        id: u32,
    },
    /// The struct as another copy of the generated sources lays it out. This is its catalog's address.
    Variables {
        catalog: usize,
    },
    SinkArgs {
        sink: u32,
    },
    SinkString {
        sink: u32,
        quoting: u32,
    },
    EffectiveArgs,
    EffectiveString {
        quoting: u32,
    },
    ArgumentStrings {
        position: usize,
        which: u32,
    },
    /// A piece of the options' text that has other bytes in C, by its address and length.
    Converted {
        address: usize,
        len: usize,
    },
    /// `trace` is the address of the trace, or 0.
    View {
        stage: u32,
        trace: usize,
    },
    /// `ran` has a bit for each stage.
    Unused {
        ran: u32,
    },
    Files {
        stage: u32,
    },
    Uses {
        only_inputs: bool,
    },
}

type Answer = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Loans {
    /// Nothing is ever removed or replaced, so a reference to an answer lasts as long as this does.
    answers: Mutex<BTreeMap<Loan, Answer>>,
    /// What a merge has replaced. C may still point to it.
    pub replaced: Vec<Box<dyn Send + Sync>>,
}

impl Loans {
    /// The answer to `question`, which `make` gives the first time. Threads that ask at once may each
    /// make one, and all get the first.
    pub fn lend<T: Any + Send + Sync>(
        &self,
        question: Loan,
        make: impl FnOnce() -> Result<T, optdef_status>,
    ) -> Result<&T, optdef_status> {
        let answer = match self.find(&question) {
            Some(answer) => answer,
            None => self.insert(question, Arc::new(make()?)),
        };
        answer.downcast_ref().ok_or(optdef_status::Internal)
    }

    /// [`Self::lend`] for a string.
    pub fn lend_text(
        &self,
        question: Loan,
        make: impl FnOnce() -> Result<Lent, optdef_status>,
    ) -> Result<*const c_char, optdef_status> {
        self.lend(question, make).map(Lent::as_ptr)
    }

    #[inline(never)]
    fn find(&self, question: &Loan) -> Option<&dyn Any> {
        // SAFETY: the map keeps the answer, at this address, for as long as `self` lives.
        self.lock().get(question).map(|answer| unsafe { &*Arc::as_ptr(answer) } as &dyn Any)
    }

    #[inline(never)]
    fn insert(&self, question: Loan, answer: Answer) -> &dyn Any {
        // SAFETY: as in `find`.
        unsafe { &*Arc::as_ptr(self.lock().entry(question).or_insert(answer)) }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<Loan, Answer>> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
