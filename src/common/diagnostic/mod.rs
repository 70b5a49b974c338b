//! Errors and warnings, each with a stable code, a place and advice.

mod code;
mod location;
mod problem;
mod render;
mod report;
pub(crate) mod similar;

pub use code::{Code, Severity};
pub use location::Location;
pub use problem::Diagnostic;
pub use report::Diagnostics;
