//! What the command prints, and how it ends.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::common::text::Visible;
use crate::emit::doc::terminal::write_stderr;
use crate::emit::files::WriteFailure;
use crate::{Diagnostic, Diagnostics};

pub enum Failure {
    /// The command line is wrong. Exit status 2.
    Usage(String),
    /// Likewise, in the words of the table of flags.
    BadFlags(Diagnostics),
    /// Options or a table were refused. Exit status 1, like all that follow.
    Refused(Diagnostics),
    /// Anything else, as a message without the `error:` before it.
    Failed(String),
    /// The output has said what went wrong.
    Reported,
}

impl Failure {
    pub fn unexpected(argument: &OsStr) -> Self {
        Self::Usage(format!("unexpected argument {argument:?}"))
    }
}

impl From<Diagnostics> for Failure {
    fn from(refusal: Diagnostics) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(error.into())
    }
}

impl From<WriteFailure> for Failure {
    fn from(failure: WriteFailure) -> Self {
        Diagnostic::from(failure).into()
    }
}

pub fn exit_code(result: Result<(), Failure>) -> ExitCode {
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Usage(message)) => {
            error(format_args!("{message}\n\nFor the usage, run 'optdef --help'."));
            return ExitCode::from(2);
        }
        Err(Failure::BadFlags(refusal)) => {
            refusal.print();
            return ExitCode::from(2);
        }
        Err(Failure::Refused(refusal)) => refusal.print(),
        Err(Failure::Failed(message)) => error(message),
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

/// `text` with whatever would act on a terminal escaped.
pub fn shown(text: &str) -> String {
    Visible(text.as_bytes()).to_string()
}

/// Writes a result to standard output.
pub fn print(result: impl Display) -> Result<(), Failure> {
    print_with(|out| write!(out, "{result}"))
}

pub type Out = io::BufWriter<io::StdoutLock<'static>>;

/// Writes a result piece by piece. A reader that has gone away is no error.
pub fn print_with(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Failed(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn warn(message: impl Display) {
    write_stderr(&format!("\x1b[1;33mwarning\x1b[0m: {message}\n"));
}

fn error(message: impl Display) {
    write_stderr(&format!("\x1b[1;31merror\x1b[0m: {message}\n"));
}
