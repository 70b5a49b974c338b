//! The C++ side: LLVM's OptTable, with a table made from ours and with clang's, and optdef from C.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::opencl;
use optdef::table::{Descriptor, Separators, ValueNeed};

use crate::tablegen;
use crate::tools::{ROOT, cargo, run, scratch};

/// The built `opencl.cpp`, `clr.cpp` and `clang.cpp`.
pub struct Programs {
    pub opencl: PathBuf,
    pub clr: PathBuf,
    pub clang: PathBuf,
}

/// Where clang's table is once it has been imported.
pub fn clang_table() -> PathBuf {
    scratch("native").join("clang.def.toml")
}

impl Programs {
    pub fn build() -> Self {
        let (root, directory) = (Path::new(ROOT), scratch("native"));
        let llvm = |arguments: &str| run(Command::new("llvm-config-19").args(arguments.split(' ')));
        let include = PathBuf::from(llvm("--includedir").trim());
        let optdef = || Command::new(env!("CARGO_BIN_EXE_optdef"));
        let compile = |name: &str, includes: &[PathBuf], more: &[&str]| {
            let includes = includes
                .iter()
                .chain([&include])
                .flat_map(|it| ["-isystem".as_ref(), it.as_os_str()]);
            run(Command::new("g++")
                .current_dir(&directory)
                .args(["-O2", "-DNDEBUG", "-std=c++17", "-fno-rtti", "-Wall", "-Wextra", "-Werror"])
                .args(includes)
                .arg(root.join(format!("benches/compare/{name}.cpp")))
                .args(more)
                .args(llvm("--link-static --ldflags --libs option").split_whitespace())
                .args(["-lpthread", "-ldl", "-lm", "-Wl,--gc-sections", "-o", name]));
            directory.join(name)
        };

        let source = directory.join("Options.td");
        fs::write(&source, opencl_source()).unwrap();
        tablegen::tblgen("-gen-opt-parser-defs", &source, directory.join("Options.inc"));
        // This is the library as the package ships it.
        let library = "rustc --profile c-library --lib --no-default-features --features capi";
        run(cargo(root, &directory).args(library.split(' ')).args(["--crate-type", "staticlib"]));
        run(optdef().args(["generate", "--lang", "clr", "--output"]).arg(&directory));
        let includes = [directory.clone(), root.join("include"), root.join("tests/clr/include")];
        let [opencl, clr] = ["opencl", "clr"]
            .map(|name| compile(name, &includes, &["options.cpp", "c-library/liboptdef.a"]));

        let dump = tablegen::dump(&tablegen::clang_source(&directory), &directory);
        fs::write(clang_table(), run(optdef().arg("import").arg(dump))).unwrap();
        Self { opencl, clr, clang: compile("clang", &[include.join("clang/Driver")], &[]) }
    }
}

/// The OpenCL table as a TableGen file.
fn opencl_source() -> String {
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
