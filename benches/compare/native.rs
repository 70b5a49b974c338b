//! The C++ side: LLVM's OptTable, with a table made from ours, and optdef's C interface.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::opencl;
use optdef::table::{Descriptor, Separators, ValueNeed};

use crate::inputs::Group;
use crate::tools::{ROOT, cargo, run, scratch};

pub struct Harness {
    directory: PathBuf,
}

impl Harness {
    pub fn build() -> Self {
        let (root, directory) = (Path::new(ROOT), scratch("native"));
        let llvm = |arguments: &str| run(Command::new("llvm-config-19").args(arguments.split(' ')));
        let include = format!("-I{}", llvm("--includedir").trim());

        fs::write(directory.join("Options.td"), tablegen()).unwrap();
        let tblgen = Path::new(llvm("--bindir").trim()).join("llvm-tblgen");
        run(Command::new(tblgen).current_dir(&directory).args([
            "-gen-opt-parser-defs",
            &include,
            "Options.td",
            "-o",
            "Options.inc",
        ]));
        let library =
            "rustc --release --lib --no-default-features --features capi --crate-type staticlib";
        run(cargo(root, &directory).args(library.split(' ')));
        run(Command::new("g++")
            .current_dir(&directory)
            .args(["-O2", "-DNDEBUG", "-std=c++17", "-fno-rtti", "-I.", &include, "-I"])
            .args([root.join("include"), root.join("benches/compare/harness.cpp")])
            .args(["-o", "harness", "release/liboptdef.a"])
            .args(llvm("--link-static --ldflags --libs option").split_whitespace())
            .args(["-lpthread", "-ldl", "-lm", "-Wl,--gc-sections"]));
        Self { directory }
    }

    /// Runs `task` over the group's strings, `passes` times.
    pub fn command(&self, task: &str, group: &Group, passes: u32) -> Command {
        let strings = self.directory.join(format!("{}.txt", group.name));
        fs::write(&strings, group.strings.join("\n")).unwrap();
        let mut command = Command::new(self.directory.join("harness"));
        command.arg(task).arg(strings).arg(passes.to_string());
        command
    }

    /// How many options LLVM finds in each string. It fails if either parser refuses one.
    pub fn count_options(&self, group: &Group) -> Vec<usize> {
        run(&mut self.command("check", group, 1))
            .lines()
            .map(|count| count.parse().unwrap())
            .collect()
    }
}

fn tablegen() -> String {
    let mut text = String::from("include \"llvm/Option/OptParser.td\"\n");
    for option in opencl::TABLE.options() {
        for (index, name) in option.names().enumerate() {
            let (prefix, rest) = name.split_at(if name.starts_with("--") { 2 } else { 1 });
            writeln!(
                text,
                "def {}_{index} : {}<[{prefix:?}], {rest:?}>;",
                option.id(),
                kind(option, name)
            )
            .unwrap();
        }
    }
    text
}

fn kind(option: Descriptor, name: &str) -> &'static str {
    let info = option.info();
    let takes = |separator| {
        info.value_need() != ValueNeed::Disallowed && info.separators().contains(separator)
    };
    match (takes(Separators::NONE), takes(Separators::SPACE)) {
        _ if name.ends_with(',') => "CommaJoined",
        _ if name.ends_with('=') => "Joined",
        (true, true) => "JoinedOrSeparate",
        (true, false) => "Joined",
        (false, true) => "Separate",
        (false, false) => "Flag",
    }
}
