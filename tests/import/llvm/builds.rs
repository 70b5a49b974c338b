//! Whole builds, read with clang's imported table.

use std::fs;
use std::process::Command;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::comparison::CLANG;
use crate::support::tablegen::run;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("clang.toml", &CLANG.imported());
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("CCACHE_DIR", self.0.path().join("cache"));
        command
    }

    fn explain(&self, database: &str) -> Command {
        let mut explain = self.command(env!("CARGO_BIN_EXE_optdef"));
        explain.args(["explain", "--table", "clang.toml", "--compile-commands", database]);
        explain
    }

    /// For each entry, its arguments as `id=value,value`. No entry may have a diagnostic.
    fn arguments(&self, database: &str) -> Vec<Vec<String>> {
        let shown = |argument: &Json| {
            let values = argument["values"].as_array().unwrap().iter().filter_map(Json::as_str);
            format!("{}={}", argument["id"].as_str().unwrap(), Vec::from_iter(values).join(","))
        };
        let of_entry = |line: &str| {
            let document: Json = line.parse().unwrap();
            assert_eq!(document["warnings"], json!([]));
            document["arguments"].as_array().unwrap().iter().map(shown).collect()
        };
        run(self.explain(database).arg("--json")).lines().map(of_entry).collect()
    }
}

#[test]
#[ignore = "needs llvm-19-dev, libclang-19-dev and g++"]
fn each_entry_is_read_in_the_mode_that_clang_would_take() {
    let project = Project::new();
    project.write("includes", r"/IC:\sdk\inc");
    project.write("link", "/link a.lib\n");
    let cases = [
        ("cl.exe /DOK /c a.c", "d=OK c= input=a.c"),
        ("sccache clang-cl-19 @includes a.c", r"i=C:\sdk\inc input=a.c"),
        ("clang-cl @link a.c", "slash_link=a.lib input=a.c"),
        ("clang -c --driver-mode=cl /DOK", "c= driver_mode=cl d=OK"),
        ("clang-cl --driver-mode=g++ /DOK", "driver_mode=g++ input=/DOK"),
        ("opencl-gcc /DOK", "input=/DOK"),
        ("clang -cc1 -triple x a.c", "triple=x input=a.c"),
        ("clang -cc1as -filetype obj a.s", "filetype=obj input=a.s"),
    ];
    let database: Json = cases.map(|(line, _)| json!({"directory": ".", "command": line})).into();
    project.write("db.json", &database.to_string());
    let found: Vec<_> = project.arguments("db.json").into_iter().map(|it| it.join(" ")).collect();
    assert_eq!(found, cases.map(|(_, wanted)| wanted));
}

const CMAKE: &str = r#"cmake_minimum_required(VERSION 3.20)
project(toy C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(toy STATIC a.c "my src/b.cpp")
target_include_directories(toy PRIVATE "my src")
target_compile_definitions(toy PRIVATE "TEXT=\"it's a \\\\ *b\"")
"#;

const MESON: &str = r#"project('toy', 'c', 'cpp', default_options: ['warning_level=3'])
text = '-DTEXT="it\'s a \\ *b"'
static_library('toy', 'a.c', 'my src/b.cpp', include_directories: 'my src',
               c_args: text, cpp_args: text)
"#;

#[test]
#[ignore = "needs llvm-19-dev, libclang-19-dev, g++, cmake, ninja-build, meson and ccache"]
fn the_databases_of_cmake_and_meson_give_no_false_finding() {
    let project = Project::new();
    for (name, text) in
        [("CMakeLists.txt", CMAKE), ("meson.build", MESON), ("a.c", ""), ("my src/b.cpp", "")]
    {
        project.write(name, text);
    }
    let cmake = "cmake -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -B";
    let builds = [cmake, "meson setup"].map(|setup| [(setup, ""), (setup, "ccache ")]).concat();
    for (at, (setup, launcher)) in builds.into_iter().enumerate() {
        let (program, arguments) = setup.split_once(' ').unwrap();
        let mut configure = project.command(program);
        configure.args(arguments.split(' ')).arg(format!("build{at}"));
        run(configure.env("CC", format!("{launcher}gcc")).env("CXX", format!("{launcher}g++")));

        let database = format!("build{at}/compile_commands.json");
        let text = fs::read_to_string(project.0.path().join(&database)).unwrap();
        assert_eq!(text.contains("ccache"), !launcher.is_empty(), "{text}");
        assert_eq!(
            run(&mut project.explain(&database)),
            "2 entries: 2 accepted, 0 refused, 0 bad\n"
        );
        for arguments in project.arguments(&database) {
            let inputs = arguments.iter().filter(|it| it.starts_with("input="));
            assert_eq!(inputs.count(), 1, "{arguments:?}");
            // Both tools double the backslash, for the string literal.
            let has_text = |it: &String| it.ends_with(r#"=TEXT="it's a \\ *b""#);
            assert!(arguments.iter().any(has_text), "{arguments:?}");
        }
    }
}
