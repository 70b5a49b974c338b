//! Which tables `--lang clr` takes.

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

fn generate(base: &str, rows: &str) -> Result<Sources, String> {
    let text = format!("format = 1\ntable.extends = '{base}'\n{rows}");
    let file = TableFile::parse("fork.toml", &text).unwrap();
    Sources::new(&file, Language::Clr).map_err(|faults| faults.to_string())
}

#[test]
fn it_writes_two_whole_files_that_say_their_licence() {
    let sources = generate("opencl", "").unwrap();
    let names: Vec<_> = sources.files().map(|(name, _)| name).collect();
    assert_eq!(names, ["options.hpp", "options.cpp"]);
    assert!(sources.files().all(|(_, text)| !text.contains(".inc\"")));
    assert!(sources.files().all(|(_, text)| text.contains("SPDX-License-Identifier: MIT OR")));
}

#[test]
fn a_table_without_what_clr_needs_is_refused() {
    for (base, rows, lack) in [
        ("hip", "", "the sink 'clc'"),
        (
            "opencl",
            "sink.finalizer.base = 'remove'\noption.finalizer_args.base = 'remove'",
            "'finalizer'",
        ),
        ("opencl", "option.dump_prefix = { base = 'amend', c_name = 'Prefix' }", "DumpPrefix"),
    ] {
        let error = generate(base, rows).unwrap_err();
        assert!(error.contains(lack) && error.contains("extends = \"opencl\""), "{error}");
    }
}
