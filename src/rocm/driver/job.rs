//! What to build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::error::{Error, Result, quoted};
use super::object::{SourceLanguage, is_object};
use crate::emit::files::{FileWriter, is_same_file, is_stream};
use crate::options::Parser;
use crate::table::Schema;

/// One run of the driver: inputs, options, a target and an output.
///
/// An input is an OpenCL source (`.cl`, `.clcpp`), a HIP source (`.hip`), or an object or library
/// that an earlier job made. The output is a code object, unless the job is
/// [`compile_only`](Self::compile_only) or its options ask for a library or for bitcode.
///
/// ```
/// use optdef::driver::Job;
///
/// let compile = Job::new("gfx90a", "math.o").input("math.cl").options("-O2").compile_only();
/// let library = Job::new("gfx90a", "math.a").input("math.o").link_options("-create-library");
/// let program = Job::new("gfx90a", "main.hsaco").input("main.cl").input("math.a");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    pub(super) target: String,
    pub(super) output: PathBuf,
    pub(super) inputs: Vec<PathBuf>,
    pub(super) options: OsString,
    pub(super) link_options: OsString,
    pub(super) hip_args: Vec<OsString>,
    pub(super) language: Option<SourceLanguage>,
    pub(super) is_compile_only: bool,
    is_internal: bool,
    is_untrusted: bool,
    pub(super) interrupt: Arc<AtomicBool>,
}

impl Job {
    /// A job without inputs or options, for a target id such as `gfx90a:xnack+`.
    pub fn new(target: impl Into<String>, output: impl Into<PathBuf>) -> Self {
        Self {
            target: target.into(),
            output: output.into(),
            inputs: Vec::new(),
            options: OsString::new(),
            link_options: OsString::new(),
            hip_args: Vec::new(),
            language: None,
            is_compile_only: false,
            is_internal: false,
            is_untrusted: false,
            interrupt: Arc::default(),
        }
    }

    /// Adds an input.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(path.into());
        self
    }

    /// Takes every input that is no object or library for a source in this language, whatever its
    /// name is. HIP kernels are often called `.cpp`.
    pub fn language(self, language: SourceLanguage) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Sets the options for OpenCL sources, as `clBuildProgram` takes them.
    pub fn options(self, options: impl Into<OsString>) -> Self {
        Self { options: options.into(), ..self }
    }

    /// Sets the options for an OpenCL link, as `clLinkProgram` takes them.
    pub fn link_options(self, options: impl Into<OsString>) -> Self {
        Self { link_options: options.into(), ..self }
    }

    /// Sets the options for HIP sources, as `hiprtcCompileProgram` takes them.
    pub fn hip_args(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self { hip_args: arguments.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes an object from one source, to be linked later.
    pub fn compile_only(self) -> Self {
        Self { is_compile_only: true, ..self }
    }

    /// Makes this an internal build, which takes internal options and may write every dump.
    pub fn internal(self) -> Self {
        Self { is_internal: true, ..self }
    }

    /// Takes the options, and those that objects carry, as a stranger's. See [`Parser::untrusted`].
    pub fn untrusted(self) -> Self {
        Self { is_untrusted: true, ..self }
    }

    /// Lets a signal handler or another thread end the build by setting `flag`. The build then
    /// stops clang, removes its scratch files and fails with [`Error::Interrupted`].
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: flag, ..self }
    }

    /// `parser`, taking the options that this job may have.
    pub(super) fn parser<S: Schema>(&self, parser: Parser<S>) -> Parser<S> {
        let parser = if self.is_internal { parser.internal() } else { parser };
        if self.is_untrusted { parser.untrusted() } else { parser }
    }

    /// The language of the input at `path`, if that is a source: the one that the job names, or
    /// else the one that goes with the file's name.
    pub(super) fn language_of(&self, path: &Path) -> Option<SourceLanguage> {
        if self.language.is_some() {
            return self.language.filter(|_| !is_object(path));
        }
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "cl" | "clcpp" => Some(SourceLanguage::OpenCl),
            "hip" => Some(SourceLanguage::Hip),
            _ => None,
        }
    }

    pub(super) fn has_source(&self, language: SourceLanguage) -> bool {
        self.inputs.iter().any(|path| self.language_of(path) == Some(language))
    }

    /// A lone source is one build. Otherwise the link is a build of its own, after the sources.
    pub(super) fn link_number(&self) -> u32 {
        let sources = self.inputs.iter().filter_map(|path| self.language_of(path)).count();
        if self.inputs.len() == 1 { 0 } else { sources as u32 }
    }

    /// Refuses an output or a `log` that would replace a file which `writer` knows as read. The
    /// build learns of such files as it goes, so it asks more than once.
    pub(super) fn check_destinations(&self, writer: &FileWriter, log: Option<&Path>) -> Result<()> {
        let destinations = [("output", Some(&*self.output)), ("build log", log)];
        for (what, path) in destinations {
            if let Some(path) = path.filter(|path| writer.is_protected(path)) {
                return Err(Error::Usage(format!("the {what} {} is also an input", quoted(path))));
            }
        }
        Ok(())
    }

    /// How the names of dumps start where the options give no prefix. As in gcc, they are named
    /// after the output, so that builds in one directory keep theirs apart.
    pub(super) fn dump_prefix(&self) -> &Path {
        // Nothing belongs next to `/dev/null` or a pipe.
        let is_stream = is_stream(&self.output).unwrap_or(false);
        let input_name = self.inputs.first().and_then(|input| input.file_name());
        input_name.filter(|_| is_stream).map_or(&self.output, Path::new)
    }

    pub(super) fn is_output(&self, path: &Path) -> bool {
        is_same_file(path, &self.output)
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_one_source = matches!(&self.inputs[..], [one] if self.language_of(one).is_some());
        let problem = if self.inputs.is_empty() {
            "there is no input file"
        } else if self.is_compile_only && !is_one_source {
            "--compile-only makes one object, so it takes one source"
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem.to_owned()))
    }

    /// Options of the other language are refused, as the output would not be what they ask for.
    pub(super) fn check_language(&self, language: SourceLanguage) -> Result<()> {
        let is_given = |options: &OsString| !options.as_encoded_bytes().trim_ascii().is_empty();
        let problem = match language {
            SourceLanguage::OpenCl if self.hip_args.iter().any(is_given) => {
                "the arguments after '--' are for HIP; OpenCL takes --options"
            }
            SourceLanguage::Hip if is_given(&self.options) || is_given(&self.link_options) => {
                "--options and --link-options are for OpenCL; HIP takes its arguments after '--'"
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(problem.to_owned()))
    }
}
