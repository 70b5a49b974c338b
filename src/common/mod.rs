//! What every other folder builds on: limits, users' text, diagnostics and typed values.

pub mod diagnostic;
pub(crate) mod keep;
pub mod limits;
#[cfg(feature = "driver")]
pub(crate) mod shell;
pub(crate) mod text;
pub(crate) mod value;
