//! The programs of `docs/guides/c.md` do what it says.

use std::fs;
use std::process::Command;

use optdef::codegen::TableFile;

use crate::client::read;
use crate::generated::generate;
use crate::support::blocks;
use crate::support::native::{CPP17, LIBRARIES, Linking, compiler, output_of, run};

/// Each program is whole, and uses the last table before it. The next `text` block is its output,
/// or the next `console` block has command lines for it.
#[test]
#[ignore = "needs gcc, g++ and valgrind"]
fn the_programs_print_what_the_guide_says() {
    let (page, folder) = (read("docs/guides/c.md"), tempfile::tempdir().unwrap());
    let (blocks, mut tables, mut count) = (blocks(&page), Vec::new(), 0);
    for (at, &(language, code)) in blocks.iter().enumerate() {
        if language == "toml" {
            tables =
                vec![generate(&TableFile::parse("toy.def.toml", code).unwrap(), folder.path())];
        }
        if !matches!(language, "c" | "cpp") {
            continue;
        }
        let source = folder.path().join(format!("guide-{at}.{language}"));
        fs::write(&source, code).unwrap();
        match *blocks[at..].iter().find(|(kind, _)| matches!(*kind, "text" | "console")).unwrap() {
            ("text", output) => assert_eq!(output_of(&source, &tables, Linking::Shared), output),
            (_, session) => {
                let mut compile = compiler(CPP17);
                compile.arg(&source).args(&tables).arg("-o").arg(folder.path().join("toy"));
                run(compile.arg("-L").arg(&*LIBRARIES).arg("-l:liboptdef.a"));
                let toy = || Command::new(folder.path().join("toy"));
                assert!(run(toy().arg("--help")).contains("--jobs=<n>"));
                for step in session.split("$ build/toy ").skip(1) {
                    let (line, expected) = step.split_once('\n').unwrap();
                    assert_step(toy().env_clear().current_dir(folder.path()), line, expected);
                }
            }
        }
        count += 1;
    }
    assert!(count >= 5);
}

/// `line` is words between blanks, or between single quotes.
fn assert_step(toy: &mut Command, line: &str, expected: &str) {
    for (at, piece) in line.split('\'').enumerate() {
        if at % 2 == 1 {
            toy.arg(piece)
        } else {
            toy.args(piece.split_whitespace())
        };
    }
    let output = toy.output().unwrap();
    assert_eq!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), expected);
    assert_eq!(output.status.code(), Some(if expected.starts_with("error") { 2 } else { 0 }));
}

/// `.ci/package` builds and runs these files.
#[test]
fn the_guide_shows_the_example() {
    let page = read("docs/guides/c.md");
    for name in ["toy.def.toml", "main.cpp", "CMakeLists.txt"] {
        let file = read(&format!("examples/cpp-tool/{name}"));
        assert!(blocks(&page).iter().any(|&(_, block)| block == file), "{name}");
    }
}
