//! What a build says, and where that goes.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::{Error, Result, quoted};
use super::job::Job;
use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::emit::files::FileWriter;
use crate::options::Options;
use crate::options::stage::Unused;
use crate::rocm::opencl::stage;
use crate::table::{Schema, Status, Variables};

/// Something that a build has to say. `Display` gives plain text, without a final line break.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Message {
    /// Warnings about options and environment variables.
    Diagnostics(Diagnostics),
    /// A warning from the driver, such as that a dump could not be written.
    Warning(String),
    /// The diagnostics of clang or lld.
    Tool(String),
    /// How long a step took, under `-time`.
    #[non_exhaustive]
    Time {
        /// The step, in words.
        step: String,
        /// The time on the clock.
        elapsed: Duration,
    },
    /// A command that is about to run, quoted as for a shell. It is no part of the build log.
    Command(String),
    /// The text that `-h` asks for. It is no part of the build log.
    Help(String),
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Diagnostics(warnings) => warnings.fmt(f),
            Self::Warning(text) => write!(f, "warning: {text}"),
            Self::Time { step, elapsed } => {
                write!(f, "time: {:8.3} s  {step}", elapsed.as_secs_f64())
            }
            Self::Tool(text) | Self::Command(text) | Self::Help(text) => {
                f.write_str(text.trim_end())
            }
        }
    }
}

enum Destination<'l> {
    Listener,
    /// The listener hears everything too. The file is written last, when all that the build reads
    /// is known.
    File(&'l Path, String),
    Stdout,
    Stderr,
}

pub struct Log<'l> {
    listener: &'l mut dyn FnMut(Message),
    destination: Destination<'l>,
    is_timed: bool,
    /// What the tools have said. Steps share arguments, and would each repeat a remark about one.
    said: Vec<String>,
}

impl<'l> Log<'l> {
    /// The log that `-buildlog` and `-time` ask for.
    pub fn open(
        job: &Job,
        options: &stage::Frontend<'l>,
        listener: &'l mut dyn FnMut(Message),
    ) -> Result<Self> {
        let destination = match options.build_log() {
            None => Destination::Listener,
            Some(path) if path == Path::new("stdout") => Destination::Stdout,
            Some(path) if path == Path::new("stderr") => Destination::Stderr,
            Some(path) if job.is_output(path) => {
                let problem = format!("the build log {} is also the output", quoted(path));
                return Err(Error::Usage(problem));
            }
            Some(path) => Destination::File(path, String::new()),
        };
        Ok(Self { listener, destination, is_timed: options.time_build(), said: Vec::new() })
    }

    /// The file that the log goes to, if it does.
    pub fn file(&self) -> Option<&'l Path> {
        if let Destination::File(path, _) = self.destination { Some(path) } else { None }
    }

    pub fn send(&mut self, message: Message) {
        let is_logged = !matches!(message, Message::Command(_) | Message::Help(_));
        let is_on_a_stream = matches!(self.destination, Destination::Stdout | Destination::Stderr);
        if is_logged {
            self.write(&message);
        }
        if !(is_logged && is_on_a_stream) {
            (self.listener)(message);
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.send(Message::Warning(warning));
    }

    pub fn tool(&mut self, lines: &[String]) {
        let text = lines.join("\n");
        if !text.is_empty() && !self.said.contains(&text) {
            self.said.push(text.clone());
            self.send(Message::Tool(text));
        }
    }

    pub fn diagnostics(&mut self, warnings: Diagnostics) {
        if !warnings.is_empty() {
            self.send(Message::Diagnostics(warnings));
        }
    }

    /// Reports the parser's warnings, and each `unused` option that none of them is about.
    pub fn options<'a, 'o, S: Schema>(
        &mut self,
        options: &Options<'a, impl Variables<'a, Schema = S>>,
        unused: impl IntoIterator<Item = Unused<'o, S>>,
    ) {
        let mut warnings = options.warnings();
        let is_news = |unused: &Unused<'_, S>| {
            let argument = unused.argument();
            let mut places = warnings.iter().filter_map(Diagnostic::location);
            !matches!(argument.descriptor().status(), Status::Deprecated(_) | Status::Ignored(_))
                && !places
                    .any(|at| at.source() == argument.source() && at.span() == argument.span())
        };
        warnings.append(unused.into_iter().filter(is_news).collect());
        self.diagnostics(warnings);
    }

    pub fn time(&mut self, step: &str, start: Instant) {
        if self.is_timed {
            self.send(Message::Time { step: step.to_owned(), elapsed: start.elapsed() });
        }
    }

    /// Ends the log. Standard error is left to the caller, who gets the `error` too.
    pub fn close(mut self, error: Option<&Error>, writer: &FileWriter) {
        match (&self.destination, error) {
            (Destination::Stderr, _) | (_, None) => {}
            (_, Some(Error::Options(refusal))) => self.write(refusal),
            (_, Some(error)) => self.write(&format_args!("error: {error}")),
        }
        // A log that would replace an input has been the build's error.
        if let Destination::File(path, text) = &self.destination
            && !writer.is_protected(path)
            && let Err(failure) = writer.write(path, text.as_bytes())
        {
            self.warn(format!("cannot write the build log {}: {}", quoted(path), failure.cause));
        }
    }

    fn write(&mut self, text: &dyn fmt::Display) {
        let written = match &mut self.destination {
            Destination::Listener => return,
            Destination::File(_, log) => return log.push_str(&format!("{text}\n")),
            Destination::Stdout => writeln!(io::stdout(), "{text}"),
            Destination::Stderr => writeln!(io::stderr(), "{text}"),
        };
        if let Some(cause) = written.err().filter(|e| e.kind() != io::ErrorKind::BrokenPipe) {
            self.destination = Destination::Listener;
            self.warn(format!("cannot write the build log: {cause}"));
        }
    }
}
