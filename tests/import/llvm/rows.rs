//! What becomes of LLVM's records.

use optdef::import::llvm::{self, Switches};
use serde_json::json;

use super::records::{Dump, def, parsed};

const PLAIN: Switches = Switches::empty();

fn sample() -> Dump {
    let in_both = json!([def("DefaultVis"), def("CLOption")]);
    Dump::new()
        .record("OptionVisibility", "CLOption", json!({}))
        .record("OptionFlag", "LinkerInput", json!({}))
        .record(
            "OptionGroup",
            "link_Group",
            json!({"HelpText": "Linking:", "Flags": [def("LinkerInput")]}),
        )
        .record("OptionGroup", "lib_Group", json!({"Group": def("link_Group")}))
        .option(
            "l",
            "JOINED_OR_SEPARATE",
            &["-"],
            "l",
            json!({
            "Group": def("lib_Group"), "MetaVarName": "<name>", "HelpText": "Link with it",
            "Flags": [def("RenderJoined")]}),
        )
        .option(
            "anonymous_7",
            "FLAG",
            &["--"],
            "maths",
            json!({"Alias": def("l"), "AliasArgs": ["m"]}),
        )
        .option(
            "map_EQ",
            "JOINED",
            &["--", "/"],
            "map=",
            json!({
            "Group": def("link_Group"), "Visibility": in_both, "Values": "short,long"}),
        )
}

#[test]
fn a_table_reads_as_one_that_a_person_wrote() {
    let import = sample().import(PLAIN).unwrap();
    assert_eq!(import.toml(), include_str!("sample.toml"));
    assert!(import.notes().is_empty());
}

#[test]
fn a_dump_gives_the_same_table_however_it_was_saved() {
    let text = format!("{:#}\n", sample().0);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [sample().0.to_string(), format!("\u{feff}{text}"), text.replace('\n', "\r\n")];
    for saved in others.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(llvm::parse("a", &saved, PLAIN).unwrap().toml(), include_str!("sample.toml"));
    }
}

#[test]
fn each_switch_changes_what_it_names() {
    let dump = Dump::new().flag("a", "a", json!({})).flag("b", "b", json!({}));
    let line = |switches| parsed(dump.table(switches), "default", "-A -ab -- -b");
    assert_eq!(line(PLAIN), ["unknown: -A", "unknown: -ab", "unknown: --", "b: -b"]);
    assert_eq!(line(Switches::IGNORE_CASE)[0], "a: -A");
    assert_eq!(line(Switches::GROUPED)[1..3], ["a: -a", "b: -b"]);
    assert_eq!(line(Switches::DASH_DASH)[2..], ["input: -b"]);
}

#[test]
fn a_slash_starts_a_path_unless_the_mode_has_such_an_option() {
    let table = sample().table(PLAIN);
    assert_eq!(
        parsed(table, "cl", "/map=a /mop -lm"),
        ["map_eq: /map=a", "input: /mop", "unknown: -lm"]
    );
}

#[test]
fn the_order_of_rows_is_settled_for_each_mode() {
    let dump = Dump::new()
        .record("OptionVisibility", "CLOption", json!({}))
        .option("joined", "JOINED", &["--", "-"], "w", json!({}))
        .flag("flag", "w", json!({"Visibility": [def("DefaultVis"), def("CLOption")]}));
    let table = dump.table(PLAIN);
    assert_eq!(
        [parsed(table, "default", "-w"), parsed(table, "cl", "-w")],
        [["joined: -w"], ["flag: -w"]]
    );
}

#[test]
fn ids_differ_and_c_names_are_llvms() {
    let names = ["O", "o", "_o", "o_2", "input", "self", "_3", "a_1", "a1", "anonymous_4"];
    let add = |dump: Dump, name: &&str| dump.flag(name, &format!("c++{name}="), json!({}));
    let table = names.iter().fold(Dump::new(), add).table(PLAIN);
    let id = |name| table.options().find(|it| it.c_name() == name).unwrap().id();
    assert_eq!(
        names.map(id),
        [
            "o_upper",
            "o",
            "o_3",
            "o_2",
            "input_2",
            "option_self",
            "option_3",
            "a_1_2",
            "a1",
            "cxxanonymous_4_eq"
        ]
    );
}

#[test]
fn help_stays_text() {
    let help = "a \"b\" \\ \u{1b}[0m \"\"\" ${x}\n[option.evil]";
    let dump = Dump::new().option(
        "a",
        "JOINED",
        &["-"],
        "a",
        json!({"HelpText": help, "MetaVarName": "<\n>]"}),
    );
    assert!(!dump.import(PLAIN).unwrap().toml().contains('\u{1b}'));
    assert_eq!(dump.table(PLAIN).option("a").unwrap().help(), help.replace('\n', " "));
}

fn notes(dump: &Dump, switches: Switches) -> Vec<String> {
    let import = dump.import(switches).unwrap();
    assert_eq!(import.toml().matches("# REVIEW").count(), import.notes().iter().count());
    import.notes().iter().map(|note| note.message().to_owned()).collect()
}

#[test]
fn a_spelling_that_no_table_can_have_is_left_out_with_a_note() {
    for name in ["a b", "a<b>", "a[=<b>]", "[no-]a", "ü", "", &"x".repeat(200)] {
        let dump = Dump::new().flag("odd", name, json!({}));
        let [note] = &notes(&dump, PLAIN)[..] else { panic!("{name}") };
        assert!(note.starts_with("a table cannot have the spelling '-"), "{note}");
        assert!(dump.table(PLAIN).option("odd").unwrap().patterns().is_empty());
    }
}

#[test]
fn a_flag_that_llvm_treats_otherwise_in_a_group_gets_a_note() {
    let both_cases = Dump::new().flag("n", "n", json!({})).flag("N", "N", json!({}));
    let slash = Dump::new().option("a", "FLAG", &["/"], "a", json!({}));
    assert!(notes(&both_cases, Switches::GROUPED).is_empty() && notes(&slash, PLAIN).is_empty());
    for found in [notes(&both_cases, Switches::all()), notes(&slash, Switches::GROUPED)] {
        assert!(
            matches!(&found[..], [note] if note.starts_with("in a group of short")),
            "{found:?}"
        );
    }
}

#[test]
fn the_import_says_what_it_cannot_know_or_keep() {
    let notes = |dump: &Dump, switches| {
        let import = dump.import(switches).unwrap();
        assert_eq!(import.toml().matches("# REVIEW:").count(), import.notes().iter().count());
        import.notes().to_string()
    };
    let add = |dump: Dump, name| dump.option(name, "JOINED", &["/", "-"], name, json!({}));
    let linker = ["out", "entry", "base"].into_iter().fold(Dump::new(), add);
    assert!(notes(&linker, PLAIN).contains("import the dump with --ignore-case"));
    assert_eq!(notes(&linker, Switches::IGNORE_CASE), "");

    let mut tool = Dump::new();
    tool.0["!instanceof"]["SubCommand"] = json!([]);
    let tool = tool.record("SubCommand", "sc_foo", json!({"Name": "foo"}));
    assert!(notes(&tool, PLAIN).contains("the subcommand 'foo' is not imported"));
}
