//! `optdef build`

use std::ffi::OsString;
use std::path::Path;

use optdef::driver::{Driver, Error, Job, Message};

use crate::line::Line;
use crate::outcome::{self, Failure, to_stderr};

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
    is_verbose: bool,
}

pub fn run(line: Line) -> Result<(), Failure> {
    let request = Request::read(line)?;
    let is_verbose = request.is_verbose;
    let mut printed = Ok(());
    let built = Driver::from_env().build(&request.into_job()?, |message| match message {
        Message::Help(help) => printed = outcome::print(help),
        Message::Diagnostics(warnings) => outcome::report(&warnings),
        Message::Command(_) if !is_verbose => {}
        Message::Warning(text) => to_stderr(format!("\x1b[1;33mwarning\x1b[0m: {text}\n")),
        message => to_stderr(format!("{message}\n")),
    });
    built.map_err(|error| match error {
        Error::Usage(message) => Failure::Usage(message),
        Error::Options(refusal) => Failure::Refused(refusal),
        error => Failure::Failed(error.to_string()),
    })?;
    printed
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
        Ok(if self.is_internal { job.internal() } else { job })
    }
}
