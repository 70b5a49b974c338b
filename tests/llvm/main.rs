//! The import of LLVM's option tables, and the results held against LLVM's own library.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod answer;
mod comparison;
mod faults;
mod generated;
mod library;
mod pages;
mod records;
mod rows;
#[allow(dead_code, reason = "the tests of tables use the rest")]
#[path = "../tables/scratch.rs"]
mod scratch;
mod script;
mod tablegen;
#[allow(dead_code, reason = "the tests of the C interface use the rest")]
#[path = "../capi/tools.rs"]
mod tools;
#[path = "../tables/walkthrough.rs"]
mod walkthrough;

/// `tools` looks for this here.
mod client {
    use std::path::{Path, PathBuf};

    pub fn project_file(path: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
    }
}
