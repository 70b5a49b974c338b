//! Why a command gets no key.

use std::path::PathBuf;
use std::{error, fmt, io};

use optdef::{Diagnostic, Diagnostics};

/// Why a command cannot be cached. `Display` gives the reason, for the cache's log.
#[derive(Debug)]
pub enum Refusal {
    /// Some arguments are not known to be safe. The diagnostics point at them.
    Arguments(Diagnostics),
    /// This environment variable gives the compiler options, programs or outputs.
    Variable(&'static str),
    /// A file that belongs in the key cannot be read.
    Unreadable(PathBuf, io::Error),
    /// The command as a whole, its compiler or its source is not understood.
    Unsupported(&'static str),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arguments(errors) => write!(f, "an argument is not known to be safe:\n{errors}"),
            Self::Variable(name) => write!(f, "the variable {name} changes what the compiler does"),
            Self::Unreadable(path, error) => write!(f, "cannot read {path:?}: {error}"),
            Self::Unsupported(reason) => f.write_str(reason),
        }
    }
}

impl error::Error for Refusal {}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self::Arguments(error.into())
    }
}

/// Refuses for this `reason`, unless the command `is_supported`.
pub(crate) fn require(is_supported: bool, reason: &'static str) -> Result<(), Refusal> {
    if is_supported { Ok(()) } else { Err(Refusal::Unsupported(reason)) }
}
