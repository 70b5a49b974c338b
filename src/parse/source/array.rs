//! An argument array as one text, so that its elements have spans like the words of a string.

use std::ffi::{OsStr, OsString};

use super::{Allowance, Span, Word};
use crate::common::diagnostic::Diagnostic;
use crate::common::limits;

/// An array of at most this many elements needs no allocation for their places.
const FEW: usize = 16;

/// How many bytes an element is expected to have, so that one allocation holds them all.
const USUAL_ELEMENT_BYTES: usize = 24;

/// Where the elements of an array are in its text.
pub(crate) struct Elements {
    count: usize,
    few: [Word; FEW],
    /// Every element, once there are more than `few` holds.
    many: Vec<Word>,
}

impl Elements {
    #[inline]
    pub fn new() -> Self {
        Self { count: 0, few: [Word::plain(Span::default()); FEW], many: Vec::new() }
    }

    /// Gives the `arguments` with a space between each two, and notes where they are.
    #[inline]
    pub fn join(
        &mut self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<OsString, Diagnostic> {
        let arguments = arguments.into_iter();
        let expected = arguments.size_hint().0.min(limits::INPUT_WORDS);
        // Room for up to four more elements covers one long path in a short array.
        let mut text = OsString::with_capacity((expected + expected.min(4)) * USUAL_ELEMENT_BYTES);
        let mut count = 0;
        for argument in arguments {
            if count > 0 {
                text.push(" ");
            }
            let (start, argument) = (text.len(), argument.as_ref());
            Allowance::FULL.after(start + argument.len(), count + 1)?;
            text.push(argument);
            let span = Span::new(start, start + argument.len());
            if count == FEW {
                self.outgrow(expected);
            }
            match self.few.get_mut(count) {
                Some(place) => *place = Word::plain(span),
                None => self.many.push(Word::plain(span)),
            }
            count += 1;
        }
        self.count = count;
        Ok(text)
    }

    #[inline(never)]
    fn outgrow(&mut self, expected: usize) {
        self.many = Vec::with_capacity(expected.max(FEW + 1));
        self.many.extend_from_slice(&self.few);
    }

    #[inline]
    pub fn words(&self) -> &[Word] {
        self.few.get(..self.count).unwrap_or(&self.many)
    }
}
