//! The options of `clBuildProgram`, `clCompileProgram` and `clLinkProgram`.
//!
//! Most of this module is generated from `options.def.toml`.
//!
//! ```
//! use optdef::opencl::{self, OptLevel};
//! use optdef::settings::Settings;
//!
//! // Once, when the runtime starts.
//! let parser = opencl::parser().environment(&Settings::from_env(opencl::Schema));
//!
//! // For each program.
//! match parser.parse("-O1 -ignore-env") {
//!     Ok(options) => assert_eq!(options.variables().opt_level, OptLevel::O1),
//!     Err(log) => eprintln!("{log}"),
//! }
//! ```

mod device;
mod link;
pub(crate) mod log;

crate::include_table!("opencl");

pub use link::{Call, Unit};

#[doc(no_inline)]
pub use crate::dumps::Build;

/// The dumps of one OpenCL or HIP build.
pub type Dumps<'d> = crate::options::dumps::Dumps<'d, DumpFlags>;
