//! Generated code in other crates: every table that passes the check compiles, and no other does.

use std::fs;

use optdef::codegen::TableFile;

use crate::support::scratch::{Scratch, build_script, manifest};
use crate::{EVERY_KEY, awkward, load};

#[test]
fn the_awkward_tables_pass_the_check() {
    for (name, text) in awkward::tables() {
        let file = TableFile::parse(&format!("{name}.toml"), &text).unwrap();
        assert_eq!(file.table().name(), name);
    }
}

#[test]
fn generated_code_has_lines_of_ordinary_length() {
    let bundled = ["opencl", "hip"].map(|name| TableFile::bundled(name).unwrap());
    let own = awkward::tables().into_iter().map(|(_, text)| load(&text));
    for file in own.chain(bundled).chain([load(SIZES)]) {
        let code = file.to_rust();
        assert_eq!(code.lines().find(|line| line.len() > 100), None);
    }
}

#[test]
fn a_field_tells_its_spellings_and_its_place() {
    let code = TableFile::parse("tables/every-key.toml", EVERY_KEY).unwrap().to_rust();
    let field = "
        /// `-std=<v>`, `--std <v>`: The language.
        ///
        /// Declared at `every-key.toml:74`, under \"Values\".
        pub std: ";
    assert!(code.contains(field), "{code}");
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

const DUMPS: &str = "format = 1
dumps = { mask = 'keep', prefix = 'keep_as', encrypted = 'wide' }
mask.phase.bits = { ast = 0x1, ir = 0x2, wide = 0x100_0000_0000 }
[option]
keep    = { spell = '-keep=<phase>,...', type = 'phase', help = '.' }
keep_as = { spell = '-keep-as=<path>', type = 'path', help = '.' }
";

/// Removing the first row moves every row that OpenCL's rules read.
const FORK: &str = "format = 1
table.extends = 'opencl'
option.define.base = 'remove'
option.waves = { spell = '-waves=<n>', type = 'u32', help = 'Run this many waves.' }
";

#[test]
#[ignore = "runs cargo test on a new crate"]
fn a_users_table_has_typed_dumps_and_a_fork_has_the_opencl_operations() {
    let scratch = Scratch::new();
    let with_opencl = "default-features = false, features = ['opencl'] }";
    let manifest = manifest("own", "2024").replace("default-features = false }", with_opencl);
    scratch.write("Cargo.toml", &manifest);
    scratch.write("build.rs", &build_script(["own.toml", "fork.toml"]));
    scratch.write("own.toml", DUMPS);
    scratch.write("fork.toml", FORK);
    scratch.write("src/lib.rs", include_str!("files/operations.rs"));
    assert!(scratch.succeeds(&["test", "--lib"]).contains("3 passed"));
}

#[test]
#[ignore = "runs cargo check on a new crate"]
fn a_type_that_lacks_a_trait_gives_one_error_with_its_row() {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", &manifest("unfit", "2024"));
    scratch.write("build.rs", &build_script(["sizes.toml"]));
    let table = SIZES.replace("'crate::Size'", "'Size'").replace("[option]", "[stage.a]\n[option]");
    scratch.write("sizes.toml", &table);
    let fitting = "renamed::include_table!(\"sizes\");
        #[derive(Clone, Debug, Default)]
        pub struct Size(Option<Box<u8>>);
        impl std::str::FromStr for Size {
            type Err = String;
            fn from_str(_: &str) -> Result<Self, Self::Err> { Ok(Self(None)) }
        }";
    for (needed, instead) in [
        ("Clone, ", ""),
        ("Debug, ", ""),
        (", Default", ""),
        ("Box", "std::rc::Rc"),
        ("Err = String", "Err = ()"),
        ("impl std::str::FromStr", "#[cfg(any())] impl std::str::FromStr"),
    ] {
        scratch.write("src/lib.rs", &fitting.replace(needed, instead));
        let report = scratch.fails(&["check"]);
        let errors: Vec<_> = report.lines().filter(|line| line.starts_with("error[")).collect();
        let error =
            "error[E0277]: `Size` cannot be the `rust_type` of option 'page' at sizes.toml:6";
        assert_eq!(errors, [error], "{report}");
        assert!(report.contains("it needs `FromStr` with `Err: Display`, `Default`"), "{report}");
    }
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
