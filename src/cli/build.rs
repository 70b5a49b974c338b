//! `optdef build`

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use optdef::driver::{Driver, Error, Job, Message};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::flags::{Flags, Id};
use crate::outcome::{self, Failure, to_stderr};

/// The least time that an interrupted build gets to clean up.
const GRACE: Duration = Duration::from_secs(2);

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let (job, is_verbose) = (job(flags)?, flags.variables().verbose);
    let mut printed = Ok(());
    let signals = Signals::watch()
        .map_err(|cause| Failure::Failed(format!("cannot watch for signals: {cause}")))?;
    let job = job.interrupted_by(signals.has_come.clone());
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

fn job(flags: &Flags) -> Result<Job, Failure> {
    // `--` is taken by HIP, so a file with a leading dash is known by being there.
    let is_no_file =
        |word: &OsStr| word.as_encoded_bytes().starts_with(b"-") && !Path::new(word).exists();
    let inputs = || flags.all([Id::Word, Id::Unknown]);
    if let Some(stray) = inputs().find(|input| input.values().any(is_no_file)) {
        return Err(flags.unexpected(stray));
    }
    let required = |id, flag: &str| {
        let value = flags.once(id)?.filter(|value| !value.is_empty());
        value.ok_or_else(|| Failure::Usage(format!("{flag} is missing")))
    };
    let target = required(Id::Target, "--target ID")?;
    let job = Job::new(target.to_string_lossy(), required(Id::OutputFile, "--output FILE")?)
        .options(flags.once(Id::BuildOptions)?.unwrap_or_default())
        .link_options(flags.once(Id::LinkOptions)?.unwrap_or_default())
        .hip_args(flags.values(Id::Escaped));
    let job = inputs().flat_map(|input| input.values()).fold(job, Job::input);
    let variables = flags.variables();
    let job = if variables.compile_only { job.compile_only() } else { job };
    let job = if variables.untrusted { job.untrusted() } else { job };
    Ok(if variables.internal { job.internal() } else { job })
}
