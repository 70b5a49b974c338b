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
//! | read environment variables | [`settings`] | |
//! | give each stage its options and its cache key | [`stage`] | |
//! | print help, manuals and completions | [`doc`] | |
//! | compile kernels with clang | `driver` | `driver` |
//! | call from C or C++ | `include/optdef.h` | `capi` |
//! | import a table of LLVM's | `import::llvm` | `llvm` |
//! | give a table to C or C++ | `generate` | `codegen` |
//!
//! The default feature, `cli`, builds the `optdef` command and turns on all but `capi`. A library
//! sets `default-features = false`.

pub mod diagnostic;
pub mod doc;
pub mod limits;
mod options;
mod parse;
mod parser;
pub mod settings;
mod source;
pub mod stage;
pub mod table;
pub mod text;
mod value;

#[cfg(feature = "capi")]
mod capi;
#[cfg(any(feature = "codegen", feature = "capi"))]
mod clr;
#[cfg(feature = "codegen")]
pub mod codegen;
#[cfg(feature = "driver")]
pub mod driver;
#[cfg(feature = "codegen")]
pub mod generate;
#[cfg(feature = "hip")]
pub mod hip;
#[cfg(any(feature = "capi", feature = "codegen"))]
mod image;
#[cfg(feature = "codegen")]
pub mod import;
#[cfg(feature = "opencl")]
pub mod opencl;

#[doc(hidden)]
#[path = "support.rs"]
pub mod __private;

/// Runs the README's example.
#[cfg(all(doctest, feature = "opencl"))]
#[doc = include_str!("../README.md")]
struct Readme;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use options::{Argument, Assignment, Cause, Edit, Input, Options, SinkArgs};
pub use parser::Parser;
pub use table::{Quoting, Table};
pub use value::{Typed, Value};
