//! The importer of `OPTIONS.def` files.

mod any_input;
#[cfg(feature = "cli")]
mod command;
mod errors;
mod extends;
mod fixture;
mod limits;
mod preprocessor;
mod rows;
mod sample;
mod whole;
