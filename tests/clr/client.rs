//! Builds C++ programs on the generated files, and runs them under valgrind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::reference;
use crate::support::native::{CPP17, Linking, compiler, output_of, run};
use crate::support::project_file;

/// A file of this repository, with Unix line endings whatever the checkout has.
pub fn read(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap().replace("\r\n", "\n")
}

/// A folder with the two files that `optdef generate` writes for one table, and the headers that
/// they and the test programs include.
pub struct DropIn(TempDir);

impl DropIn {
    /// `table` is the text of a table file. Without one, it is the OpenCL table.
    pub fn new(table: Option<&str>) -> Self {
        let drop_in = Self(TempDir::new().unwrap());
        let mut generate = Command::new(env!("CARGO_BIN_EXE_optdef"));
        generate.args(["generate", "--lang", "clr", "--output"]).arg(drop_in.0.path());
        if let Some(table) = table {
            generate.arg("--table").arg(drop_in.write("fork.def.toml", table));
        }
        run(&mut generate);
        for header in ["check.hpp", "library.hpp", "top.hpp"] {
            drop_in.write(header, &read(&format!("tests/clr/include/{header}")));
        }
        drop_in.write("reference.inc", &reference::macros());
        drop_in
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Checks the generated files with a C++ compiler that allows no warning.
    pub fn assert_compiles(&self, program: &str, standard: &str) {
        let mut check = compiler(&CPP17.replace("g++", program).replace("c++17", standard));
        run(check.arg("-fsyntax-only").arg(self.path().join("options.cpp")));
    }

    /// What the program with this `source` prints. Its macro `FOLDER` names this folder.
    pub fn output(&self, source: &str) -> String {
        let source = format!("#define FOLDER {:?}\n#line 1\n{source}", self.path());
        let generated = [self.path().join("options.cpp")];
        output_of(&self.write("main.cpp", &source), &generated, Linking::Static)
    }
}
