//! One error or warning.

use super::code::{Code, Severity};
use super::location::Location;
use crate::common::text::{ReadError, Visible};

/// One error or warning.
///
/// `Display` renders it as plain text for a build log:
///
/// ```text
/// error[unknown-option]: unknown option '-cl-mad'
///  --> options:1:4
///   | -g -cl-mad
///   |    ^^^^^^^
///   = did you mean '-cl-mad-enable'?
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    code: Code,
    message: String,
    location: Option<Location>,
    suggestion: Option<String>,
    help: Option<String>,
}

impl Diagnostic {
    /// What kind of problem this is.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Whether it refuses the input.
    pub fn severity(&self) -> Severity {
        self.0.code.severity()
    }

    /// The problem, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The text at fault, if the problem lies in one place.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// What to write in place of the text at fault.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    /// What is allowed, or how to go on.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The error for a file that could not be read. It calls the file `name`.
    #[allow(dead_code, reason = "only the features that load tables use this")]
    pub(crate) fn unreadable(name: &str, error: &ReadError) -> Self {
        let code = match error {
            ReadError::TooLarge(_) => Code::LimitExceeded,
            _ => Code::UnreadableFile,
        };
        Self::new(code, format!("cannot read '{}': {error}", Visible(name.as_bytes())))
    }

    #[inline(never)]
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            code,
            message: message.into(),
            location: None,
            suggestion: None,
            help: None,
        }))
    }

    #[inline(never)]
    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    pub(crate) fn suggest(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.0.suggestion = suggestion.map(Into::into);
        self
    }

    /// Adds to the help.
    pub(crate) fn advise(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = match (self.0.help.take(), help.into()) {
            (Some(first), Some(second)) => Some(format!("{first}; {second}")),
            (first, second) => first.or(second),
        };
        self
    }
}

impl std::error::Error for Diagnostic {}
