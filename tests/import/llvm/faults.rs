//! Dumps that are malformed, foreign or too large.

use std::process::{Command, Output};

use optdef::import::llvm::{self, Switches};
use optdef::limits;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

use super::records::{Dump, def};

/// The code, the line and the message of each error.
fn errors(text: &str) -> Vec<String> {
    let errors = llvm::parse("dump.json", text.as_bytes(), Switches::empty()).unwrap_err();
    let line = |it: &optdef::Diagnostic| it.location().map_or(0, |at| at.line());
    errors.iter().map(|it| format!("{} {} {}", it.code(), line(it), it.message())).collect()
}

#[track_caller]
fn is_refused(dump: Dump, cause: &str) {
    let errors = errors(&dump.0.to_string());
    assert!(matches!(&errors[..], [only] if only.contains(cause)), "{errors:?}");
}

#[test]
fn other_files_are_refused_for_what_they_are() {
    let cases = [
        ("", "syntax 1 this is not JSON: EOF"),
        ("{\n\"a\": [1,\n", "this is not JSON: EOF"),
        ("\n\ndef a : Flag<[], \"a\">;", "syntax 3 this is not JSON"),
        ("[{\"file\": \"a.c\"}]", "this JSON is not an object"),
        ("{\"name\": \"package\"}", "has no object '!instanceof'"),
        ("{\"!instanceof\": {\"Instruction\": []}}", "has no class 'Option'"),
        ("{\"!instanceof\": {\"Option\": []}}", "has no class 'OptionKind'"),
        (
            "{\"!instanceof\": {},\n\"!tablegen_json_version\": 2}",
            "syntax 2 the dump has version '2'",
        ),
        (&"[".repeat(100_000), "this is not JSON"),
    ];
    for (text, cause) in cases {
        let errors = errors(text);
        assert!(matches!(&errors[..], [only] if only.contains(cause)), "{errors:?}");
    }
}

#[test]
fn a_bad_record_is_named_with_its_field() {
    let with = |fields| Dump::new().flag("a", "a", fields);
    is_refused(with(json!({"HelpText": 3})), "the field 'HelpText' of 'a' is not a string");
    is_refused(with(json!({"Flags": ["Hidden"]})), "'Flags' of 'a' is not a list of records");
    is_refused(with(json!({"Alias": def("b")})), "'Alias' of 'a' names 'b'");
    is_refused(with(json!({"Group": def("a")})), "'Group' of 'a' names 'a'");
    is_refused(with(json!({"Alias": def("a")})), "the aliases of 'a' form a cycle");
    is_refused(
        with(json!({"EnumName": "b"})).flag("b", "b", json!({})),
        "two options are called 'b'",
    );
    is_refused(Dump::new().record("Option", "a", json!(7)), "the Option 'a' has no record");
    is_refused(Dump::new().record("Option", "a", json!({})), "'Prefixes' of 'a' is missing");
    is_refused(Dump::new().option("a", "NEW", &["-"], "a", json!({})), "is 'KIND_NEW'");
    let many = Dump::new().option("a", "MULTIARG", &["-"], "a", json!({"NumArgs": 256}));
    is_refused(many, "'NumArgs' of 'a' is not a number from 0 to 255");
}

#[test]
fn every_bad_record_is_reported_at_its_line() {
    let dump =
        Dump::new().flag("a", "a", json!({"Values": 1})).flag("b", "b", json!({"Values": 2}));
    let text = format!("{:#}", dump.0);
    let line = |field| 1 + text.lines().position(|line| line.contains(field)).unwrap();
    let expected =
        [("a", line("\"Values\": 1")), ("b", line("\"Values\": 2"))].map(|(name, line)| {
            format!("syntax {line} the field 'Values' of '{name}' is not a string")
        });
    assert_eq!(errors(&text), expected);
}

#[test]
fn a_dump_past_a_limit_is_refused() {
    let many = |class, count| {
        (0..count).fold(Dump::new(), |dump, at| dump.record(class, &format!("n{at}"), json!({})))
    };
    is_refused(many("Option", limits::TABLE_ROWS), "limit-exceeded");
    is_refused(many("OptionVisibility", limits::TABLE_LABELS), "limit-exceeded");
    is_refused(
        Dump::new().record("OptionGroup", "g", json!({"Group": def("g")})),
        "limit-exceeded",
    );
    is_refused(Dump::new().option("a", "FLAG", &["-"; 33], "a", json!({})), "limit-exceeded");
    let spellings =
        |dump: Dump, at| dump.option(&format!("n{at}"), "FLAG", &["-"; 32], "a", json!({}));
    is_refused((0..=limits::TABLE_SPELLINGS / 32).fold(Dump::new(), spellings), "more spellings");

    let mut shared = Dump::new();
    shared.0["long"] = json!({"Text": "x".repeat(1 << 20)});
    for name in (0..limits::TABLEGEN_BYTES >> 20).map(|at| format!("n{at}")) {
        shared = shared.flag(&name, &name, json!({"HelpTextsForVariants": [def("long")]}));
    }
    is_refused(shared, "with each use of 'long'");
    assert!(errors(&" ".repeat(limits::TABLEGEN_BYTES + 1))[0].starts_with("limit-exceeded"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Names, prefixes and kinds are chosen so that rows often collide.
    #[test]
    fn any_rows_give_a_valid_table(
        rows in prop::collection::vec((
            prop::sample::select(&["FLAG", "JOINED", "SEPARATE", "COMMAJOINED", "MULTIARG",
                "JOINED_OR_SEPARATE", "JOINED_AND_SEPARATE", "REMAINING_ARGS", "REMAINING_ARGS_JOINED"][..]),
            prop::collection::vec("[-/|@]{0,2}", 0..4),
            "[aA=<\\[ -]{0,2}",
            "[aA1é-]{0,3}",
            any::<(bool, u8)>(),
        ), 0..12),
        switches in 0..8u8,
    ) {
        let mut dump = Dump::new();
        for (at, (kind, prefixes, name, record, (is_alias, number))) in rows.iter().enumerate() {
            let earlier = &dump.0["!instanceof"]["Option"][usize::from(*number) % (at + 2)];
            let alias = if *is_alias { def(earlier.as_str().unwrap()) } else { Json::Null };
            let fields = json!({"Alias": alias, "NumArgs": number % 4, "MetaVarName": name,
                                "AliasArgs": prefixes});
            let prefixes: Vec<_> = prefixes.iter().map(String::as_str).collect();
            dump = dump.option(&format!("{record}{}", "_".repeat(at + 1)), kind, &prefixes, name, fields);
        }
        let table = dump.table(Switches::from_bits(switches).unwrap());
        prop_assert_eq!(table.options().len(), rows.len() + 2);
    }
}

fn import(name: &str, text: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_optdef"));
    command.current_dir(folder.path()).args(["import", name]).args(flags).output().unwrap()
}

#[test]
fn the_command_tells_a_dump_from_a_macro_file() {
    let dump = Dump::new().flag("a", "a", json!({}));
    let text = format!("\u{feff}\n{}", dump.0);
    let imported = import("dump", &text, &["--dash-dash", "--ignore-case", "--grouped"]);
    assert_eq!(imported.stdout, dump.import(Switches::all()).unwrap().toml().as_bytes());
    assert_eq!(import("dump", &text, &["--extends", "opencl"]).status.code(), Some(2));

    let source = import("Options.td", "include \"llvm/Option/OptParser.td\"", &[]);
    assert_eq!(source.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&source.stderr).contains("llvm-tblgen --dump-json"));
}
