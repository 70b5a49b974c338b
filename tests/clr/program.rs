//! Builds C++ programs on the generated files, and runs them under valgrind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::reference;

const STRICT: &str = "-std=c++17 -g -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef \
    -Wold-style-cast -Werror -fno-exceptions -fno-rtti";

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap()
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stderr}", output.status);
    stdout.into_owned()
}

/// It is built where the tests of the C interface build it, so that one build serves both.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/capi");
    run(Command::new(env!("CARGO"))
        .args("rustc --release --lib --no-default-features --features capi".split(' '))
        .args(["--crate-type", "staticlib", "--target-dir", target])
        .current_dir(project_file("")));
    Path::new(target).join("release/liboptdef.a")
});

/// A folder with the two files that `optdef generate` writes for one table.
pub struct DropIn(TempDir);

impl DropIn {
    /// `table` is the text of a table file. Without one, it is the OpenCL table.
    pub fn new(table: Option<&str>) -> Self {
        let folder = TempDir::new().unwrap();
        let mut generate = Command::new(env!("CARGO_BIN_EXE_optdef"));
        generate.args(["generate", "--lang", "clr", "--output", "."]).current_dir(&folder);
        if let Some(table) = table {
            fs::write(folder.path().join("fork.def.toml"), table).unwrap();
            generate.args(["--table", "fork.def.toml"]);
        }
        run(&mut generate);
        fs::write(folder.path().join("reference.inc"), reference::macros()).unwrap();
        Self(folder)
    }

    fn compiler(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.args(STRICT.split_whitespace()).current_dir(&self.0).args(["-I", "."]);
        for folder in ["include", "tests/clr/include"] {
            command.arg("-I").arg(project_file(folder));
        }
        command
    }

    pub fn assert_clang_has_no_warning(&self) {
        run(self.compiler("clang++-19").args(["-fsyntax-only", "options.cpp"]));
    }

    /// What the program with this `source` prints for this `input`.
    pub fn output(&self, source: &str, input: &str) -> String {
        let path = |name| self.0.path().join(name);
        fs::write(path("main.cpp"), source).unwrap();
        fs::write(path("input"), input).unwrap();
        let mut compile = self.compiler("g++");
        compile.args(["main.cpp", "options.cpp", "-o", "main"]).arg(&*LIBRARY);
        run(compile.args(["-lpthread", "-ldl", "-lm"]));

        // The table is loaded once and never freed, so only memory that is lost counts as a leak.
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]).arg(path("main"));
        run(valgrind.stdin(Stdio::from(fs::File::open(path("input")).unwrap())))
    }
}
