//! The completion scripts, each in its shell.

use std::process::Command;

use crate::{OPTDEF, feed, file, run};

/// Runs `then` after the script has been loaded, and gives the lines that it prints.
fn in_shell(shell: &str, then: &str) -> Vec<String> {
    let script = file(run(&["completions", shell]).out);
    let directory = std::path::Path::new(OPTDEF).parent().unwrap();
    let path = format!("{}:{}", directory.display(), std::env::var("PATH").unwrap());
    let code = then.replace("SCRIPT", script.to_str().unwrap());
    let ran = feed(Command::new(shell).args(["-c", &code]).env("PATH", path), b"");
    assert_eq!(ran.err, "");
    ran.out
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.split('\t').next().unwrap().to_owned())
        .collect()
}

#[test]
#[ignore = "needs bash"]
fn bash() {
    let complete = |words: &str| {
        let call =
            r#"COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _optdef; printf '%s\n' "${COMPREPLY[@]}""#;
        in_shell("bash", &format!("source SCRIPT; COMP_WORDS=(optdef {words}); {call}"))
    };
    assert_eq!(complete("ex"), ["explain"]);
    assert_eq!(complete("options --format m"), ["markdown", "man"]);
    assert_eq!(complete("build --co"), ["--compile-only"]);
    assert_eq!(complete("explain -cl-mad"), ["-cl-mad-enable"]);
    assert_eq!(complete("explain -cl-std = CL3"), ["CL3.0", "CL3.1"]);
    assert_eq!(complete("explain -x cl"), ["clc", "clc++"]);
    assert_eq!(complete("explain --hip --off"), ["--offload-arch="]);
    assert_eq!(complete("check ''"), [""; 0]);
}

#[test]
#[ignore = "needs zsh"]
fn zsh() {
    // `compadd` works only inside the line editor, so this one prints what it would be offered.
    let stand_ins = r#"compdef() {}; _files() {}; compadd() { shift ${@[(i)--]}; print -l -- ${(M)@:#$PREFIX*}; }"#;
    let complete = |words: &str| {
        let call = "CURRENT=$#words; PREFIX=$words[-1]; _optdef";
        in_shell("zsh", &format!("{stand_ins}; source SCRIPT; words=(optdef {words}); {call}"))
    };
    assert_eq!(complete("ex"), ["explain"]);
    assert_eq!(complete("explain -cl-std=CL3"), ["-cl-std=CL3.0", "-cl-std=CL3.1"]);
}

#[test]
#[ignore = "needs fish"]
fn fish() {
    let complete =
        |words: &str| in_shell("fish", &format!("source SCRIPT; complete -C 'optdef {words}'"));
    assert_eq!(complete("ex"), ["explain"]);
    assert_eq!(complete("explain -cl-mad"), ["-cl-mad-enable"]);
    assert_eq!(complete("explain -cl-std=CL3"), ["-cl-std=CL3.0", "-cl-std=CL3.1"]);
}

#[test]
#[ignore = "needs shellcheck"]
fn the_bash_script_draws_no_warning() {
    let script = run(&["completions", "bash"]).out;
    let ran = feed(Command::new("shellcheck").args(["--shell=bash", "-"]), script.as_bytes());
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
}
