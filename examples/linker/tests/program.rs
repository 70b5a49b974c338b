//! The program, as its users and libtool meet it.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// Cargo builds a binary for a test and says where it is, but does neither for an example.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--example", "ld", "--target-dir"]).arg(target);
    assert!(cargo.status().unwrap().success());
    target.join("debug/examples/ld")
});

/// The exit status, standard output and standard error.
fn ld(line: &str) -> (i32, String, String) {
    let output =
        Command::new(&*PROGRAM).args(line.split(' ')).env_remove("COLUMNS").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn help_and_version_work_beside_a_bad_option() {
    let (status, help, errors) = ld("--bogus -help -Ttext=x");
    assert_eq!((status, &*errors), (0, ""));
    for line in ["Usage: ld [options] <file>...", "  -z relro, -z norelro ", "  @<file> "] {
        assert!(help.lines().any(|it| it.starts_with(line)), "{line}\n{help}");
    }
    assert_eq!(ld("-version --pop-state"), ld("-v"));
}

#[test]
fn it_lists_its_files_or_says_what_is_wrong() {
    let (status, files, warning) = ld("a.o -z later --whole-archive b.a");
    assert_eq!((status, &*files), (0, "a.o\nb.a (whole)\n"));
    assert_eq!(warning.matches("this keyword is ignored").count(), 1, "{warning}");

    let (status, _, error) = ld("--whole-arch a.a");
    assert!(status == 2 && error.contains("did you mean '--whole-archive'?"), "{error}");
    let (status, _, error) = ld("a.o --end-group");
    assert!(status == 1 && error.contains("a group that never started"), "{error}");
}

/// These are the searches of `libtool.m4`, version 2.4.7, for a linker of ELF files.
#[test]
fn libtool_finds_what_it_searches_for() {
    // Without this, libtool does not take it for GNU's, and searches no further.
    let (_, version, _) = ld("-v");
    assert!(version.contains("GNU"), "{version}");
    // With a word such as 0.2 or 2.9, it writes no version scripts.
    let is_old = |word: &str| ["0.", "1.", "2."].iter().any(|start| word.starts_with(start));
    assert!(!version.split(' ').any(is_old), "{version}");

    // Without this it builds no shared library.
    let (_, help, _) = ld("--help");
    let mut targets = help.lines().filter_map(|line| line.split_once(": supported targets:"));
    assert!(targets.any(|(_, targets)| targets.contains(" elf")), "{help}");
    // Without this it unpacks archives itself.
    assert!(help.contains("no-whole-archive"), "{help}");

    // It then passes these.
    let passed = "-soname a.so.1 -rpath /lib --export-dynamic --whole-archive --no-whole-archive \
        -version-script a.ver -retain-symbols-file a.exp";
    assert_eq!(ld(passed), (0, String::new(), String::new()));
}
