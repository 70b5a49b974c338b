//! `parse_main` in a process. The program is this test binary, started again to run one test.

use std::env;
use std::io::{BufRead, BufReader, Read, stdin};
use std::process::{Command, Stdio, exit};

use optdef::Parser;

use super::tables::load;

/// The first two rows take the arguments of the test harness.
const TABLE: &str = r#"
    format = 1
    table.about = "Pack files into one archive, and then compress that."
    [option]
    test = { spell = "--exact <test>", visibility = "support" }
    rest = { spell = "--", visibility = "support" }
    old  = { spell = "--old", deprecated = "leave it out" }
"#;

const IS_PROGRAM: &str = "OPTDEF_TEST_IS_PROGRAM";

/// The exit status of the program, if `parse_main` returns.
const WENT_ON: i32 = 42;

/// The status, standard output and standard error. The output is closed unread unless `is_read`.
fn run(word: &str, variables: &[(&str, &str)], is_read: bool) -> (i32, String, String) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "doc::process::parse_main_prints_and_exits", "--", word]);
    for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
        command.env_remove(name);
    }
    command.env(IS_PROGRAM, "1").env("RUST_TEST_THREADS", "2").envs(variables.iter().copied());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();

    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    assert!(stdout.by_ref().lines().any(|line| line.unwrap().starts_with("running 1 test")));
    let stdout = is_read.then_some(stdout);
    // The program waits for the end of its input.
    let ended = child.wait_with_output().unwrap();
    let out = stdout.map(|stdout| std::io::read_to_string(stdout).unwrap()).unwrap_or_default();
    (ended.status.code().unwrap(), out, String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn parse_main_prints_and_exits() {
    if env::var_os(IS_PROGRAM).is_some() {
        stdin().read_to_end(&mut Vec::new()).unwrap();
        Parser::new(load(TABLE)).parse_main();
        exit(WENT_ON);
    }

    let (status, out, err) = run("--help", &[("COLUMNS", "30")], true);
    assert_eq!((status, err.as_str()), (0, ""));
    assert!(out.starts_with("Pack files into one archive,\nand") && !out.contains('\x1b'), "{out}");
    assert_eq!(run("--help", &[], false), (0, String::new(), String::new()));

    let (status, out, err) = run("--old", &[], true);
    assert!(status == WENT_ON && out.is_empty() && err.starts_with("warning["), "{err}");
    let (status, out, err) = run("--bogus", &[], true);
    assert!(status == 2 && out.is_empty() && err.starts_with("error["), "{err}");

    let forced = ("CLICOLOR_FORCE", "1");
    assert_eq!(run("--bogus", &[forced], true).2.contains('\x1b'), cfg!(feature = "terminal"));
    assert!(!run("--bogus", &[forced, ("NO_COLOR", "1")], true).2.contains('\x1b'));
}
