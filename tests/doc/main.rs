//! Help, Markdown, man pages and completions.
#![cfg(all(feature = "hip", feature = "codegen"))]

mod completions;
mod help;
mod hostile;
mod log;
mod pages;
mod reference;
mod tables;
mod tools;
