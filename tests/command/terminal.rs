//! The library's completion scripts in interactive shells, where a user presses Tab.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use optdef::doc::Shell;

use crate::{OPTDEF, feed};

/// A compiler's name is often no identifier.
const PROGRAM: &str = "x86-c++.real";

/// It answers requests as `optdef` does, and otherwise records its arguments.
const STAND_IN: &str = r#"#!/bin/sh
if [ "$1" = "--it's a request" ]; then shift; exec optdef __complete-line "$@"; fi
printf '[%s]' "$@" >>typed; echo >>typed
"#;

/// zsh can run a program on a terminal. This types each line once the shell has run the one before.
const TYPIST: &str = r#"
zmodload zsh/zpty zsh/zselect
zpty -b shell "$1"; shift
for line; do
    zpty -w shell "$line"
    ((count += 1))
    for try in {1..1200}; do
        while zpty -r shell screen; do print -rn -- "$screen"; done
        (($(wc -l <typed) >= count)) && continue 2
        zselect -t 5
    done
    exit 1
done
zpty -d shell
"#;

const TABLE: &str = r#"format = 1
option.say = { spell = "-say=<what>", type = "enum", help = ".", values.'a $b;c'.rust = "Odd" }
"#;

/// What is typed, and the arguments that the program then gets.
const LINES: [(&str, &str); 15] = [
    ("exp\t", "[explain]"),
    ("options --format mar\t", "[options][--format][markdown]"),
    ("generate --lang=cl\t", "[generate][--lang=clr]"),
    ("explain -cl-std=CL2\t-g", "[explain][-cl-std=CL2.0][-g]"),
    ("explain --hip --offl\tgfx90a", "[explain][--hip][--offload-arch=gfx90a]"),
    ("check od\t", "[check][odd.toml]"),
    ("env --table=od\t", "[env][--table=odd.toml]"),
    ("build --options= --verb\t", "[build][--options=][--verbose]"),
    ("explain --table odd.toml -say=a\t", "[explain][--table][odd.toml][-say=a $b;c]"),
    ("explain --table ~/odd.toml -say=a\t", "[explain][--table][~/odd.toml][-say=a $b;c]"),
    ("explain '-cl-mad\t", "[explain][-cl-mad-enable]"),
    ("explain \"-cl-std=CL2\t", "[explain][-cl-std=CL2.0]"),
    ("explain --table odd.toml \"-say=a\t", "[explain][--table][odd.toml][-say=a $b;c]"),
    ("explain '-g -cl-mad\t", "[explain][-g -cl-mad-enable]"),
    ("explain '--table' 'odd.toml' '-say=a\t", "[explain][--table][odd.toml][-say=a $b;c]"),
];

fn check(shell: Shell, start: &str, script_name: &str, load: &str) {
    let home = tempfile::tempdir().unwrap();
    let path = |name| home.path().join(name);
    fs::write(path(script_name), shell.script(PROGRAM, "--it's a request")).unwrap();
    fs::write(path("odd.toml"), TABLE).unwrap();
    fs::write(path("typed"), "").unwrap();
    fs::write(path(PROGRAM), STAND_IN).unwrap();
    fs::set_permissions(path(PROGRAM), fs::Permissions::from_mode(0o755)).unwrap();
    symlink(OPTDEF, path("optdef")).unwrap();

    let mut typist = Command::new("zsh");
    typist.args(["-fc", TYPIST, "typist", start, &format!("{load}; {PROGRAM} loaded")]);
    typist.args(LINES.map(|(keys, _)| format!("{PROGRAM} {keys}")));
    typist.env_clear().env("HOME", home.path()).env("TERM", "xterm").current_dir(&home);
    typist.env("PATH", format!("{}:{}", home.path().display(), std::env::var("PATH").unwrap()));
    // Otherwise fish starts to make completions from all the man pages.
    fs::create_dir_all(path(".local/share/fish/generated_completions")).unwrap();
    let screen = feed(&mut typist, b"").out;

    let typed = fs::read_to_string(path("typed")).unwrap();
    let typed = typed.replace(home.path().to_str().unwrap(), "~");
    let typed: Vec<_> = typed.lines().skip(1).collect();
    assert_eq!(typed, LINES.map(|(_, arguments)| arguments), "{screen:?}");
}

#[test]
#[ignore = "needs bash and zsh"]
fn bash() {
    check(Shell::Bash, "bash --norc", "script", "source ./script");
}

#[test]
#[ignore = "needs zsh"]
fn zsh() {
    check(Shell::Zsh, "zsh -f", "script", "autoload compinit; compinit -u -D; source ./script");
}

#[test]
#[ignore = "needs zsh"]
fn zsh_with_the_script_installed() {
    check(Shell::Zsh, "zsh -f", "_installed", "fpath+=~; autoload compinit; compinit -u -D");
}

#[test]
#[ignore = "needs fish and zsh"]
fn fish() {
    check(Shell::Fish, "fish --no-config", "script", "source ./script");
}
