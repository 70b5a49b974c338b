//! Tables that start from another.

use std::fs;
use std::path::Path;

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::table::{Status, Visibility};
use optdef::{Diagnostics, Parser, Table, Value, limits};
use tempfile::TempDir;

use crate::support::scratch::{Scratch, build_script, manifest};
use crate::{EVERY_KEY, load, places};

const BASE: &str = r#"format = 1
[table]
name = "base"
about = "The base."
quoting = "blanks"
[mode]
compile = {}
link = {}
[sink]
cc = {}
[option]
quiet = { spell = "-q", type = "bool", help = "Quiet." }
[[heading]]
title = "Old"
modes = "link"
visibility = "support"
deprecated = "it is old"
[option.jobs]
spell = "-j<n>"
type = "u32"
default = 1
forward = "cc"
cache = false
[option.all]
spell = "-all"
set = { jobs = 64 }
[[rule]]
when = { quiet = true }
set = { jobs = 2 }
"#;

fn extending(base: &str, rows: &str) -> String {
    format!("format = 1\ntable.extends = {base:?}\n{rows}")
}

/// Writes the `files` into a new folder, and reads the first.
fn read(files: &[(&str, &str)]) -> Result<TableFile, Diagnostics> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    TableFile::read(folder.path().join(files[0].0))
}

fn fork(rows: &str) -> Result<Table, Diagnostics> {
    read(&[("fork.toml", &extending("base.toml", rows)), ("base.toml", BASE)])
        .map(|file| file.table())
}

/// The code, file name and line of each fault.
fn faults<T>(result: Result<T, Diagnostics>) -> Vec<(Code, String, usize)> {
    let place = |fault: &optdef::Diagnostic| {
        let at = fault.location().unwrap();
        let name = Path::new(at.source()).file_name().unwrap().to_str().unwrap();
        (fault.code(), name.to_owned(), at.line())
    };
    result.err().unwrap().iter().map(place).collect()
}

fn ids(table: Table) -> Vec<&'static str> {
    table.options().map(|option| option.id()).collect()
}

fn jobs(table: Table, text: &str) -> String {
    let options = Parser::new(table).parse(text).unwrap();
    options.get(table.option("jobs").unwrap()).unwrap().to_string()
}

#[test]
fn rows_come_after_the_base_and_may_use_it() {
    let table = fork(
        "option.a = { spell = '-a', set = { jobs = 7 }, forward = 'cc', modes = 'compile', help = 'A.' }",
    )
    .unwrap();
    assert_eq!(ids(table), ["quiet", "jobs", "all", "a"]);
    assert_eq!(jobs(table, "-a"), "7");
    assert_eq!(jobs(table, "-a -q"), "2");
    assert_eq!((table.name(), table.about()), ("fork", "The base."));
}

#[test]
fn a_heading_of_the_base_gives_nothing_to_the_rows_after_it() {
    let table = fork(
        "[option.a]
        spell = '-a'
        help = 'A.'
        [[heading]]
        title = 'New'
        modes = 'compile'
        [option.b]
        spell = '-b'
        help = 'B.'",
    )
    .unwrap();
    let a = table.option("a").unwrap();
    assert_eq!(a.modes().collect::<Vec<_>>(), ["compile", "link"]);
    assert_eq!((a.status(), a.info().visibility()), (Status::Current, Visibility::Public));
    assert!(a.is_cached());
    assert_eq!(table.option("b").unwrap().modes().collect::<Vec<_>>(), ["compile"]);
    let sections: Vec<_> =
        table.headings().map(|heading| (heading.title(), heading.options().count())).collect();
    assert_eq!(sections, [("", 1), ("Old", 2), ("", 1), ("New", 1)]);
}

#[test]
fn an_amended_row_keeps_its_place_and_its_other_keys() {
    let table = fork("option.jobs = { base = 'amend', default = 5 }").unwrap();
    assert_eq!(ids(table), ["quiet", "jobs", "all"]);
    let row = table.option("jobs").unwrap();
    assert_eq!((row.patterns(), row.status()), (&["-j<n>"][..], Status::Deprecated("it is old")));
    assert_eq!(jobs(table, ""), "5");
}

#[test]
fn a_replaced_row_inherits_nothing() {
    let table =
        fork("option.jobs = { base = 'replace', spell = '-k<n>', type = 'u64', help = 'K.' }");
    let table = table.unwrap();
    assert_eq!(ids(table), ["quiet", "all", "jobs"]);
    let row = table.option("jobs").unwrap();
    assert_eq!((row.status(), row.default_value()), (Status::Current, Some(Value::Absent)));
    assert_eq!(jobs(table, "-k3"), "3");
    assert!(Parser::new(table).parse("-j3").is_err());
}

#[test]
fn a_removed_row_takes_its_rules_along_and_frees_its_spelling() {
    let rows = "option.quiet.base = 'remove'
        option.quick = { spell = '-q', type = 'bool', help = 'Quick.' }";
    let table = fork(rows).unwrap();
    assert_eq!(ids(table), ["jobs", "all", "quick"]);
    assert_eq!(jobs(table, "-q"), "1");

    // The file's own rules are not dropped in silence.
    let own_rule = "option.quiet.base = 'remove'\nrule = { when.quiet = true, set.jobs = 3 }";
    assert_eq!(faults(fork(own_rule)), [(Code::UnknownName, "fork.toml".into(), 4)]);
}

#[test]
fn rules_run_after_those_of_the_base() {
    let table = fork("rule = { when = { jobs = 2 }, set = { jobs = 3 } }").unwrap();
    assert_eq!(jobs(table, "-q"), "3");
}

#[test]
fn other_rows_than_options_can_be_changed() {
    let table = fork("sink.cc = { base = 'amend', help = 'New.' }\nsink.ld = {}").unwrap();
    let sinks: Vec<_> = table.sinks().map(|sink| (sink.name(), sink.help())).collect();
    assert_eq!(sinks, [("cc", "New."), ("ld", "")]);
}

#[test]
fn each_fault_points_into_its_own_file() {
    let in_fork = |code| vec![(code, "fork.toml".to_owned(), 3)];
    for (rows, expected) in [
        ("option.jobs = { spell = '-k', help = 'K.' }", in_fork(Code::Duplicate)),
        ("option.other = { spell = '-q', help = 'Q.' }", in_fork(Code::Duplicate)),
        ("option.job.base = 'remove'", in_fork(Code::UnknownName)),
        ("setting.JOBS.base = 'remove'", in_fork(Code::UnknownName)),
        ("option.jobs.base = 'delete'", in_fork(Code::InvalidKey)),
        ("option.all = { base = 'remove', help = 'A.' }", in_fork(Code::InvalidKey)),
        ("option.jobs = { base = 'amend', default = -1 }", in_fork(Code::InvalidValue)),
        ("option.jobs = { base = 'amend', defualt = 1 }", in_fork(Code::UnknownKey)),
        ("option.jobs = {", in_fork(Code::Syntax)),
        ("option.jobs.base = 'remove'", vec![(Code::UnknownName, "base.toml".into(), 26)]),
    ] {
        assert_eq!(faults(fork(rows)), expected, "{rows}");
    }

    let own = extending("base.toml", "colour = 1");
    let with_base = |base: &str| faults(read(&[("fork.toml", &own), ("base.toml", base)]));
    assert_eq!(with_base("format = 2"), [(Code::InvalidKey, "base.toml".into(), 1)]);
    assert_eq!(with_base("\n\n= 1"), [(Code::Syntax, "base.toml".into(), 3)]);
    assert_eq!(
        with_base("\n\n\n\nsize = 1"),
        [
            (Code::MissingKey, "base.toml".into(), 1),
            (Code::UnknownKey, "base.toml".into(), 5),
            (Code::UnknownKey, "fork.toml".into(), 3)
        ]
    );
}

#[test]
fn a_base_that_cannot_be_had_is_a_fault_at_its_name() {
    assert_eq!(places(&extending("OpenCL", "")), [(Code::UnreadableFile, 2, 17)]);
    assert_eq!(places(&extending("", "")), [(Code::InvalidKey, 2, 17)]);
    assert_eq!(places(&extending("a\nb", "")), [(Code::InvalidKey, 2, 17)]);
    assert_eq!(places("format = 1\ntable.extends = 1"), [(Code::InvalidKey, 2, 17)]);
    let report = TableFile::parse("test.toml", &extending("opncl", "")).unwrap_err();
    assert_eq!(report.iter().next().unwrap().suggestion(), Some("opencl"));
}

#[test]
fn a_path_starts_at_the_file_that_holds_it() {
    let saved_on_windows = format!("\u{feff}{}", BASE.replace('\n', "\r\n"));
    let file = read(&[
        ("a/fork.toml", &extending("../b/middle.toml", "option.all.base = 'remove'")),
        ("b/middle.toml", &extending("c/base.toml", "option.m = { spell = '-m', help = 'M.' }")),
        ("b/c/base.toml", &saved_on_windows),
    ])
    .unwrap();
    assert_eq!(ids(file.table()), ["quiet", "jobs", "m"]);
    let [own, middle, base] = file.files() else { panic!("{:?}", file.files()) };
    assert!(own.ends_with("a/fork.toml") && middle.ends_with("b/middle.toml"));
    assert!(base.ends_with("b/c/base.toml"));
}

#[test]
fn circles_and_chains_past_the_limits_are_refused() {
    let circle =
        read(&[("a.toml", &extending("b.toml", "")), ("b.toml", &extending("./a.toml", ""))]);
    assert!(circle.as_ref().unwrap_err().to_string().contains("cannot extend itself"));
    assert_eq!(faults(circle), [(Code::InvalidKey, "b.toml".into(), 2)]);

    let chain = |bases: usize| {
        let link = |at: usize| (format!("t{at}"), extending(&format!("t{}", at + 1), ""));
        let files: Vec<_> =
            (0..bases).map(link).chain([(format!("t{bases}"), BASE.into())]).collect();
        read(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
    };
    assert_eq!(chain(limits::TABLE_BASES).unwrap().files().len(), limits::TABLE_BASES + 1);
    assert_eq!(faults(chain(limits::TABLE_BASES + 1))[0].0, Code::LimitExceeded);

    let half = "\n".repeat(limits::TABLE_BYTES / 2);
    let large = read(&[("a", &extending("b", &half)), ("b", &format!("{BASE}{half}"))]);
    assert_eq!(faults(large), [(Code::LimitExceeded, "a".into(), 2)]);
}

#[test]
fn a_table_that_adds_nothing_is_its_base() {
    let base = TableFile::parse("base.toml", EVERY_KEY).unwrap();
    let own = extending("base.toml", &format!("table.name = {:?}", base.table().name()));
    let same = read(&[("fork.toml", &own), ("base.toml", EVERY_KEY)]).unwrap();
    assert!(same.to_rust() == base.to_rust());

    let opencl = load(&extending("opencl", "table.name = 'opencl'"));
    let direct =
        TableFile::parse("options1", include_str!("../../options.def.toml")).unwrap().to_rust();
    assert!(opencl.to_rust().replace("<opencl>:", "options1:") == direct);
    assert_eq!(opencl.files(), [Path::new("test.toml")]);
}

#[test]
#[ignore = "runs cargo on a new crate"]
fn a_build_script_extends_bundled_tables_and_watches_its_bases() {
    let scratch = Scratch::new();
    let level = |level: u8| {
        extending(
            "opencl",
            &format!("option.opt_level = {{ base = 'amend', default = '{level}' }}"),
        )
    };
    scratch.write("Cargo.toml", &manifest("forked", "2024"));
    scratch.write("build.rs", &build_script(["tables/cl.toml", "rtc.toml"]));
    scratch.write("tables/cl.toml", &extending("middle.toml", ""));
    scratch.write("tables/middle.toml", &level(1));
    scratch.write("rtc.toml", &extending("hip", ""));
    scratch.write(
        "src/main.rs",
        r#"mod cl { renamed::include_table!("cl"); }
        mod rtc { renamed::include_table!("rtc"); }
        fn main() {
            assert!(!rtc::parse_args(["-save-temps"]).unwrap().variables().dump_flags.is_empty());
            print!("{}", cl::parse("").unwrap().variables().opt_level);
        }"#,
    );
    assert_eq!(scratch.succeeds(&["run"]), "1");
    scratch.write("tables/middle.toml", &level(2));
    assert_eq!(scratch.succeeds(&["run"]), "2");
}

#[test]
fn the_stored_sample_keeps_its_meaning() {
    let table = load(include_str!("files/extends.toml")).table();
    let options = Parser::new(table).parse("-stored-sample -older").unwrap();
    let value = |id| options.get(table.option(id).unwrap()).unwrap().to_string();
    assert_eq!(["opt_level", "dump_prefix", "legacy"].map(value), ["1", "sample", "true"]);
    assert!(table.option("xnack").is_none());
}
