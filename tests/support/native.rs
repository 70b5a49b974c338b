//! Builds the libraries, and builds and runs C and C++ programs with them.
//!
//! If `TEST_MINGW_PACKAGE` names an installed package for Windows, [`output_of`] builds with that
//! and MinGW instead, and runs the program under wine.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::project_file;

pub const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/capi");
const STRICT: &str = "-g -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror";

pub const C99: &str = "gcc -x c -std=c99 -Wstrict-prototypes";
pub const CPP17: &str = "g++ -x c++ -std=c++17 -fno-exceptions -fno-rtti -Wold-style-cast";

#[derive(Clone, Copy, Debug)]
pub enum Linking {
    Static,
    Shared,
}

pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Where both libraries are, built with the documented command.
pub static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    run(Command::new(env!("CARGO"))
        .args("rustc --release --lib --no-default-features --features capi".split(' '))
        .args(["--crate-type", "staticlib,cdylib", "--target-dir", SCRATCH])
        .current_dir(project_file("")));
    Path::new(SCRATCH).join("release")
});

/// A compiler with its flags, such as [`C99`], that finds the headers and allows no warning.
pub fn compiler(language: &str) -> Command {
    let (compiler, flags) = language.split_once(' ').unwrap();
    let mut compile = Command::new(compiler);
    compile.args(flags.split(' ')).args(STRICT.split(' ')).arg("-I").arg(project_file("include"));
    compile
}

/// The command that builds `program`. It lacks only the libraries.
fn build(language: &str, source: &Path, tables: &[PathBuf], program: &Path) -> Command {
    let mut compile = compiler(language);
    for table in tables {
        compile.arg("-I").arg(table.parent().unwrap()).arg(table);
    }
    compile.arg(source).args(["-x", "none", "-o"]).arg(program);
    compile
}

/// Builds a program and runs it under valgrind, and returns what it prints. `tables` are generated
/// sources.
pub fn output_of(source: &Path, tables: &[PathBuf], linking: Linking) -> String {
    let language = if source.extension().unwrap() == "c" { C99 } else { CPP17 };
    if let Some(package) = std::env::var_os("TEST_MINGW_PACKAGE") {
        return output_under_wine(package.as_ref(), language, source, tables, linking);
    }
    let libraries = &*LIBRARIES;
    let folder = tempfile::tempdir_in(SCRATCH).unwrap();
    let program = folder.path().join("program");
    let mut compile = build(language, source, tables, &program);
    run(match linking {
        Linking::Static => {
            compile.arg(libraries.join("liboptdef.a")).args(["-lpthread", "-ldl", "-lm"])
        }
        Linking::Shared => compile.arg("-L").arg(libraries).arg("-loptdef"),
    });

    run(&mut valgrind(&program))
}

/// The command that runs `program` in its own folder, and fails on a memory error or a leak.
pub fn valgrind(program: &Path) -> Command {
    // A table stays in memory until the process ends, where valgrind calls it "still reachable".
    let leaks = "definite,indirect,possible";
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]);
    valgrind
        .args(["--show-leak-kinds", "--errors-for-leak-kinds"].map(|it| format!("{it}={leaks}")));
    // The programs read options from the environment, so the user's must not reach them.
    valgrind.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    valgrind.current_dir(program.parent().unwrap()).env("LD_LIBRARY_PATH", &*LIBRARIES);
    valgrind.arg(program);
    valgrind
}

fn output_under_wine(
    package: &Path,
    language: &str,
    source: &Path,
    tables: &[PathBuf],
    linking: Linking,
) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program.exe");
    let language = format!("x86_64-w64-mingw32-{}", language.replacen(' ', "-posix ", 1));
    let mut compile = build(&language, source, tables, &program);

    let module = match linking {
        Linking::Static => "optdef-static",
        Linking::Shared => "optdef",
    };
    let flags = run(Command::new("pkg-config")
        .args(["--cflags", "--libs", module])
        .env("PKG_CONFIG_PATH", package.join("lib/pkgconfig")));
    run(compile.args(flags.split_whitespace()));
    std::fs::copy(package.join("bin/optdef.dll"), folder.path().join("optdef.dll")).unwrap();
    run(Command::new("wine").arg(program).current_dir(&folder)).replace("\r\n", "\n")
}
