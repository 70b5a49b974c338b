//! The `optdef` command, as a user runs it. `build` and what `import` makes have suites of their own.
#![cfg(feature = "cli")]

mod completions;
mod database;
mod explain;
mod generate;
mod import;
mod platform;
mod tables;
#[cfg(unix)]
mod terminal;
mod usage;

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value as Json;

const OPTDEF: &str = env!("CARGO_BIN_EXE_optdef");

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Json {
        assert_eq!(self.err, "", "with --json, all is in the one document");
        serde_json::from_str(&self.out).unwrap()
    }
}

/// The command, with an empty environment.
fn optdef(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(OPTDEF);
    command.env_clear().args(arguments);
    command
}

fn run(arguments: &[&str]) -> Ran {
    feed(&mut optdef(arguments), b"")
}

fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may stop reading before the end.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn file(content: impl AsRef<[u8]>) -> tempfile::TempPath {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(content.as_ref()).unwrap();
    file.into_temp_path()
}
