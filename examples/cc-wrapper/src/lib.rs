//! The front half of a compiler cache: it takes the command line of `gcc`, `clang` or `clang-cl`,
//! and says which arguments belong to which step and whether the result can be cached.
//!
//! All that it knows about options is in `cc.def.toml`, and in `passed.def.toml` for those that
//! the compiler passes on to other tools.
//!
//! ```
//! use cc_wrapper::cc::{OptLevel, Sink};
//! use cc_wrapper::Invocation;
//!
//! let call = Invocation::new("gcc", ["-O2", "-D", "N=4", "-fwrapv", "-c", "a.c", "-o", "a.o"])?;
//! assert_eq!(call.options().variables().opt_level, OptLevel::O2);
//! assert!(call.command(Sink::Preprocessor).get_args().eq(["-E", "-O2", "-DN=4", "-fwrapv"]));
//! assert!(call.command(Sink::Compiler).get_args().eq(["-O2", "-fwrapv"]));
//! assert!(call.cache_key().is_some());
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

#![deny(missing_docs)]

mod passed;
mod rewrite;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::settings::Settings;
use optdef::stage::CacheKey;
use optdef::{Diagnostics, Quoting};

use cc::{Action, Id, Language, Mode, Options, Sink, Stage, Tag};
use passed::Passed;

/// The code that is generated from the table.
pub mod cc {
    optdef::include_table!("cc");
}

/// One call of a compiler.
#[derive(Clone, Debug)]
pub struct Invocation {
    compiler: PathBuf,
    /// Where the compiler was called. It is empty for the working directory.
    directory: PathBuf,
    options: Options<'static>,
    /// The options that the steps get.
    for_steps: Options<'static>,
    passed: Passed,
}

impl Invocation {
    /// Reads the `arguments` for `compiler`, and the response files that they name.
    ///
    /// # Errors
    ///
    /// Every error in the arguments. A wrapper would then run the compiler on them unchanged.
    pub fn new(
        compiler: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, Diagnostics> {
        Self::for_client("", &Settings::from_env(cc::Schema), compiler, arguments)
    }

    /// Like [`Self::new`], for a server whose client has another `directory` and `environment`.
    pub fn for_client(
        directory: impl Into<PathBuf>,
        environment: &Settings<cc::Schema>,
        compiler: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, Diagnostics> {
        let (directory, compiler) = (directory.into(), compiler.into());
        let mode = mode_of(&compiler);
        let quoting = if mode == Mode::Cl { Quoting::Windows } else { Quoting::Gnu };
        let parser = cc::parser().mode(mode).quoting(quoting).environment(environment);
        let options = parser.response_files_in(&directory).parse_args(arguments)?;
        Self::of(compiler, directory, options)
    }

    fn of(
        compiler: PathBuf,
        directory: PathBuf,
        options: Options<'static>,
    ) -> Result<Self, Diagnostics> {
        let passed = Passed::read(&options, &directory)?;
        let for_steps = rewrite::without_idle_languages(&options)?;
        Ok(Self { compiler, directory, options, for_steps, passed })
    }

    /// The same call with the paths under the client's directory made relative, so that two
    /// checkouts of a project share their keys.
    ///
    /// # Errors
    ///
    /// If the arguments cannot stand in one line, as when both `/link` and `--` take the rest.
    pub fn relocatable(&self) -> Result<Self, Diagnostics> {
        let directory = std::path::absolute(Path::new(".").join(&self.directory));
        let options = rewrite::relative_to(&self.options, &directory.unwrap_or_default())?;
        Self::of(self.compiler.clone(), self.directory.clone(), options)
    }

    /// The parsed arguments.
    pub fn options(&self) -> &Options<'static> {
        &self.options
    }

    /// Each input file, with the language that a `-x` before it gives it.
    pub fn sources(&self) -> impl Iterator<Item = (&Path, Option<Language>)> {
        self.options.inputs().filter(|input| input.id() == Id::Inputs).filter_map(|input| {
            let language = input.state().language.filter(|&it| it != Language::None);
            Some((Path::new(input.value()?), language))
        })
    }

    /// The compiler with the arguments for one step. The caller adds the step's own files.
    pub fn command(&self, step: Sink) -> Command {
        self.compiler_with(self.for_steps.sink(step))
    }

    /// The whole command that prints the preprocessed text. It also writes the make rule, if the
    /// call asks for one, so that is there even when the object comes from the cache.
    ///
    /// # Errors
    ///
    /// As for [`Self::relocatable`].
    pub fn preprocess(&self) -> Result<Command, Diagnostics> {
        let (object, rule) = (self.object(), self.dependency_file());
        let edited = rewrite::for_preprocessing(&self.options, &object, rule.as_deref())?;
        Ok(self.compiler_with(edited.to_args()?))
    }

    /// The options' share of the key for the result, if this call compiles one file to an object.
    /// A cache hashes it together with the compiler, the preprocessed text and the [`Self::files`].
    /// Debug information and coverage data name the directory, so with those it hashes that too.
    pub fn cache_key(&self) -> Option<CacheKey> {
        let variables = self.options.variables();
        let is_cacheable = variables.action == Action::Object
            && matches!(&variables.inputs[..], [source] if source.as_os_str() != "-")
            && self.options.all(Tag::Uncacheable).next().is_none()
            && !self.passed.hides_file_names();
        is_cacheable.then(|| self.options.cache_key(Stage::Compile))
    }

    /// The files that the options name, and that `stage` or an earlier one reads.
    pub fn files(&self, stage: Stage) -> Vec<PathBuf> {
        let named = self.options.files(stage).into_iter().map(|file| self.directory.join(file));
        named.chain(self.passed.files(stage, &self.directory)).collect()
    }

    /// Where the call writes its make rule, from the client's directory.
    pub fn dependency_file(&self) -> Option<PathBuf> {
        let variables = self.options.variables();
        let passed_first = self.options.last_value(Id::PassedDependencies).map(Path::new);
        let named = self.passed.dependency_file().or(passed_first);
        let named = named.or(variables.dependency_file.as_deref()).map(Path::to_owned);
        let is_derived = self.options.is_written(Id::Dependencies);
        named.or_else(|| is_derived.then(|| self.object().with_extension("d")))
    }

    fn object(&self) -> PathBuf {
        let source = self.sources().next().and_then(|(path, _)| path.file_name());
        let default = || Path::new(source.unwrap_or_default()).with_extension("o");
        self.options.variables().output.as_deref().map_or_else(default, Path::to_owned)
    }

    fn compiler_with(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(&self.compiler);
        command.args(arguments);
        if !self.directory.as_os_str().is_empty() {
            command.current_dir(&self.directory);
        }
        command
    }
}

/// Compilers have names such as `x86_64-linux-gnu-gcc-12` and `clang++-19`.
fn mode_of(compiler: &Path) -> Mode {
    match compiler.file_name().unwrap_or_default().to_string_lossy() {
        name if name.contains("clang-cl") => Mode::Cl,
        name if name.contains("clang") => Mode::Clang,
        _ => Mode::Gcc,
    }
}
