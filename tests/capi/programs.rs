//! C and C++ programs, linked with the static and the shared library and run under valgrind.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::client::{project_file, read};

const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/capi");
const STRICT: &str = "-g -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror";

#[derive(Clone, Copy, Debug)]
enum Linking {
    Static,
    Shared,
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Where both libraries are, built with the documented command.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    for kind in ["staticlib", "cdylib"] {
        run(Command::new(env!("CARGO"))
            .args("rustc --release --lib --no-default-features --features capi".split(' '))
            .args(["--crate-type", kind, "--target-dir", SCRATCH])
            .current_dir(project_file("")));
    }
    Path::new(SCRATCH).join("release")
});

/// Builds and runs a program, and returns what it prints.
fn output_of(source: &Path, linking: Linking) -> String {
    let libraries = &*LIBRARIES;
    let name = source.file_name().unwrap().to_str().unwrap();
    let program = Path::new(SCRATCH).join(format!("{name}.{linking:?}"));
    let language = match name.ends_with(".c") {
        true => "gcc -std=c99 -Wstrict-prototypes",
        false => "g++ -std=c++17 -fno-exceptions -fno-rtti -Wold-style-cast",
    };
    let (compiler, flags) = language.split_once(' ').unwrap();
    let mut compile = Command::new(compiler);
    compile.args(flags.split(' ')).args(STRICT.split(' ')).arg("-I").arg(project_file("include"));
    compile.arg(source).arg("-o").arg(&program);
    run(match linking {
        Linking::Static => {
            compile.arg(libraries.join("liboptdef.a")).args(["-lpthread", "-ldl", "-lm"])
        }
        Linking::Shared => compile.arg("-L").arg(libraries).arg("-loptdef"),
    });

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]);
    valgrind.args(["--show-leak-kinds=all", "--errors-for-leak-kinds=all"]).arg(program);
    // The programs read options from the environment, so the user's must not reach them.
    valgrind.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    if let Linking::Shared = linking {
        valgrind.env("LD_LIBRARY_PATH", libraries);
    }
    run(&mut valgrind)
}

fn assert_passes(source: &str) {
    for linking in [Linking::Static, Linking::Shared] {
        assert_eq!(output_of(&project_file(source), linking), "passed\n");
    }
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn a_c_program_runs_clean() {
    assert_passes("tests/capi/program.c");
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn a_cpp_program_runs_clean() {
    assert_passes("tests/capi/program.cpp");
}

/// Each C or C++ block is a whole program, and the block after it is its output.
#[test]
#[ignore = "needs gcc, g++ and valgrind"]
fn the_programs_in_the_manual_print_what_it_says() {
    let page = read("docs/embedding.md");
    let blocks = page.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap());
    let blocks: Vec<_> = blocks.collect();
    let mut languages = BTreeSet::new();
    for (at, &(language, code)) in blocks.iter().enumerate() {
        if matches!(language, "c" | "cpp") {
            let source = LIBRARIES.with_file_name(format!("manual-{at}.{language}"));
            fs::write(&source, code).unwrap();
            assert_eq!(("text", &*output_of(&source, Linking::Static)), blocks[at + 1]);
            languages.insert(language);
        }
    }
    assert_eq!(languages, ["c", "cpp"].into());
}

/// The names in `code` that start with `optdef_` and stand before a parenthesis.
fn functions(code: &str) -> BTreeSet<&str> {
    let names = code.match_indices("optdef_").filter_map(|(at, _)| {
        let rest = &code[at..];
        let (name, after) = rest.split_at(rest.find(|c: char| c != '_' && !c.is_alphanumeric())?);
        after.starts_with('(').then_some(name)
    });
    names.collect()
}

#[test]
#[ignore = "needs nm"]
fn the_shared_library_exports_the_functions_of_the_header_and_no_more() {
    let symbols = run(Command::new("nm")
        .args(["--dynamic", "--defined-only"])
        .arg(LIBRARIES.join("liboptdef.so")));
    let exported: BTreeSet<_> = symbols.lines().filter_map(|it| it.rsplit(' ').next()).collect();
    assert_eq!(exported, functions(&read("include/optdef.h")));
}

#[test]
fn the_c_program_calls_every_function() {
    assert_eq!(functions(&read("tests/capi/program.c")), functions(&read("include/optdef.h")));
}
