//! One table in the hosts that make it hard: several shared libraries, plug-ins, and a `fork()`.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::generated::{generate, table};
use crate::support::native::{C99, CPP17, LIBRARIES, compiler, run, valgrind};
use crate::support::project_file;

/// A folder with the generated sources of `unroll.def.toml`, in which to build.
struct Host {
    folder: TempDir,
    table: PathBuf,
}

impl Host {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let table = generate(&table("tests/capi/hosts/unroll.def.toml"), folder.path());
        Self { folder, table }
    }

    /// Builds `source` of this folder with the table and `flags`, and gives the result's path.
    fn build(&self, source: &str, output: &str, flags: &[&str]) -> PathBuf {
        let output = self.folder.path().join(output);
        let mut compile = compiler(if source.ends_with(".c") { C99 } else { CPP17 });
        compile.args(["-fvisibility=hidden", "-I"]).arg(self.folder.path());
        if source != "reload.c" {
            compile.arg(&self.table);
        }
        compile.arg(project_file("tests/capi/hosts").join(source)).args(["-x", "none", "-o"]);
        compile.arg(&output).arg("-L").arg(&*LIBRARIES).args(flags).args([
            "-lpthread",
            "-ldl",
            "-lm",
        ]);
        run(&mut compile);
        output
    }
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn two_libraries_that_each_compile_a_table_agree_on_it() {
    // With short enums, the two copies even lay out their structs differently.
    for layout in ["-fno-short-enums", "-fshort-enums"] {
        let host = Host::new();
        let library = host.build("library.cpp", "a.so", &["-shared", "-fPIC", layout, "-loptdef"]);
        let user = host.build("user.cpp", "user", &[library.to_str().unwrap(), "-loptdef"]);
        assert_eq!(run(&mut valgrind(&user)), "passed\n");
    }
}

/// The bytes that are still allocated when `program` ends, after so many `rounds` with `plugin`.
fn bytes_left(program: &Path, plugin: &Path, rounds: &str) -> String {
    let mut command = valgrind(program);
    let output = command.env("VALGRIND_OPTS", "-v").arg(plugin).arg(rounds).output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    let (_, rest) = report.split_once("in use at exit: ").expect(&report);
    rest.lines().next().unwrap().to_owned()
}

#[test]
#[ignore = "needs gcc, g++ and valgrind"]
fn a_plugin_that_is_opened_again_and_again_does_not_grow_its_host() {
    // The library is in the plug-in, is loaded and unloaded with it, or stays with the host.
    for (in_plugin, in_host) in
        [("-l:liboptdef.a", "-lc"), ("-loptdef", "-lc"), ("-loptdef", "-loptdef")]
    {
        let host = Host::new();
        // With unique symbols, which GCC makes by default, a C++ library may never be unloaded.
        let flags = ["-shared", "-fPIC", "-fno-gnu-unique", in_plugin];
        let plugin = host.build("library.cpp", "plugin.so", &flags);
        let program =
            host.build("reload.c", "reload", &["-Wl,--no-as-needed", "-lstdc++", in_host]);
        assert_eq!(bytes_left(&program, &plugin, "2"), bytes_left(&program, &plugin, "4"));
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_child_parses_though_another_thread_was_loading_the_table() {
    let host = Host::new();
    let program = host.build("fork.c", "fork", &["-l:liboptdef.a"]);
    // Valgrind would report the read of the protected page, by which the test stops the thread.
    assert_eq!(run(&mut Command::new(program)), "passed\n");
}
