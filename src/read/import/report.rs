//! The errors and notes of one import.

use crate::common::diagnostic::{Code, Diagnostic, Diagnostics, Location};

/// Bytes of the file as it was saved. A file is small enough for 32 bits, and tokens are many.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FileSpan {
    pub start: u32,
    pub end: u32,
}

impl FileSpan {
    /// From the start of this span to the end of `last`. A macro may have put `last` earlier.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.end) }
    }
}

/// Something with its place in the file.
#[derive(Clone, Debug)]
pub(super) struct Spanned<T> {
    pub value: T,
    pub span: FileSpan,
}

/// A message about a place. [`Report`] takes it either as an error or as a note.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    pub span: FileSpan,
    pub message: String,
    pub advice: String,
    suggestion: Option<&'static str>,
    /// The code of the diagnostic, if the remark is reported as an error.
    code: Code,
}

impl Remark {
    pub fn new(span: FileSpan, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            advice: advice.into(),
            suggestion: None,
            code: Code::Syntax,
        }
    }

    pub fn past_limit(self) -> Self {
        Self { code: Code::LimitExceeded, ..self }
    }

    pub fn suggest(self, suggestion: Option<&'static str>) -> Self {
        Self { suggestion, ..self }
    }
}

pub(super) struct Report<'f> {
    name: &'f str,
    text: &'f [u8],
    errors: Diagnostics,
    pub notes: Vec<Remark>,
}

impl<'f> Report<'f> {
    pub fn new(name: &'f str, text: &'f [u8]) -> Self {
        Self { name, text, errors: Diagnostics::default(), notes: Vec::new() }
    }

    pub fn error(&mut self, remark: Remark) {
        self.lazy_error(|| remark);
    }

    /// For a remark that is costly to make. Past the limit on errors, it is not made.
    pub fn lazy_error(&mut self, make: impl FnOnce() -> Remark) {
        self.errors.error(|| diagnostic(self.name, self.text, make()));
    }

    /// Reports a failure as an error, so that reading can go on.
    pub fn check<T>(&mut self, result: Result<T, Remark>) -> Option<T> {
        result.map_err(|remark| self.error(remark)).ok()
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The notes, or else the errors, in the order of the file.
    pub fn finish(mut self) -> Result<Diagnostics, Diagnostics> {
        if self.has_errors() {
            self.errors.sort();
            return Err(self.errors);
        }
        self.notes.sort_by_key(|note| note.span.start);
        let mut notes = Diagnostics::default();
        for note in self.notes {
            let note = Remark { code: Code::NeedsReview, ..note };
            notes.warn(|| diagnostic(self.name, self.text, note));
        }
        Ok(notes)
    }
}

fn diagnostic(name: &str, text: &[u8], remark: Remark) -> Diagnostic {
    let Remark { span, message, advice, suggestion, code } = remark;
    let location = Location::new(name, text, span.start as usize..span.end as usize);
    Diagnostic::new(code, message).at(location).suggest(suggestion).advise(advice)
}
