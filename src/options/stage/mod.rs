//! Which stage reads which option: views, traces, unused options and cache keys.
//!
//! A table lists its stages in order, and for each option the stages that read it. A stage gets a
//! view with accessors for those options alone, so its cache key cannot miss one.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::opencl::{self, ClStd, Stage, stage};
//!
//! let options = opencl::parse("-cl-std=CL2.0 -cl-opt-disable")?;
//! let frontend: stage::Frontend = options.view();
//! assert_eq!(frontend.cl_std(), ClStd::Cl2_0);
//!
//! let same = opencl::parse("-O0 -cl-std=cl2.0 -save-temps")?;
//! assert_eq!(options.cache_key(Stage::Backend), same.cache_key(Stage::Backend));
//! # }
//! # Ok::<(), optdef::Diagnostics>(())
//! ```
//!
//! The front end is not declared to read `-fbin-exe`, so this does not compile:
//!
//! ```compile_fail,E0599
//! use optdef::opencl::{self, stage};
//!
//! let options = opencl::parse("").unwrap();
//! let frontend: stage::Frontend = options.view();
//! frontend.bin_exe();
//! ```

mod files;
mod key;
mod scope;
mod trace;
mod unused;
mod uses;
mod view;

pub use key::CacheKey;
pub use trace::Trace;
pub use unused::{Reason, Unused};
pub use uses::StageUse;
pub use view::{StageView, View};
