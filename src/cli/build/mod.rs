//! `optdef build`

mod signals;

use std::ffi::OsStr;
use std::path::Path;

use crate::cli::flags::{self, Flags, Id};
use crate::cli::outcome::{self, Failure};
use crate::driver::{Driver, Error, Job, Message, SourceLanguage};
use crate::emit::doc::terminal::write_stderr;
use signals::Signals;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let (job, is_verbose) = (job(flags)?, flags.variables().verbose);
    if cfg!(not(unix)) {
        return Err(Failure::Failed("'optdef build' runs only on Unix".into()));
    }
    let mut printed = Ok(());
    let signals = Signals::watch()
        .map_err(|cause| Failure::Failed(format!("cannot watch for signals: {cause}")))?;
    let job = job.interrupted_by(signals.flag());
    let built = Driver::from_env().build(&job, |message| match message {
        Message::Help(help) => printed = outcome::print(help),
        Message::Diagnostics(warnings) => warnings.print(),
        Message::Command(_) if !is_verbose => {}
        Message::Warning(text) => outcome::warn(text),
        message => write_stderr(&format!("{message}\n")),
    });
    signals.obey();
    built.map_err(|error| match error {
        Error::Usage(message) => Failure::Usage(message),
        Error::Options(refusal) => Failure::Refused(refusal),
        error => Failure::Failed(error.to_string()),
    })?;
    printed
}

fn job(flags: &Flags) -> Result<Job, Failure> {
    // The words after `--` are HIP's options, so `--` cannot mark a file whose name starts with a
    // dash. Such a word counts as a file if that file exists.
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
    let job = match variables.source_language {
        Some(flags::SourceLanguage::Opencl) => job.language(SourceLanguage::OpenCl),
        Some(flags::SourceLanguage::Hip) => job.language(SourceLanguage::Hip),
        None => job,
    };
    let job = if variables.compile_only { job.compile_only() } else { job };
    let job = if variables.untrusted { job.untrusted() } else { job };
    Ok(if variables.internal { job.internal() } else { job })
}
