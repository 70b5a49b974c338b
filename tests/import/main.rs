//! The imports of other programs' option tables.
#![cfg(feature = "import")]

#[path = "../support/mod.rs"]
mod support;

mod clr;
#[cfg(feature = "cli")]
mod llvm;
