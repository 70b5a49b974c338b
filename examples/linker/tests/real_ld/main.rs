//! The table, held against GNU ld and the compilers that call it.
#![cfg(target_os = "linux")]

mod compilers;
mod long_options;
mod spellings;

use std::process::Command;

/// What the command prints on standard output.
#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
