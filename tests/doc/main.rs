//! Help, Markdown, man pages and completions.
#![cfg(all(feature = "hip", feature = "codegen"))]

#[path = "../support/mod.rs"]
mod support;

mod completions;
mod help;
mod hostile;
mod log;
mod names;
mod pages;
mod process;
mod program;
mod reference;
mod tables;
