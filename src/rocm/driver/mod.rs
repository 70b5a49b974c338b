//! An OpenCL and HIP compiler driver on stock clang.
//!
//! It turns sources into AMDGPU code objects with clang, lld and the ROCm device libraries. It runs
//! on Unix, and needs no GPU. `optdef build` is a thin layer on it, and `docs/reference/driver.md` is the
//! manual of both.
//!
//! ```no_run
//! use optdef::driver::{Driver, Job};
//!
//! let job = Job::new("gfx90a", "saxpy.hsaco").input("saxpy.cl").options("-O2 -save-temps");
//! Driver::from_env().build(&job, |message| eprintln!("{message}"))?;
//! # Ok::<(), optdef::driver::Error>(())
//! ```
//!
//! Its source is also an example of using optdef. `opencl/views.rs` and `hip.rs` read the options
//! through stage views into arguments for clang, and `pipeline.rs` runs what clang makes of them.

mod accuracy;
mod clang;
mod consistency;
pub(crate) mod environment;
mod error;
mod headers;
mod hip;
mod input;
mod job;
mod libraries;
mod log;
mod object;
mod opencl;
mod pipeline;
mod plan;
mod process;
mod run;
mod target;
mod tools;

pub use error::Error;
pub use job::Job;
pub use log::Message;
pub use object::SourceLanguage;
pub use run::Driver;
