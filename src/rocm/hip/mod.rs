//! The options of `hiprtcCompileProgram`.
//!
//! The table knows the options that a driver must act on, and forwards all others to clang.
//!
//! ```
//! use optdef::hip::{self, Sink};
//!
//! let options = hip::parse_args(["--offload-arch=gfx90a", "-D N=4", "-Wall"])?;
//! assert_eq!(options.variables().offload_arch.as_deref().unwrap(), "gfx90a");
//! assert!(options.sink(Sink::Clang).eq(["-DN=4", "-Wall"].map(std::ffi::OsStr::new)));
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

crate::include_table!("hip");
