//! Sources that are generated from tables, compiled and run.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

use crate::support::native::{
    C99, CPP17, LIBRARIES, Linking, SCRATCH, compiler, output_of, run, valgrind,
};
use crate::support::project_file;

/// Writes the sources of `file` to `folder`, and gives the path of the one to compile.
pub fn generate(file: &TableFile, folder: &Path) -> PathBuf {
    let sources = Sources::new(file, Language::Cpp).unwrap();
    sources.write(folder).unwrap();
    folder.join(sources.files().map(|(name, _)| name).find(|name| name.ends_with(".c")).unwrap())
}

pub fn table(path: &str) -> TableFile {
    TableFile::read(project_file(path)).unwrap()
}

/// The tables that the programs in this folder use.
static TABLES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let own = ["toy", "awkward", "driver", "empty", "audit", "fork"]
        .map(|it| table(&format!("tests/capi/generated/{it}.def.toml")));
    let all = own.into_iter().chain([TableFile::bundled("opencl").unwrap()]);
    all.map(|file| generate(&file, &Path::new(SCRATCH).join("generated"))).collect()
});

fn assert_passes(name: &str, linking: Linking) {
    let source = project_file("tests/capi/generated").join(name);
    assert_eq!(output_of(&source, &TABLES, linking), "passed\n");
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn a_c_program_runs_clean() {
    assert_passes("program.c", Linking::Static);
    assert_passes("program.c", Linking::Shared);
    assert_passes("queries.c", Linking::Shared);
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn a_cpp_program_runs_clean() {
    assert_passes("program.cpp", Linking::Shared);
    assert_passes("queries.cpp", Linking::Shared);
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn c_has_the_audit_a_tables_dumps_and_a_forks_operations() {
    assert_passes("audit.c", Linking::Shared);
}

/// Builds `source` with [`TABLES`] in `folder`, and gives the program's path.
fn build(mut compile: Command, source: &Path, folder: &Path) -> PathBuf {
    let program = folder.join("program");
    compile.arg("-I").arg(TABLES[0].parent().unwrap()).args(&*TABLES).arg(source);
    run(compile.arg("-o").arg(&program).arg("-L").arg(&*LIBRARIES).arg("-l:liboptdef.a"));
    program
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn cpp_has_them_typed_and_throws_where_there_is_no_value() {
    let (folder, mut compile) = (tempfile::tempdir().unwrap(), compiler(CPP17));
    compile.arg("-fexceptions");
    let program = build(compile, &project_file("tests/capi/generated/audit.cpp"), folder.path());
    assert_eq!(run(&mut valgrind(&program)), "passed\n");
}

#[test]
#[ignore = "needs g++"]
fn without_exceptions_a_missing_value_prints_why_and_aborts() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("program.cpp");
    let code = r#"
        #include "toy_options.hpp"
        int main() { return toy_options::Options::parse("-x").is_seen(toy_options::Id::Jobs).value(); }
    "#;
    fs::write(&source, code).unwrap();
    let output = Command::new(build(compiler(CPP17), &source, folder.path())).output().unwrap();
    const SIGABRT: i32 = 6;
    assert_eq!(output.status.signal(), Some(SIGABRT));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the options were refused"));
}

#[test]
#[ignore = "needs gcc, g++ and MinGW"]
fn names_that_a_system_has_made_macros_of_compile() {
    let folder = tempfile::tempdir().unwrap();
    generate(&table("tests/capi/generated/system.def.toml"), folder.path());
    for language in [
        "gcc -x c -std=gnu11",
        "g++ -x c++ -std=gnu++17",
        "x86_64-w64-mingw32-gcc -x c -std=gnu11",
        "x86_64-w64-mingw32-g++ -x c++ -std=gnu++17",
    ] {
        let source = project_file("tests/capi/generated/system.c");
        run(compiler(language).args(["-fsyntax-only", "-I"]).arg(folder.path()).arg(source));
    }
}

#[test]
fn a_second_table_of_one_name_is_refused_in_a_folder() {
    let root = tempfile::tempdir().unwrap();
    let write = |folder: &str, option: &str| {
        let path = root.path().join(folder).join("options.def.toml");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let text = format!("format = 1\noption.{option} = {{ spell = '-x', help = 'X.' }}");
        fs::write(&path, text).unwrap();
        let sources = Sources::new(&TableFile::read(path).unwrap(), Language::C).unwrap();
        sources.write(root.path().join("generated")).map_err(|error| error.to_string())
    };
    let header = || fs::read_to_string(root.path().join("generated/options_options.h")).unwrap();
    write("a", "first").unwrap();
    write("a", "edited").unwrap();
    let refusal = write("b", "second").unwrap_err();
    assert!(refusal.contains("a/options.def.toml") && refusal.contains("`name`"), "{refusal}");
    assert!(header().contains("OPTIONS_ID_EDITED"));

    // A copy of the whole project has its own table.
    let copy = tempfile::tempdir().unwrap();
    run(Command::new("cp").arg("-r").arg(root.path().join(".")).arg(copy.path()));
    let copied = TableFile::read(copy.path().join("a/options.def.toml")).unwrap();
    generate(&copied, &copy.path().join("generated"));

    // A table that has moved is still the only one of its name.
    fs::remove_dir_all(root.path().join("a")).unwrap();
    write("b", "second").unwrap();
    assert!(header().contains("OPTIONS_ID_SECOND"));
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn stored_sources_of_format_1_still_work() {
    let stored = |name| project_file("tests/capi/stored").join(name);
    let tables = ["by_ids_options.c", "every_key_options.c", "later_keys_options.c"].map(stored);
    assert_eq!(output_of(&stored("program.cpp"), &tables, Linking::Shared), "passed\n");
}

/// The GNU dialects have more macros and keywords, and the strict ones have trigraphs.
#[test]
#[ignore = "needs gcc, g++ and clang-19"]
fn every_table_of_the_project_compiles_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "src/rocm/hip/options.def.toml",
        "examples/cc-wrapper/cc.def.toml",
        "examples/solver-choice/miopen.def.toml",
        "tests/capi/generated/awkward.def.toml",
        "tests/library/doc/toy.def.toml",
        "tests/tables/files/every-key.toml",
        "tests/tables/files/later-keys.toml",
    ];
    for file in files {
        let source = generate(&table(file), folder.path());
        let header = source.with_extension("hpp");
        let user = source.with_extension("cpp");
        fs::write(&user, format!("#include <complex.h>\n#include {header:?}\n")).unwrap();
        for (language, input) in [
            (C99, &source),
            ("clang-19 -x c -std=gnu2x", &source),
            (CPP17, &user),
            ("clang-19 -x c++ -std=gnu++20", &user),
        ] {
            run(compiler(language).arg("-fsyntax-only").arg(input));
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_header_of_an_older_library_refuses_the_sources() {
    let folder = tempfile::tempdir().unwrap();
    let source = generate(&table("tests/capi/generated/empty.def.toml"), folder.path());
    // The source's own folder is searched first.
    fs::write(folder.path().join("optdef_table.h"), "#define OPTDEF_GENERATED_FORMAT 1\n").unwrap();
    let refusal = compiler(C99).arg("-fsyntax-only").arg(source).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("use a newer library"));
}
