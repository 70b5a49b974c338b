//! The helpers of all test suites. Each suite mounts this folder as `support`.

#![allow(dead_code, reason = "no suite uses every helper")]

pub mod cases;
pub mod laws;
pub mod native;
pub mod scratch;
pub mod tablegen;
pub mod typeset;
pub mod walkthrough;

use std::path::{Path, PathBuf};

/// The path of a file in this repository.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The language and the text of each fenced block of a page.
pub fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}
