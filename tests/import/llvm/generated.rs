//! Generated Rust, C and C++, against LLVM's library.

use std::fs;
use std::process::Command;

use optdef::Table;
use optdef::import::llvm::Switches;

use super::comparison::{CLANG, Comparison, FEATURES};
use crate::support::native::{C99, CPP17, LIBRARIES, compiler, run};
use crate::support::project_file;
use crate::support::scratch::{Scratch, build_script, manifest};

const RUST_MAIN: &str = r#"
    extern crate renamed as optdef;

    mod answer;
    mod tool {
        optdef::include_table!("tool");
    }

    fn main() {
        let keys = answer::Keys::<tool::Schema, _, _> {
            modes: tool::Mode::ALL.to_vec(),
            options: tool::Id::ALL.to_vec(),
            families: tool::Family::ALL.to_vec(),
            tags: tool::Tag::ALL.to_vec(),
        };
        print!("{}", keys.answer(&tool::parser(), include_str!("script")));
    }
"#;

/// Each with a name for its crate. Clang uses no switch, so the other table has those.
fn comparisons() -> [(&'static str, Comparison); 3] {
    [
        ("features", FEATURES.comparison(Switches::empty(), 2000)),
        ("switches", FEATURES.comparison(Switches::all(), 2000)),
        ("clang", CLANG.comparison(Switches::empty(), 500)),
    ]
}

#[test]
#[ignore = "needs llvm-19-dev, libclang-19-dev and g++, and runs cargo"]
fn generated_rust_is_as_llvm() {
    for (name, comparison) in comparisons() {
        let scratch = Scratch::new();
        scratch.write("Cargo.toml", &manifest(&format!("llvm-{name}"), "2024"));
        scratch.write("build.rs", &build_script(["tool.def.toml"]));
        scratch.write("tool.def.toml", &comparison.toml);
        scratch.write("src/main.rs", RUST_MAIN);
        scratch.write("src/answer.rs", include_str!("answer.rs"));
        scratch.write("src/script", comparison.script());
        comparison.check(&scratch.succeeds(&["run", "--quiet"]));
    }
}

#[test]
#[ignore = "needs llvm-19-dev, libclang-19-dev, gcc and g++, and builds the C library"]
fn generated_c_and_cpp_are_as_llvm() {
    for (_, comparison) in comparisons() {
        let folder = tempfile::tempdir().unwrap();
        let [table, program] = ["tool.def.toml", "answer"].map(|name| folder.path().join(name));
        fs::write(&table, &comparison.toml).unwrap();
        fs::write(folder.path().join("keys.h"), keys(comparison.table)).unwrap();

        for (language, flags, source) in [("c", C99, "answer.c"), ("c++", CPP17, "answer.cpp")] {
            let mut generate = Command::new(env!("CARGO_BIN_EXE_optdef"));
            generate.args(["generate", "--lang", language, "--table"]).arg(&table);
            run(generate.arg("--output").arg(folder.path()));
            run(compiler(flags)
                .current_dir(folder.path())
                .args(["-I.", "tool_options.c"])
                .arg(project_file("tests/import/llvm").join(source))
                .args(["-x", "none"])
                .arg(LIBRARIES.join("liboptdef.a"))
                .args(["-lpthread", "-ldl", "-lm", "-o"])
                .arg(&program));
            comparison.check_program(&program);
        }
    }
}

/// The generated constants, in an array for each kind.
fn keys(table: Table) -> String {
    let kinds: [(_, _, Vec<_>); 4] = [
        ("modes", "MODE", table.modes().map(|it| it.name()).collect()),
        ("ids", "ID", table.options().map(|it| it.id()).collect()),
        ("families", "FAMILY", table.families().map(|it| it.name()).collect()),
        ("tags", "TAG", table.tags().map(|it| it.name()).collect()),
    ];
    let arrays = kinds.map(|(array, kind, ids)| {
        let items = ids.iter().map(|id| format!("    TOOL_{kind}_{},\n", id.to_uppercase()));
        format!("static const optdef_key {array}[] = {{\n{}}};\n", items.collect::<String>())
    });
    format!("#include \"tool_options.h\"\n{}", arrays.concat())
}
