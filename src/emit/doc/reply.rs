//! What a program prints in place of doing its work.

use std::fmt;

use super::outline::Outline;
use super::{help, terminal};
use crate::common::diagnostic::Diagnostics;

/// The exit status for a wrong command line, as GNU's tools and clap have it.
const WRONG_USAGE: u8 = 2;

/// What a [`Program`](super::Program) prints before it ends: its help, its version, completions, or
/// the errors of its command line. It displays as plain text of 80 columns.
#[must_use]
pub struct Reply(pub(super) ReplyBody);

pub(super) enum ReplyBody {
    Help(Outline),
    Plain(String),
    /// The errors, and the command that prints the help if there is one.
    Refusal(Diagnostics, Option<String>),
}

impl Reply {
    /// The exit status: 0 for an answer, which belongs on standard output, and 2 for errors.
    pub fn status(&self) -> u8 {
        if matches!(self.0, ReplyBody::Refusal(..)) { WRONG_USAGE } else { 0 }
    }

    /// The text for a terminal of `width` columns, with ANSI colours or without.
    pub fn text(&self, width: usize, is_coloured: bool) -> String {
        match &self.0 {
            ReplyBody::Help(outline) => help::render(outline, width, is_coloured),
            ReplyBody::Plain(text) => text.clone(),
            ReplyBody::Refusal(errors, None) => report(errors, is_coloured),
            ReplyBody::Refusal(errors, Some(command)) => {
                format!("{}\nFor the options, run '{command}'.\n", report(errors, is_coloured))
            }
        }
    }

    /// Prints the text on its stream, and gives the status to exit with. That is 1 if an answer
    /// could not be written, though a closed pipe is no failure.
    #[must_use]
    pub fn print(&self) -> u8 {
        let text = self.text(terminal::width(), terminal::TAKES_COLOUR);
        if self.status() != 0 {
            terminal::write_stderr(&text);
        } else if let Err(error) = terminal::write_stdout(&text) {
            terminal::write_stderr(&format!("error: cannot write the output: {error}\n"));
            return 1;
        }
        self.status()
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(terminal::USUAL_WIDTH, false))
    }
}

/// The same as `Display`, so that `unwrap` prints something readable.
impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Diagnostics {
    /// Prints the report on standard error, if there is anything to report. With the feature
    /// `terminal`, a terminal gets colours unless `NO_COLOR` is set.
    pub fn print(&self) {
        if !self.is_empty() {
            terminal::write_stderr(&report(self, terminal::TAKES_COLOUR));
        }
    }
}

fn report(diagnostics: &Diagnostics, is_coloured: bool) -> String {
    if is_coloured { format!("{}\n", diagnostics.ansi()) } else { format!("{diagnostics}\n") }
}
