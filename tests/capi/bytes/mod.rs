//! Bytes that are not UTF-8 pass through the C interface. CI also runs these on the MinGW package.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::native::{Linking, output_of, run};
use crate::support::project_file;

/// Runs the program `source` on the `generated` file that the arguments of `generate` give.
fn check(source: &str, generated: &str, arguments: &[&str]) {
    let folder = TempDir::new().unwrap();
    let mut generate = Command::new(env!("CARGO_BIN_EXE_optdef"));
    generate.current_dir(project_file("tests/capi/bytes")).arg("generate").args(arguments);
    run(generate.arg("--output").arg(folder.path()));
    fs::copy(project_file("tests/clr/include/top.hpp"), folder.path().join("top.hpp")).unwrap();

    let source = project_file("tests/capi/bytes").join(source);
    for linking in [Linking::Static, Linking::Shared] {
        assert_eq!(output_of(&source, &[folder.path().join(generated)], linking), "done\n");
    }
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn through_a_generated_table() {
    check("bytes.c", "toy_options.c", &["--lang", "c", "--table", "toy.def.toml"]);
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn through_the_header_for_clr() {
    check("bytes.cpp", "options.cpp", &["--lang", "clr"]);
}
