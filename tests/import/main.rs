//! The importer of `OPTIONS.def` files.
#![cfg(feature = "import")]

mod any_input;
mod clr;
#[cfg(feature = "cli")]
mod command;
mod errors;
mod extends;
mod limits;
mod preprocessor;
mod rows;
mod sample;
mod support;
