//! The result of a parse, and what can be asked of it.
//!
//! `result.rs` defines [`Options`]. Most other files add one group of methods to that type.

mod argument;
mod claiming;
pub(crate) mod compare;
pub mod dumps;
mod edit;
pub(crate) mod history;
mod input;
mod invocation;
mod merge;
pub(crate) mod order;
mod parser;
mod query;
mod render;
mod result;
pub(crate) mod sink;
mod splice;
pub mod stage;

pub use argument::Argument;
pub use claiming::Claiming;
pub use edit::Edit;
pub use history::{Assignment, Cause};
pub use input::Input;
pub use invocation::CommandLine;
pub use parser::Parser;
pub use result::Options;
pub(crate) use result::Parsed;
pub use sink::SinkArgs;
