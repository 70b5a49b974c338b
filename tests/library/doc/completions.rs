//! Completion candidates.

use optdef::doc::{Audience, Manual};
use optdef::opencl;

use super::tables::{flat, load, toy};

const NONE: [&str; 0] = [];

fn support(table: optdef::Table) -> Manual {
    Manual::new(table).audience(Audience::Support)
}

#[test]
fn names_are_completed_in_every_spelling() {
    let manual = support(toy());
    assert_eq!(manual.completions("-f"), ["-fast", "-finline", "-fno-inline"]);
    assert_eq!(manual.completions("--j"), ["--jobs="]);
    assert_eq!(manual.completions("--jobs="), ["--jobs="]);
    assert_eq!(manual.completions("-shared"), ["-shared"]);
    for prefix in ["--jobs=4", "-z", "-é", "-Oé", "--trace=é,é"] {
        assert_eq!(manual.completions(prefix), NONE, "{prefix}");
    }
}

#[test]
fn only_the_options_of_the_audience_are_offered() {
    let offered = |audience, prefix| Manual::new(toy()).audience(audience).completions(prefix);
    assert_eq!(offered(Audience::Public, "--trace="), NONE);
    assert_eq!(offered(Audience::Support, "--old"), NONE);
    assert_eq!(offered(Audience::Product, "--sec"), NONE);
    assert_eq!(offered(Audience::Internal, "--sec"), ["--secret"]);
}

#[test]
fn joined_values_follow_a_whole_name() {
    let manual = support(toy());
    assert_eq!(manual.completions("-O"), ["-O", "-O0", "-O2", "-Os"]);
    assert_eq!(manual.completions("-OS"), NONE);
    assert_eq!(manual.completions("--verify="), ["--verify=false", "--verify=true"]);
    assert_eq!(manual.completions("r"), ["run"]);
    assert_eq!(support(opencl::TABLE).completions("-cl-std=cl2"), ["-cl-std=CL2.0"]);
}

#[test]
fn a_list_is_completed_after_its_last_comma() {
    let manual = support(toy());
    assert_eq!(manual.completions("--trace=l"), ["--trace=layout", "--trace=lexer"]);
    assert_eq!(manual.completions("--trace=LEXER,l"), ["--trace=LEXER,layout"]);
    assert_eq!(manual.completions("--checks=null,b"), ["--checks=null,bounds"]);
    assert_eq!(manual.completions("-O2,"), NONE);
    assert_eq!(support(opencl::TABLE).completions("-dump-flags=cl,").len(), 14);
}

#[test]
fn separate_values_follow_their_option() {
    let manual = support(opencl::TABLE);
    assert_eq!(manual.value_completions("-x", ""), ["clc", "clc++", "spir"]);
    assert_eq!(support(toy()).value_completions("--hash", "S"), ["sysv"]);
    for previous in ["-I", "-O", "-cl-std=", "-g", "-xx", "x", ""] {
        assert_eq!(manual.value_completions(previous, ""), NONE, "{previous}");
    }
}

#[test]
fn every_completed_value_parses() {
    let manual = Manual::new(opencl::TABLE).audience(Audience::Internal);
    let names = manual.completions("");
    let words = names.iter().flat_map(|name| manual.completions(name));
    let with_values: Vec<_> = words.filter(|word| !names.contains(word)).collect();
    assert!(with_values.len() > 50, "{with_values:?}");
    for word in with_values {
        assert!(opencl::parser().internal().parse(&word).is_ok(), "{word}");
    }
}

const LINKER: &str = r#"
    format = 1
    table = { end_of_options = true, other_modes = "absent" }
    mode = { gnu = {}, windows = {} }

    [option]
    kind   = { spell = "<kind>", type = "enum", values = ["exe", "lib"], help = "." }
    z      = { spell = ["-z <keyword>", "-z<keyword>"], keywords = "closed", help = "." }
    now    = { spell = "-z now", help = "." }
    report = { spell = "-z report=<how>", type = "enum", values = ["none", "warn"], help = "." }
    output = { spell = ["-o <file>", "--output=<file>"], help = "." }
    pair   = { spell = "--pair <a> <b>", type = "enum", values = ["x", "y"], help = "." }
    rest   = { spell = "--rest <arg>...", help = "." }
    debug  = { spell = ["-g", { pattern = "/debug", modes = "windows" }], help = "." }
    stack  = { spell = "/stack:<n>", modes = "windows", help = "." }
"#;

#[test]
fn the_last_word_of_a_line_is_completed_by_its_place() {
    let manual = Manual::new(load(LINKER));
    let cases: [(&[&str], &str); 15] = [
        (&[], ""),
        (&[""], "exe lib"),
        (&["-g", "--o"], "--output="),
        (&["--output="], ""),
        (&["-o", "--o"], ""),
        (&["-o", "-z", "--o"], "--output="),
        (&["-z", ""], "now report="),
        (&["-z", "report=w"], "report=warn"),
        (&["-zn"], "-znow"),
        (&["--pair", "x", ""], "x y"),
        (&["--pair", "x", "y", ""], "exe lib"),
        (&["--rest", "a", "--o"], ""),
        (&["--", "--o"], ""),
        (&["--", "l"], "lib"),
        (&["--bogus", "/"], "/debug /stack:"),
    ];
    for (words, candidates) in cases {
        assert_eq!(flat(&manual.complete(words)), candidates, "{words:?}");
    }
}

#[test]
fn a_mode_has_only_its_own_options_and_patterns() {
    let table = load(LINKER);
    let [gnu, windows] = [0, 1].map(|at| Manual::for_mode(table, table.modes().nth(at).unwrap()));
    assert_eq!((gnu.complete(["/"]), windows.complete(["/d"])), ("".into(), "/debug\n".into()));
    assert!(!gnu.help(80).contains('/'), "{}", gnu.help(80));
    assert!(windows.help(80).contains("-g, /debug") && windows.help(80).contains("/stack:<n>"));
}
