//! From a table to text: Rust, C and C++ sources, help, manuals and completions.

#[cfg(feature = "generate")]
pub mod c;
pub mod doc;
#[cfg(any(feature = "generate", feature = "driver"))]
pub(crate) mod files;
#[cfg(feature = "codegen")]
pub(crate) mod rust;
#[doc(hidden)]
pub mod support;
