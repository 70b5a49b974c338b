//! The import of LLVM's option tables, and the results held against LLVM's own library.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../support/mod.rs"]
mod support;

mod answer;
mod builds;
mod comparison;
mod faults;
mod generated;
mod library;
mod pages;
mod records;
mod rows;
mod script;
