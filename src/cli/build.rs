//! `optdef build`

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use optdef::driver::{Driver, Error, Job, Message};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::line::Line;
use crate::outcome::{self, Failure, to_stderr};

/// The least time that an interrupted build gets to clean up.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Request {
    inputs: Vec<OsString>,
    target: Option<OsString>,
    output: Option<OsString>,
    options: Option<OsString>,
    link_options: Option<OsString>,
    hip_args: Vec<OsString>,
    is_compile_only: bool,
    is_internal: bool,
    is_untrusted: bool,
    is_verbose: bool,
}

pub fn run(line: Line) -> Result<(), Failure> {
    let request = Request::read(line)?;
    let is_verbose = request.is_verbose;
    let mut printed = Ok(());
    let signals = Signals::watch()
        .map_err(|cause| Failure::Failed(format!("cannot watch for signals: {cause}")))?;
    let job = request.into_job()?.interrupted_by(signals.has_come.clone());
    let built = Driver::from_env().build(&job, |message| match message {
        Message::Help(help) => printed = outcome::print(help),
        Message::Diagnostics(warnings) => outcome::report(&warnings),
        Message::Command(_) if !is_verbose => {}
        Message::Warning(text) => to_stderr(format!("\x1b[1;33mwarning\x1b[0m: {text}\n")),
        message => to_stderr(format!("{message}\n")),
    });
    signals.obey();
    built.map_err(|error| match error {
        Error::Usage(message) => Failure::Usage(message),
        Error::Options(refusal) => Failure::Refused(refusal),
        error => Failure::Failed(error.to_string()),
    })?;
    printed
}

/// Holds back SIGINT and SIGTERM until the build has cleaned up.
#[derive(Clone, Default)]
struct Signals {
    has_come: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
}

impl Signals {
    fn watch() -> io::Result<Self> {
        let signals = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, signals.number.clone(), signal as usize)?;
            flag::register(signal, signals.has_come.clone())?;
        }
        // A build that waits on a pipe never sees the flag, and must still end.
        let late = signals.clone();
        thread::Builder::new().spawn(move || {
            while !late.has_come.load(Ordering::SeqCst) {
                thread::sleep(GRACE);
            }
            thread::sleep(GRACE);
            late.obey();
        })?;
        Ok(signals)
    }

    /// Dies of the signal that has come, if any, since that is what makes a shell stop its script.
    fn obey(&self) {
        if self.has_come.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(self.number.load(Ordering::SeqCst) as i32);
        }
    }
}

impl Request {
    fn read(mut line: Line) -> Result<Self, Failure> {
        let mut request = Self::default();
        loop {
            if line.escape() {
                request.hip_args.extend(&mut line);
            } else if line.flag("compile-only") {
                request.is_compile_only = true;
            } else if line.flag("internal") {
                request.is_internal = true;
            } else if line.flag("untrusted") {
                request.is_untrusted = true;
            } else if line.flag("verbose") {
                request.is_verbose = true;
            } else if !request.read_value(&mut line)? {
                let Some(word) = line.next() else { return Ok(request) };
                // `--` is taken by HIP, so a file with a leading dash is known by being there.
                if word.as_encoded_bytes().starts_with(b"-") && !Path::new(&word).exists() {
                    return Err(Failure::unexpected(&word));
                }
                request.inputs.push(word);
            }
        }
    }

    /// Takes a flag with a value, if one is next.
    fn read_value(&mut self, line: &mut Line) -> Result<bool, Failure> {
        let slots = [
            ("target", &mut self.target),
            ("output", &mut self.output),
            ("options", &mut self.options),
            ("link-options", &mut self.link_options),
        ];
        for (name, slot) in slots {
            if let Some(value) = line.value(name)? {
                return match slot.replace(value) {
                    Some(_) => Err(Failure::Usage(format!("--{name} is given twice"))),
                    None => Ok(true),
                };
            }
        }
        Ok(false)
    }

    fn into_job(self) -> Result<Job, Failure> {
        let required = |value: Option<OsString>, flag: &str| {
            let value = value.filter(|value| !value.is_empty());
            value.ok_or_else(|| Failure::Usage(format!("{flag} is missing")))
        };
        let target = required(self.target, "--target ID")?;
        let job = Job::new(target.to_string_lossy(), required(self.output, "--output FILE")?)
            .options(self.options.unwrap_or_default())
            .link_options(self.link_options.unwrap_or_default())
            .hip_args(self.hip_args);
        let job = self.inputs.into_iter().fold(job, Job::input);
        let job = if self.is_compile_only { job.compile_only() } else { job };
        let job = if self.is_untrusted { job.untrusted() } else { job };
        Ok(if self.is_internal { job.internal() } else { job })
    }
}
