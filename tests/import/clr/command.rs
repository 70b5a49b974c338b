//! `optdef import`

use std::fs;
use std::process::Command;

use super::fixture::{SAMPLE, imported};

/// The exit status, standard output and standard error, in a directory with this `OPTIONS.def`.
fn run(file: &str, arguments: &[&str]) -> (i32, String, String) {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("OPTIONS.def"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_optdef"));
    command.arg("import").args(arguments).current_dir(&directory).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_table_goes_to_standard_output_and_the_notes_to_standard_error() {
    let import = imported(SAMPLE).import;
    let expected = (0, import.toml().to_owned(), format!("{}\n", import.notes()));
    assert_eq!(run(SAMPLE, &["OPTIONS.def"]), expected);
}

#[test]
fn a_base_is_named_before_or_after_the_file() {
    let import = optdef::import::read("OPTIONS.def", SAMPLE.as_bytes(), Some("opencl")).unwrap();
    let expected = (0, import.toml().to_owned(), format!("{}\n", import.notes()));
    assert_eq!(run(SAMPLE, &["OPTIONS.def", "--extends", "opencl"]), expected);
    assert_eq!(run(SAMPLE, &["--extends=opencl", "--", "OPTIONS.def"]), expected);
}

#[test]
fn a_failure_prints_no_table() {
    let cases: [(&[&str], _, _); 6] = [
        (&["OPTIONS.def", "--extends"], 2, "needs a value"),
        (&["OPTIONS.def", "--extends", "opncl"], 1, "did you mean"),
        (&["OPTIONS.def"], 1, "OPTIONS.def:1:1"),
        (&["absent.def"], 1, "cannot read 'absent.def'"),
        (&[], 2, "is missing"),
        (&["OPTIONS.def", "more"], 2, "unexpected argument"),
    ];
    for (arguments, status, phrase) in cases {
        let (found, output, errors) = run("FLAG()", arguments);
        assert_eq!((found, &*output), (status, ""));
        assert!(errors.contains(phrase), "{errors}");
    }
}
