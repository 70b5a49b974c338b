//! Typed settings from C++.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

use crate::support::native::{LIBRARIES, compiler, run};
use crate::support::project_file;

/// Compiles `source` and a copy of its own of the table in `folder`, to `output` there.
fn build(folder: &Path, table: &str, source: &str, output: &str) -> Command {
    let mut compile = compiler("g++ -x c++ -std=c++17 -O2 -fPIC -fvisibility=hidden -pthread");
    compile.current_dir(folder).args(["-I.", &format!("{table}_options.c"), "-o", output]);
    compile.arg(project_file("tests/capi/settings").join(source)).args(["-x", "none"]);
    compile.arg("-L").arg(&*LIBRARIES).arg("-loptdef");
    compile
}

/// A command in `folder` that finds the libraries, and has none of the user's variables.
fn command(program: &str, folder: &Path) -> Command {
    let libraries = std::env::join_paths([&LIBRARIES, &PathBuf::from(folder)]).unwrap();
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear().env("LD_LIBRARY_PATH", libraries);
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command
}

fn generated(file: &TableFile) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Sources::new(file, Language::Cpp).unwrap().write(&folder).unwrap();
    folder
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn tests_in_one_shared_library_steer_the_code_in_another() {
    let table = TableFile::read(project_file("examples/solver-choice/miopen.def.toml")).unwrap();
    let folder = generated(&table);
    let folder = folder.path();
    run(build(folder, "miopen", "search.cpp", "libsearch.so").arg("-shared"));
    run(build(folder, "miopen", "guarded.cpp", "libguarded.so")
        .args(["-shared", "-L.", "-lsearch"]));
    run(command("g++", folder).args(["-L.", "-lguarded", "-o", "tests"]));

    let checks = ["--quiet", "--error-exitcode=99", "--leak-check=full", "--fair-sched=yes"];
    assert_eq!(run(command("valgrind", folder).args(checks).arg("./tests")), "passed\n");
    assert_eq!(run(&mut command(folder.join("tests").to_str().unwrap(), folder)), "passed\n");
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn a_typed_read_takes_at_most_100_instructions() {
    let mut text = "format = 1\nenum.level.values = ['low', 'high']\n[setting]\n".to_owned();
    for at in 0..50 {
        for (name, of) in [("FLAG", "bool"), ("COUNT", "u64"), ("BIAS", "i32"), ("LEVEL", "level")]
        {
            text += &format!("{name}{at} = {{ type = '{of}', help = 'One of many.' }}\n");
        }
    }
    let folder = generated(&TableFile::parse("many.toml", &text).unwrap());
    run(&mut build(folder.path(), "many", "reads.cpp", "reads"));
    let counting =
        ["--tool=callgrind", "--toggle-collect=read_four", "--callgrind-out-file=counts"];
    run(command("valgrind", folder.path()).args(counting).arg("./reads"));

    let counts = fs::read_to_string(folder.path().join("counts")).unwrap();
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap();
    let each = total.parse::<u64>().unwrap() / 4000;
    println!("{each} instructions for each read");
    assert!((10..=100).contains(&each), "{each}");
}
