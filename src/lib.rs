//! Compiler options from one declarative table.
//!
//! A build script turns a TOML table into static descriptors and a struct of typed variables. A
//! [`Parser`] fills that struct from command strings or argument arrays, and gives [`Options`]:
//! the variables, the options seen, and the arguments to hand to later tools.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::opencl::{self, Build, ClStd, DumpFlags, Id, Sink};
//!
//! let options = opencl::parse("-cl-std=CL2.0 -D N=4 -save-temps")?;
//! assert_eq!(options.variables().cl_std, ClStd::Cl2_0);
//! assert!(options.is_seen(Id::DumpFlags));
//! assert_eq!(options.sink(Sink::Clang).last().unwrap().to_str(), Some("-DN=4"));
//!
//! let dumps = options.dumps(Build::gpu("gfx90a").number(3));
//! assert!(dumps.is_set(DumpFlags::ISA));
//! assert_eq!(dumps.path(".s").to_str(), Some("_temp_3_gfx90a.s"));
//! # }
//! # Ok::<(), optdef::Diagnostics>(())
//! ```
//!
//! | To | See | Feature |
//! |---|---|---|
//! | parse OpenCL build options | `opencl` | `opencl` |
//! | parse hiprtc options | `hip` | `hip` |
//! | use a table of your own | `codegen`, [`include_table!`] | `codegen`, to build |
//! | read a program's command line, with help and errors | [`Parser::parse_main`] | `terminal`, for colour |
//! | ask which intermediates to dump | [`dumps`] | |
//! | read environment variables | [`settings`] | |
//! | give each stage its options and its cache key | [`stage`] | |
//! | print help, manuals and completions | [`doc`] | |
//! | compile kernels with clang | `driver` | `driver` |
//! | call from C or C++ | `include/optdef.h` | `capi` |
//! | import clr's `OPTIONS.def` | `import` | `import` |
//! | import a table of LLVM's | `import::llvm` | `llvm` |
//! | give a table to C or C++ | `generate` | `generate` |
//!
//! The default feature, `cli`, builds the `optdef` command and turns on all but `capi`. A library
//! sets `default-features = false`.

#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "cli")]
mod cli;
mod common;
mod emit;
mod options;
mod parse;
#[cfg(feature = "codegen")]
mod read;
#[cfg(feature = "opencl")]
mod rocm;
pub mod table;

#[cfg(feature = "codegen")]
pub mod codegen {
    //! From a table file to Rust code, or to a table that is ready at run time.
    //!
    //! In `build.rs`:
    //!
    //! ```no_run
    //! optdef::codegen::build("options.def.toml");
    //! ```
    //!
    //! Then [`include_table!`](crate::include_table) puts the code in a module of your choice.
    //! `docs/guides/tutorial.md` walks through both, and `docs/reference/table-format.md` describes
    //! every key.

    pub use crate::emit::rust::build;
    pub use crate::read::toml::TableFile;
}

/// The `optdef` command, and the reader of its own for the fuzzer. It is no part of the interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __command {
    pub use crate::cli::{database_entries, main};
}

pub use common::diagnostic;
pub use common::limits;
pub use common::value::{Typed, Value};
#[doc(no_inline)]
pub use diagnostic::{Diagnostic, Diagnostics};
#[cfg(feature = "generate")]
pub use emit::c as generate;
pub use emit::doc;
#[doc(hidden)]
pub use emit::support as __private;
pub use options::{
    Argument, Assignment, Cause, Claiming, CommandLine, Edit, Input, Options, Parser, SinkArgs,
    dumps, stage,
};
pub use parse::settings;
#[cfg(feature = "import")]
pub use read::import;
#[cfg(feature = "driver")]
pub use rocm::driver;
#[cfg(feature = "hip")]
pub use rocm::hip;
#[cfg(feature = "opencl")]
pub use rocm::opencl;
pub use table::{Quoting, Table};
