//! Documents made from a table: help, Markdown, a man page and shell completions. A [`Program`]
//! prints them when its command line asks.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::doc::{Audience, Manual};
//!
//! let manual = Manual::new(optdef::opencl::TABLE);
//! assert!(manual.help(80).contains("Default: CL1.2."));
//! assert_eq!(manual.completions("-cl-std=CL3"), ["-cl-std=CL3.0", "-cl-std=CL3.1"]);
//!
//! assert!(!manual.markdown().contains("-buildlog="));
//! assert!(manual.audience(Audience::Support).markdown().contains("-buildlog="));
//! # }
//! ```

// `describe` turns a table into an `outline`, which `help`, `markdown` and `man` only lay out.
mod builtin;
mod complete;
mod coverage;
mod describe;
mod help;
mod man;
mod manual;
mod markdown;
mod outline;
mod program;
mod reply;
mod shell;
pub(crate) mod terminal;
mod wrap;

pub use coverage::Audience;
pub use manual::Manual;
pub use program::Program;
pub use reply::Reply;
pub use shell::{Shell, UnknownShell};
