//! `optdef generate`. What the sources do is tested with the C interface.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::{Ran, feed, optdef};

const TABLE: &str = "format = 1\noption.jobs = { spell = '-j<n>', type = 'u32', help = 'Jobs.' }\n";

fn generate(folder: &Path, arguments: &str) -> Ran {
    feed(optdef(["generate"]).args(arguments.split(' ')).current_dir(folder), b"")
}

/// The name and the text of all that is in `folder`. A folder has no text.
fn contents(folder: &Path) -> BTreeMap<String, Option<String>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).ok()))
        .collect()
}

fn with_table(name: &str, text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
fn the_files_are_named_after_the_table() {
    let folder = with_table("my-tool.def.toml", TABLE);
    fs::write(folder.path().join("optdef-parser.toml"), TABLE).unwrap();
    for (at, (arguments, files)) in [
        ("--lang c --table my-tool.def.toml", "my_tool_options.c my_tool_options.h"),
        ("--hip --lang=c++", "hip_options.c hip_options.h hip_options.hpp"),
        (
            "--lang c --table optdef-parser.toml",
            "table_optdef_parser_options.c table_optdef_parser_options.h",
        ),
        ("--lang c", "opencl_options.c opencl_options.h"),
        ("--lang c --table opencl", "opencl_options.c opencl_options.h"),
        ("--lang c --table hip --hip", "hip_options.c hip_options.h"),
    ]
    .into_iter()
    .enumerate()
    {
        let ran = generate(folder.path(), &format!("{arguments} --output new/{at}"));
        assert_eq!(ran, Ran { status: 0, out: String::new(), err: String::new() });
        let written = contents(&folder.path().join(format!("new/{at}")));
        let visible = written.into_keys().filter(|name| !name.ends_with("_options.h.from"));
        assert_eq!(Vec::from_iter(visible).join(" "), files);
    }
}

#[test]
fn the_sources_depend_neither_on_the_place_of_the_table_nor_on_how_it_was_saved() {
    let saved = format!("\u{feff}{}", TABLE.replace('\n', "\r\n"));
    let [clean, saved] = [TABLE, &saved].map(|text| {
        let folder = with_table("toy.toml", text);
        generate(folder.path(), "--lang c++ --table toy.toml --output out");
        contents(&folder.path().join("out"))
    });
    assert_eq!((clean.len(), &clean), (4, &saved));
}

#[test]
fn a_refused_table_leaves_the_earlier_sources() {
    let folder = with_table("toy.toml", TABLE);
    let (command, out) = ("--lang c --table toy.toml --output out", folder.path().join("out"));
    generate(folder.path(), command);
    let before = contents(&out);

    fs::write(folder.path().join("toy.toml"), TABLE.replace("u32", "u33")).unwrap();
    let ran = generate(folder.path(), command);
    assert!(ran.status == 1 && ran.err.contains("toy.toml:2:"), "{ran:?}");
    assert_eq!(contents(&out), before);
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_others() {
    let folder = with_table("toy.toml", TABLE);
    let out = folder.path().join("out");
    generate(folder.path(), "--lang c --table toy.toml --output out");
    fs::create_dir(out.join("toy_options.hpp")).unwrap();
    let before = contents(&out);

    fs::write(folder.path().join("toy.toml"), TABLE.replace("u32", "u64")).unwrap();
    for (arguments, place) in [
        ("--lang c++ --output out", "toy_options.hpp"),
        ("--lang c --output toy.toml/out", "toy.toml/out"),
        ("--lang c --output out --depfile missing/toy.d", "missing/toy.d"),
    ] {
        let ran = generate(folder.path(), &format!("--table toy.toml {arguments}"));
        assert!(
            ran.status == 1 && ran.err.contains("cannot write") && ran.err.contains(place),
            "{ran:?}"
        );
        assert_eq!(contents(&out), before);
    }
}

#[test]
fn the_depfile_lists_the_table_and_its_bases() {
    let folder = with_table("a #$.toml", TABLE);
    let fork = "format = 1\ntable = { name = 'toy', extends = 'a #$.toml' }";
    fs::write(folder.path().join("toy.toml"), fork).unwrap();
    generate(folder.path(), "--lang c --table toy.toml --output out --depfile out/toy.d");
    assert_eq!(
        fs::read_to_string(folder.path().join("out/toy.d")).unwrap(),
        "out/toy_options.h out/toy_options.c: toy.toml a\\ \\#$$.toml\na\\ \\#$$.toml:\n"
            .replace('/', std::path::MAIN_SEPARATOR_STR)
    );
}

#[test]
fn no_file_of_the_table_is_replaced() {
    let folder = with_table("toy_options.h", TABLE);
    let fork = "format = 1\ntable = { name = 'toy', extends = 'toy_options.h' }";
    fs::write(folder.path().join("toy.toml"), fork).unwrap();
    fs::hard_link(folder.path().join("toy.toml"), folder.path().join("twin")).unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    let before = contents(folder.path());
    for (arguments, cause) in [
        ("--output out --depfile toy.toml", "it is also an input"),
        ("--output out --depfile twin", "it is also an input"),
        ("--output out --depfile out/../toy_options.h", "it is also an input"),
        ("--output .", "it is also an input"),
        ("--output out --depfile ./out/toy_options.c", "is also a generated source"),
    ] {
        let ran = generate(folder.path(), &format!("--lang c --table toy.toml {arguments}"));
        assert!(ran.status != 0 && ran.err.contains(cause), "{ran:?}");
        assert_eq!(contents(folder.path()), before);
        assert!(contents(&folder.path().join("out")).is_empty());
    }
}

#[test]
fn the_warnings_of_the_table_are_printed() {
    let folder =
        with_table("toy.toml", &format!("{TABLE}[[heading]]\ntitle = 'T'\ncache = false\n"));
    let checked = feed(optdef(["check", "toy.toml"]).current_dir(&folder), b"");
    let ran = generate(folder.path(), "--lang c --table toy.toml --output out");
    assert!(ran.status == 0 && ran.err.contains("warning"), "{ran:?}");
    assert_eq!(ran.err, checked.err);
}

#[test]
fn the_language_and_the_folder_are_required() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in
        [("--output out", "--lang"), ("--lang c", "--output"), ("--lang d --output out", "c++")]
    {
        let ran = generate(folder.path(), arguments);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
    assert!(contents(folder.path()).is_empty());
}
