//! What differs between Unix and Windows. Each test runs on both, and expects each one's result.

use std::fs;
use std::process::Command;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

/// A folder with the table as `toy.toml`.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("toy.toml"), include_str!("../capi/bytes/toy.def.toml")).unwrap();
    folder
}

fn optdef(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_optdef"));
    command.current_dir(folder).arg(arguments[0]).arg("--json").args(&arguments[1..]);
    command
}

fn explain_toy(folder: &TempDir, input: &[&str]) -> Command {
    optdef(folder, &[&["explain", "--table", "toy.toml", "--response-files"], input].concat())
}

#[track_caller]
fn document(command: &mut Command) -> Json {
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn a_table_without_a_quoting_keeps_the_backslashes_of_windows() {
    let (folder, options) = (folder(), r"-o C:\out\new.exe");
    let expected = if cfg!(windows) { r"C:\out\new.exe" } else { "C:outnew.exe" };
    fs::write(folder.path().join("options.rsp"), options).unwrap();
    let explain = |input| explain_toy(&folder, &[input]);
    for result in [
        document(&mut explain(options)),
        document(explain("a.c").env("TOY_FLAGS", options)),
        document(&mut explain("@options.rsp")),
    ] {
        assert_eq!(result["variables"]["output"], expected, "{result}");
    }
}

#[test]
fn a_hiprtc_string_keeps_the_backslashes_of_windows() {
    let result = document(&mut optdef(&folder(), &["explain", "--hip", r"-O2 -IC:\rocm\include"]));
    let expected = if cfg!(windows) { r"-IC:\rocm\include" } else { "-IC:rocminclude" };
    assert_eq!(result["sinks"]["clang"], json!(["-O2", expected]));
}

#[test]
fn names_outside_the_code_page_reach_the_parser_and_the_file_system() {
    let folder = folder();
    fs::write(folder.path().join("日本.rsp"), "Ωmega.c").unwrap();
    let result = document(&mut explain_toy(&folder, &["René.c", "@日本.rsp"]));
    assert_eq!(result["variables"]["inputs"], json!(["René.c", "Ωmega.c"]), "{result}");
}

#[test]
fn a_misspelt_variable_in_another_case_draws_a_warning_on_windows() {
    let folder = folder();
    let result =
        document(optdef(&folder, &["env", "--table", "toy.toml"]).env("Toy_Log_Levl", "1"));
    let warnings = result["warnings"].as_array().unwrap();
    let suggestions: Vec<_> = warnings.iter().map(|warning| &warning["suggestion"]).collect();
    assert_eq!(suggestions, if cfg!(windows) { &["TOY_LOG_LEVEL"][..] } else { &[] });
}

#[cfg(windows)]
#[test]
fn a_lone_surrogate_in_the_environment_is_an_error() {
    use std::os::windows::ffi::OsStringExt;

    let options = std::ffi::OsString::from_wide(&[b'-'.into(), b'D'.into(), 0xd800]);
    let folder = folder();
    let result =
        document(optdef(&folder, &["explain", "-g"]).env("AMD_OCL_BUILD_OPTIONS", options));
    assert_eq!(result["errors"][0]["code"], "not-unicode", "{result}");
}

#[cfg(windows)]
#[test]
fn build_says_that_it_is_for_unix() {
    let ran = crate::run(&["build", "a.cl", "--target", "gfx90a", "--output", "a.hsaco"]);
    assert!(ran.status == 1 && ran.err.contains("runs only on Unix"), "{ran:?}");
}
