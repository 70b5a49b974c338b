//! Typed environment variables, with overrides.
//!
//! A [`Settings`] is a snapshot: it reads the environment once, and never writes it. A value comes
//! from the first of these that has one: an override, the variable, its bit in a mask variable, the
//! default.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::opencl::{self, setting::AMD_OCL_BUILD_OPTIONS};
//! use optdef::settings::{Origin, Settings};
//!
//! let settings = Settings::from_vars(opencl::Schema, [("AMD_OCL_BUILD_OPTIONS", "-g")]);
//! {
//!     let _guard = settings.scoped(AMD_OCL_BUILD_OPTIONS, "-O0".into())?;
//!     assert_eq!(settings.get(AMD_OCL_BUILD_OPTIONS)?.unwrap(), "-O0");
//! }
//! assert_eq!(settings.origin(AMD_OCL_BUILD_OPTIONS), Origin::Environment);
//! assert!(opencl::parser().environment(&settings).parse("")?.variables().debug);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_name;
#[cfg(feature = "capi")]
mod for_c;
mod read;
mod snapshot;
mod state;
mod typed;

pub use by_name::Entry;
pub use snapshot::Settings;
#[cfg(feature = "capi")]
pub(crate) use state::OverrideId;
pub use state::{Guard, Origin};
pub use typed::Setting;
