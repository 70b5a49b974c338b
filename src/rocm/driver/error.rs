//! Why a build failed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::common::text::Visible;
use crate::emit::files::WriteFailure;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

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
    /// The flag given to [`Job::interrupted_by`](super::Job::interrupted_by) was set.
    Interrupted,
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
            Self::Interrupted => f.write_str("the build was interrupted"),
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

impl From<WriteFailure> for Error {
    fn from(WriteFailure { path, cause }: WriteFailure) -> Self {
        Self::Write { path, cause }
    }
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self::Options(error.into())
    }
}

/// A user's word for a message. It is never shortened, since it is most often a path.
pub(super) fn quoted(word: impl AsRef<OsStr>) -> String {
    format!("'{}'", Visible(word.as_ref().as_encoded_bytes()))
}
