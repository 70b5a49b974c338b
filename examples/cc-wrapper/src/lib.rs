//! The front half of a compiler cache: it takes the command line of `gcc`, `clang` or `clang-cl`,
//! and says which arguments belong to which step and whether the result can be cached.
//!
//! All that it knows about options is in `cc.def.toml`.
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

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::stage::CacheKey;
use optdef::{Diagnostics, Quoting};

use cc::{Action, Mode, Options, Sink, Stage};

/// The code that is generated from the table.
pub mod cc {
    optdef::include_table!("cc");
}

/// One call of a compiler.
#[derive(Clone, Debug)]
pub struct Invocation {
    compiler: PathBuf,
    options: Options<'static>,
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
        let compiler = compiler.into();
        let mode = mode_of(&compiler);
        let quoting = if mode == Mode::Cl { Quoting::Windows } else { Quoting::Gnu };
        let parser = cc::parser().mode(mode).quoting(quoting).response_files();
        Ok(Self { compiler, options: parser.parse_args(arguments)? })
    }

    /// The parsed arguments.
    pub fn options(&self) -> &Options<'static> {
        &self.options
    }

    /// The compiler with the arguments for one step. The caller adds the step's own files.
    pub fn command(&self, step: Sink) -> Command {
        let mut command = Command::new(&self.compiler);
        command.args(self.options.sink(step));
        command
    }

    /// The options' share of the key for the result, if this call compiles one file to an object.
    /// A cache hashes it together with the compiler and the preprocessed text.
    pub fn cache_key(&self) -> Option<CacheKey> {
        let variables = self.options.variables();
        let is_cacheable = variables.action == Action::Object && variables.inputs.len() == 1;
        is_cacheable.then(|| self.options.cache_key(Stage::Compile))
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
