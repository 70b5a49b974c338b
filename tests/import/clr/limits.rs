//! Each limit, at it and past it.

use optdef::diagnostic::{Code, Severity};
use optdef::limits::{DIAGNOSTICS, TABLE_BYTES, TABLE_ROWS, TABLE_SPELLINGS};

use super::fixture::{flag, imported, refused};

#[track_caller]
fn assert_past_limit(text: String, phrase: &str) {
    let errors = refused(text);
    let [error] = errors.iter().as_slice() else { panic!("{errors}") };
    assert_eq!(error.code(), Code::LimitExceeded, "{error}");
    assert!(error.message().contains(phrase), "{error}");
}

fn with_default(macros: &str, default: &str) -> String {
    format!("{macros}\nFLAG(OT_INT32, 0, \"x\", X, {default}, \"Help.\")")
}

#[test]
fn size_of_the_file() {
    let file = |len: usize| format!("{}//{}", flag("a"), "x".repeat(len - flag("a").len() - 2));
    assert_eq!(imported(file(TABLE_BYTES)).ids(), ["a"]);
    assert_past_limit(file(TABLE_BYTES + 1), "larger than the limit of 4 MiB");
}

#[test]
fn size_of_the_table() {
    let file = |len| format!(r#"FLAG(OT_CSTRING, 0, "x", X, "{}", "Help.")"#, "x".repeat(len));
    let room = TABLE_BYTES - imported(file(0)).import.toml().len();
    assert_eq!(imported(file(room)).import.toml().len(), TABLE_BYTES);
    assert_past_limit(file(room + 1), "the table would be larger");
}

#[test]
fn rows() {
    let file = |rows| (0..rows).map(|row| flag(&format!("f{row}"))).collect::<String>();
    assert_eq!(imported(file(TABLE_ROWS)).ids().len(), TABLE_ROWS);
    assert_past_limit(file(TABLE_ROWS + 1), "more rows");
}

#[test]
fn spellings() {
    let attributes = "OVA_REQUIRED|OA_SEPARATOR_NONE|OA_SEPARATOR_EQUAL|OA_SEPARATOR_SPACE";
    let six =
        |n| format!("OPTION(OT_BOOL, {attributes}, \"a{n}\", \"a{n}\", A{n}, 0, 0, 0, 0, \"A\")");
    let full: String = (0..TABLE_SPELLINGS / 6).map(six).collect();
    assert_eq!(imported(&full).ids().len(), TABLE_SPELLINGS / 6);
    assert_past_limit(full + &flag("more"), "more spellings");
}

#[test]
fn depth_of_macros_and_expressions() {
    let chain = |depth| {
        let links = (1..depth).map(|link| format!("#define M{} M{link}\n", link + 1));
        with_default(&format!("#define M1 7\n{}", links.collect::<String>()), &format!("M{depth}"))
    };
    let nest = |open: &str, depth| {
        with_default("#define F(x) x", &format!("{}7{}", open.repeat(depth), ")".repeat(depth)))
    };
    for file in [chain(64), nest("F(", 64), nest("(", 63)] {
        assert_eq!(imported(file).value("", "x").unwrap(), "7");
    }
    let signs = with_default("", &"-".repeat(100_000));
    let choices = with_default("", &"1?1:".repeat(100_000));
    for file in [chain(65), nest("F(", 65), nest("(", 64), signs, choices] {
        assert_past_limit(file, "deeper than the limit of 64");
    }
}

#[test]
fn growth_of_macros() {
    let doubling = |seed: &str| {
        let levels = (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1));
        with_default(&format!("#define M0 {seed}\n{}", levels.collect::<String>()), "M40")
    };
    let pasting = "#define GLUE(x) x##x\n#define F(x) GLUE(x)";
    let pasting = with_default(pasting, &format!("{}1{}", "F(".repeat(40), ")".repeat(40)));
    for file in [doubling("\"some text\""), doubling(""), pasting] {
        assert_past_limit(file, "expand to more than the limit of 4 MiB");
    }
}

#[test]
fn macros_that_refer_to_each_other_end() {
    let errors = refused(with_default("#define A B\n#define B A", "A"));
    assert_eq!(errors.iter().next().unwrap().message(), "'A' has no value here");
}

#[test]
fn diagnostics_are_capped_and_comments_are_not() {
    let notes = imported("#include <x>\n".repeat(DIAGNOSTICS + 5) + &flag("a")).import;
    assert_eq!(notes.notes().omitted(Severity::Warning), 5);
    assert_eq!(refused("FLAG(".repeat(DIAGNOSTICS + 5)).omitted(Severity::Error), 5);
}
