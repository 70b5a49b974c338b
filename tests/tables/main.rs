//! The table reader and the generator, as the author of a table meets them.

#![cfg(feature = "codegen")]

#[path = "../support/mod.rs"]
mod support;

mod awkward;
mod conventions;
mod extends;
mod faults;
mod format_1;
mod generated;
mod limits;
mod mutation;
mod pages;
mod readme;
mod safety;
mod saved;
mod schema;

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;

/// A table of format 1 that has every key. It must load for ever, so it is never edited.
const EVERY_KEY: &str = include_str!("files/every-key.toml");

#[track_caller]
fn load(text: &str) -> TableFile {
    TableFile::parse("test.toml", text).unwrap()
}

/// The code, line and column of each fault in `text`.
fn places(text: &str) -> Vec<(Code, usize, usize)> {
    let faults = TableFile::parse("test.toml", text).err().unwrap_or_default();
    let place = |fault: &optdef::Diagnostic| {
        let at = fault.location().unwrap();
        (fault.code(), at.line(), at.column())
    };
    faults.iter().map(place).collect()
}
