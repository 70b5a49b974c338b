//! Why a build failed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::{Diagnostic, Diagnostics};

/// Why a build failed. `Display` gives a message for the user.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The job contradicts itself, or its target id is malformed.
    Usage(String),
    /// Options or settings were refused.
    Options(Diagnostics),
    /// The options are valid, but ask for what this toolchain cannot do.
    Unsupported(String),
    /// A tool, a device library or a header is absent. The message says what to install.
    NotInstalled(String),
    /// An input cannot be read, or does not go with the target or the other inputs.
    #[non_exhaustive]
    Input {
        /// The input.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The output or a temporary file cannot be written.
    #[non_exhaustive]
    Write {
        /// The file, or the directory for temporary files.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// clang failed. Its own diagnostics have come as a [`Message`](super::Message).
    Clang(String),
}

impl Error {
    pub(super) fn input(path: &Path, problem: impl fmt::Display) -> Self {
        Self::Input { path: path.to_owned(), problem: problem.to_string() }
    }

    pub(super) fn temporary_file(cause: io::Error) -> Self {
        let cause = io::Error::new(cause.kind(), format!("{cause}; temporary files go there"));
        Self::Write { path: tempfile::env::temp_dir(), cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message)
            | Self::Unsupported(message)
            | Self::NotInstalled(message)
            | Self::Clang(message) => f.write_str(message),
            Self::Options(refusal) => refusal.fmt(f),
            Self::Input { path, problem } => write!(f, "cannot use {}: {problem}", quoted(path)),
            Self::Write { path, cause } => write!(f, "cannot write to {}: {cause}", quoted(path)),
        }
    }
}

impl error::Error for Error {}

impl From<Diagnostics> for Error {
    fn from(refusal: Diagnostics) -> Self {
        Self::Options(refusal)
    }
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self::Options(error.into())
    }
}

/// A user's word for a message.
pub(super) fn quoted(word: impl AsRef<OsStr>) -> String {
    format!("'{}'", printable(&word.as_ref().to_string_lossy()))
}

/// `line` with an escape for each character that would act on a terminal.
pub(super) fn printable(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for c in line.chars() {
        let turns_text = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || turns_text { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
