//! Sources that are generated from tables, compiled and run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

use crate::client::read;
use crate::support::blocks;
use crate::support::native::{C99, CPP17, Linking, SCRATCH, compiler, output_of, run};
use crate::support::project_file;

/// Writes the sources of `file` to `folder`, and gives the path of the one to compile.
fn generate(file: &TableFile, folder: &Path) -> PathBuf {
    let sources = Sources::new(file, Language::Cpp).unwrap();
    sources.write(folder).unwrap();
    folder.join(sources.files().map(|(name, _)| name).find(|name| name.ends_with(".c")).unwrap())
}

fn table(path: &str) -> TableFile {
    TableFile::read(project_file(path)).unwrap()
}

/// The tables that the programs in this folder use.
static TABLES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let own = ["toy", "awkward", "driver", "empty"]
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
#[ignore = "needs g++ and valgrind"]
fn stored_sources_of_format_1_still_work() {
    let stored = |name| project_file("tests/capi/stored").join(name);
    let tables = ["every_key_options.c", "later_keys_options.c"].map(stored);
    assert_eq!(output_of(&stored("program.cpp"), &tables, Linking::Shared), "passed\n");
}

/// The library uses the memory of a large struct again, and has to put the defaults back first.
#[test]
#[ignore = "needs gcc and valgrind"]
fn a_large_struct_shows_nothing_of_an_earlier_parse() {
    let row = |at| {
        format!("list{at} = {{ spell = '-l{at}=<s>,...', type = 'string', default = ['d'], help = 'L.' }}
                 n{at} = {{ spell = '-n{at}=<n>', type = 'u32', help = 'N.' }}\n")
    };
    let text = format!("format = 1\n[option]\n{}", (0..1700).map(row).collect::<String>());
    let folder = tempfile::tempdir().unwrap();
    let tables = [generate(&TableFile::parse("large.toml", &text).unwrap(), folder.path())];
    let program = r#"
        #include <stdio.h>
        #include "large_options.h"

        static optdef_options *show(const char *text) {
            optdef_options *options = large_parse(text, 0);
            const large_variables *v = large_get(options);
            printf("%s %d %u,", v->list9.items[0], v->has.n1699, v->n1699);
            return options;
        }

        int main(void) {
            optdef_free(show("-l9=a -n1699=7"));
            optdef_options *kept = show("-n1699=8");
            optdef_free(show(""));
            printf("%u", large_get(kept)->n1699);
            optdef_free(kept);
            return 0;
        }
    "#;
    let source = folder.path().join("program.c");
    fs::write(&source, program).unwrap();
    assert_eq!(output_of(&source, &tables, Linking::Shared), "a 1 7,d 1 8,d 0 0,8");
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
        "tests/doc/toy.def.toml",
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
    fs::write(folder.path().join("optdef.h"), "#define OPTDEF_H\n").unwrap();
    let refusal = compiler(C99).arg("-fsyntax-only").arg(source).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("use a newer library"));
}

/// The guide's table and its first program are the example's. Each further program is whole, and
/// the block after it is its output.
#[test]
#[ignore = "needs gcc, g++ and valgrind"]
fn the_programs_in_the_guide_print_what_it_says() {
    let (page, folder) = (read("docs/c.md"), tempfile::tempdir().unwrap());
    let tables = [generate(&table("examples/cpp-tool/toy.def.toml"), folder.path())];
    let blocks = blocks(&page);
    let example = read("examples/cpp-tool/main.cpp");
    let mut count = 0;
    for (at, &(language, code)) in blocks.iter().enumerate() {
        if matches!(language, "c" | "cpp") && code != example {
            let source = folder.path().join(format!("guide-{at}.{language}"));
            fs::write(&source, code).unwrap();
            assert_eq!(("text", &*output_of(&source, &tables, Linking::Shared)), blocks[at + 1]);
            count += 1;
        }
    }
    assert!(count >= 3);
}

/// `.ci/package` builds and runs these files.
#[test]
fn the_guide_shows_the_example() {
    let page = read("docs/c.md");
    for name in ["toy.def.toml", "main.cpp", "CMakeLists.txt"] {
        let file = read(&format!("examples/cpp-tool/{name}"));
        assert!(blocks(&page).iter().any(|&(_, block)| block == file), "{name}");
    }
}
