//! Runs `llvm-tblgen`, and gets clang's table from Debian's `libclang-19-dev`. The benchmark mounts
//! this file too, so it uses only the standard library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const LLVM: &str = "/usr/lib/llvm-19";

/// The rows that clang is built with.
pub const CLANG_ROWS: &str = "/usr/lib/llvm-19/include/clang/Driver/Options.inc";

/// What the command prints. It must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stderr}", output.status);
    stdout.into_owned()
}

/// Writes what the back end of `action` makes of `source` to `output`.
pub fn tblgen(action: &str, source: &Path, output: PathBuf) -> PathBuf {
    let mut tblgen = Command::new(format!("{LLVM}/bin/llvm-tblgen"));
    run(tblgen.args([action, "-I", &format!("{LLVM}/include")]).arg(source).arg("-o").arg(&output));
    output
}

/// Writes the JSON for `source` into `folder`.
pub fn dump(source: &Path, folder: &Path) -> PathBuf {
    tblgen("--dump-json", source, folder.join("options.json"))
}

/// Writes a TableGen file of clang's options into `folder`. No binary package has `Options.td`, so
/// it is printed from [`CLANG_ROWS`].
pub fn clang_source(folder: &Path) -> PathBuf {
    let [source, program, table] =
        ["to_tablegen.cpp", "to_tablegen", "Clang.td"].map(|it| folder.join(it));
    fs::write(&source, include_str!("to_tablegen.cpp")).unwrap();
    let mut compile = Command::new("g++");
    compile.args([
        "-std=c++17",
        "-Wall",
        "-Wextra",
        "-Werror",
        &format!("-DROWS=\"{CLANG_ROWS}\""),
    ]);
    run(compile.arg(source).arg("-o").arg(&program));
    fs::write(&table, run(&mut Command::new(program))).unwrap();
    table
}
