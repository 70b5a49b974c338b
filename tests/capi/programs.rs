//! C and C++ programs, linked with the static and the shared library and run under valgrind.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::client::read;
use crate::support::blocks;
use crate::support::native::{LIBRARIES, Linking, output_of, run};
use crate::support::project_file;

fn assert_passes(source: &str) {
    for linking in [Linking::Static, Linking::Shared] {
        assert_eq!(output_of(&project_file(source), &[], linking), "passed\n");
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
    let page = read("docs/guides/embedding.md");
    let blocks = blocks(&page);
    let mut languages = BTreeSet::new();
    for (at, &(language, code)) in blocks.iter().enumerate() {
        if matches!(language, "c" | "cpp") {
            let source = LIBRARIES.with_file_name(format!("manual-{at}.{language}"));
            fs::write(&source, code).unwrap();
            assert_eq!(("text", &*output_of(&source, &[], Linking::Static)), blocks[at + 1]);
            languages.insert(language);
        }
    }
    assert_eq!(languages, ["c", "cpp"].into());
}

/// The text of the files in `folder` that have this extension.
fn c_files(folder: &str, extension: &str) -> String {
    let paths = fs::read_dir(project_file(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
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
    let headers = c_files("include", "h");
    let declarations = headers.split("\nOPTDEF_API ").skip(1);
    let declared = declarations.map(|rest| rest.split('(').next()?.rsplit([' ', '*']).next());
    assert_eq!(exported, declared.flatten().collect());
}

/// `optdef_clr.h` is apart: the generated `options.cpp` is its one caller, and has its own tests.
#[test]
fn the_c_programs_call_every_function() {
    let programs = c_files("tests/capi", "c") + &c_files("tests/capi/generated", "c");
    let headers = ["optdef.h", "optdef_table.h"];
    let headers = headers.map(|name| read(&format!("include/{name}"))).concat();
    let (called, declared) = (functions(&programs), functions(&headers));
    assert!(called == declared, "{:?}", called.symmetric_difference(&declared));
}
