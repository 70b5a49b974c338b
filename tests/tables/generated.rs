//! Generated code in other crates: every table that passes the check compiles, and no other does.

use std::fs;

use crate::awkward;
use crate::support::scratch::{Scratch, build_script, manifest};

#[test]
fn the_awkward_tables_pass_the_check() {
    for (name, text) in awkward::tables() {
        let file = optdef::codegen::TableFile::parse(&format!("{name}.toml"), &text).unwrap();
        assert_eq!(file.table().name(), name);
    }
}

#[test]
#[ignore = "runs cargo clippy, doc and test on a new crate"]
fn the_awkward_tables_compile_in_a_strict_crate() {
    let (scratch, tables) = (Scratch::new(), awkward::tables());
    let mut root = include_str!("files/user.rs").to_owned();
    for (name, text) in &tables {
        scratch.write(&format!("{name}.toml"), text);
        root += &format!(
            "/// A table.\npub mod {name} {{ renamed::include_table!({name:?}); }}
            #[test] fn defaults_of_{name}() {{ tests::check_defaults({name}::Schema); }}\n"
        );
    }
    scratch.write("Cargo.toml", "workspace = { members = ['e2021', 'e2024'], resolver = '2' }");
    for edition in ["2021", "2024"] {
        let name = format!("e{edition}");
        let files = tables.iter().map(|(name, _)| format!("../{name}.toml"));
        scratch.write(&format!("{name}/Cargo.toml"), &manifest(&name, edition));
        scratch.write(&format!("{name}/build.rs"), &build_script(files));
        scratch.write(&format!("{name}/src/lib.rs"), &root);
    }

    scratch.succeeds(&["clippy"]);

    // No help text has turned into a documentation test.
    let report = scratch.succeeds(&["test", "--package", "e2024"]);
    let counts: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("running ")).collect();
    assert_eq!(counts, [format!("{} tests", tables.len() + 4), "0 tests".to_owned()]);

    scratch.succeeds(&["doc", "--no-deps", "--package", "e2021"]);
    let page = concat!(env!("CARGO_TARGET_TMPDIR"), "/tables/doc/e2021/texts/enum.Sink.html");
    let page = fs::read_to_string(page).unwrap();
    for shown in [
        r"C:\new\table \u{41} \</p>",
        "/* open */ and */ close // line",
        "```rust panic!() ```",
        "[link] [`Absent`] [a](b) [^note] ![image] x[0]",
        "&lt;b&gt;bold &lt;T&gt; Vec&lt;u8&gt;",
        "https://example.org/a_b?c=d",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
}

const SIZES: &str = "format = 1
[option]
file = { spell = '<f>', help = '.' }
lang = { spell = '-lang=<l>', type = 'string', position = 'state', help = '.' }
page = { spell = '-page=<n>', type = 'string', rust_type = 'Size', default = '4K', position = 'state', help = '.' }
gaps = { spell = '-gaps=<n>,...', type = 'string', rust_type = 'crate::Size', repeat = 'append', help = '.' }
gap  = { spell = '-gap <n>', add = { gaps = '{value}' }, help = '.' }
";

#[test]
#[ignore = "runs cargo clippy and test on a new crate"]
fn state_families_and_a_crates_own_types_are_typed() {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", &manifest("typed", "2024"));
    scratch.write("build.rs", &build_script(["later-keys.toml", "sizes.toml", "broken.toml"]));
    scratch.write("later-keys.toml", include_str!("files/later-keys.toml"));
    scratch.write("sizes.toml", SIZES);
    scratch.write("broken.toml", &SIZES.replace("'4K'", "'4'"));
    scratch.write("src/lib.rs", include_str!("files/typed.rs"));
    scratch.succeeds(&["clippy"]);
    assert!(scratch.succeeds(&["test"]).contains("3 passed"));
}

const STAGED: &str = "format = 1
stage = { parse = {}, emit = {} }

[option.debug]
spell  = '-g'
type   = 'bool'
stages = 'emit'
help   = 'Emit debug information.'
";

/// One crate goes through the mistakes in turn, which also shows that a change is noticed.
#[test]
#[ignore = "runs cargo check on a new crate"]
fn mistakes_stop_the_build() {
    let scratch = Scratch::new();
    let reading_in = |stage| {
        format!(
            "pub mod cc {{ renamed::include_table!(\"cc\"); }}
            pub fn debug(view: cc::stage::{stage}) -> bool {{ view.debug() }}"
        )
    };
    let fails_with = |expected: &[&str]| {
        let report = scratch.fails(&["check"]);
        assert!(expected.iter().all(|part| report.contains(part)), "{report}");
    };
    scratch.write("Cargo.toml", &manifest("mistakes", "2024"));
    scratch.write("build.rs", &build_script(["cc.def.toml"]));
    scratch.write("src/lib.rs", &reading_in("Emit"));
    fails_with(&["error[unreadable-file]: cannot read 'cc.def.toml'"]);

    scratch.write("cc.def.toml", STAGED);
    scratch.succeeds(&["check"]);

    scratch.write("src/lib.rs", &reading_in("Parse"));
    fails_with(&["error[E0599]: no method named `debug` found for struct `Parse"]);
    scratch.write("src/lib.rs", &reading_in("Emit"));

    scratch.write("cc.def.toml", &STAGED.replace("'bool'", "'bol'").replace("'emit'", "'link'"));
    fails_with(&[
        "error[unknown-name]: unknown type 'bol'",
        "--> cc.def.toml:6:10",
        "did you mean 'bool'?",
        "--> cc.def.toml:7:10",
        "help: expected parse or emit",
    ]);

    // The code for the old name is still in the target directory.
    scratch.write("cc.def.toml", &format!("table.name = 'other'\n{STAGED}"));
    fails_with(&["cc.optdef.rs"]);

    scratch.write("other.toml", STAGED);
    scratch.write("build.rs", &build_script(["cc.def.toml", "other.toml"]));
    fails_with(&["error[duplicate]: cc.def.toml and other.toml are both named 'other'"]);
}
