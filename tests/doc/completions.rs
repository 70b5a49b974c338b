//! Completion candidates.

use optdef::doc::{Audience, Manual};
use optdef::opencl;

use crate::tables::toy;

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
