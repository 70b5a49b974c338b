//! Macros, conditions and constant expressions.

use std::io::Write;
use std::process::{Command, Stdio};

use super::fixture::{flag, imported};

const MACROS: &str = r#"
#define ONE 1
#define SUM ONE + 2
#define TWICE(x) ((x) * 2)
#define ALIAS TWICE
#define NOTHING()
#define GLUE(a, b) a ## b
#define GLUE3(a, b, c) a ## b ## c
#define ONE0 7
#define SECOND(a, b, ...) b
#define PASS(...) SECOND(__VA_ARGS__)
#define SPACED (3)
"#;

const EXPRESSIONS: [(&str, i32); 36] = [
    ("010", 8),
    ("0b101", 5),
    ("0X1fUL", 31),
    ("1'000", 1000),
    ("1\\\n2", 12),
    ("- -+3", 3),
    ("'\\''", 39),
    ("'\\n' + '\\x41' + '\\0'", 75),
    ("1 + 2 * 3 - 8 / 2 / 2", 5),
    ("-7 % 4", -3),
    ("1 | 2 ^ 7 & 12", 7),
    ("1 << 2 + 1", 8),
    ("~0U >> 1", i32::MAX),
    ("~0 >> 1", -1),
    ("-1 < 0U", 0),
    ("-1 < 0x7FFFFFFF", 1),
    ("-1 < 0x80000000", 0),
    ("-1 < 2147483648", 1),
    ("!0 && (0 || 2 >= 2) != false", 1),
    ("0 ? 1 : 1 ? 2 : 3", 2),
    ("(1 ? -1 : 0U) > 0", 1),
    ("(unsigned char)-1", 255),
    ("(int)0xFFFFFFFF", -1),
    ("(bool)4", 1),
    ("(uint16_t(-1))", 65535),
    ("static_cast<std::uint32_t>(-2) / 2", i32::MAX),
    ("INT_MIN", i32::MIN),
    ("SUM * 2", 5),
    ("TWICE(TWICE(SUM))", 12),
    ("ALIAS\n(4)", 8),
    ("NOTHING() SPACED", 3),
    ("GLUE(ONE, 0)", 7),
    ("GLUE(, 5) + GLUE(6, )", 11),
    ("GLUE3(1, , 2)", 12),
    ("PASS(1, (2), 3, 4)", 2),
    ("SECOND(0, 9)", 9),
];

#[test]
fn expressions_have_their_values() {
    for (expression, value) in EXPRESSIONS {
        let row = imported(format!("{MACROS}FLAG(OT_INT32, 0, \"x\", X, {expression}, \"Help.\")"));
        assert_eq!(row.value("", "x").unwrap(), value.to_string(), "{expression}");
        row.assert_notes(&[]);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_compiler_gives_the_same_values() {
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-fsyntax-only", "-w", "-xc++", "-"]).stdin(Stdio::piped());
    let mut compiler = compiler.spawn().unwrap();
    let mut input = compiler.stdin.take().unwrap();
    writeln!(input, "#include <climits>\n#include <cstdint>{MACROS}").unwrap();
    for (expression, value) in EXPRESSIONS {
        writeln!(input, "static_assert(({expression}) == {value});").unwrap();
    }
    drop(input);
    assert!(compiler.wait().unwrap().success());
}

#[test]
fn a_macro_has_the_meaning_that_it_has_where_it_is_used() {
    let table = imported(
        r#"
        #define ROW(name, ...) FLAG(OT_BOOL, 0, #name, name, 0, HELP #__VA_ARGS__)
        #define HELP "First. "
        #define again again
        ROW(one, "a\n",  b+c)
        #undef HELP
        #define HELP "Second."
        ROW(again)
        FLAG(OT_BOOL, 0, "row", ROW, 0, "HELP") // goes on \
        ROW(hidden)
        "#,
    );
    let helps: Vec<_> = table.table.options().map(|option| option.help()).collect();
    assert_eq!(helps, [r#"First. "a\n", b+c"#, "Second.", "HELP"]);
    assert_eq!(table.ids(), ["one", "again", "row"]);
}

#[test]
fn conditions_choose_rows_and_say_so() {
    const LOST: &str = "is left out";
    let cases: &[(&str, &str, &[&str])] = &[
        ("#if 1|A|#endif", "a", &[]),
        ("#if 0|A|don't \"|#bogus|#else|B|#endif", "b", &["under '#if 0' is left out"]),
        ("#ifdef X|A|#endif|B", "b", &["'X' undefined", LOST]),
        ("#ifndef X|A|#endif", "a", &["'X' undefined"]),
        ("#undef X|#ifndef X|A|#endif", "a", &[]),
        ("#if !defined(GUARD)|#define GUARD|A|#endif", "a", &[]),
        ("#ifndef N|#define N 4|#endif|A", "a", &["'N' undefined"]),
        ("#define V 2|#if V == 1|A|#elif V == 2|B|#elif W|C|#endif", "b", &[LOST, LOST]),
        ("#if 0|#if X|A|#else|B|#endif|#endif|C", "c", &["'#if 0'"]),
        ("#if defined FLAG && true && 1 << 40|A|#endif", "a", &[]),
        ("#ifndef FLAG|#define FLAG(...)|#endif|A|#undef FLAG|B", "a b", &[]),
        ("#define FLAG(t, v, s, n, d, h) t n;|A", "a", &["own definition of 'FLAG'"]),
        ("#pragma once|#|# 1 \"x\"|A|#include <b.def>|#warning old", "a", &["followed", "reached"]),
    ];
    for &(lines, ids, notes) in cases {
        let line = |line: &str| match line {
            "A" | "B" | "C" => flag(line),
            _ => format!("{line}\n"),
        };
        let table = imported(lines.split('|').map(line).collect::<String>());
        assert_eq!(table.ids().join(" "), ids, "{lines}");
        table.assert_notes(notes);
    }
}

#[test]
fn a_condition_may_stand_within_a_row() {
    let row =
        imported("FLAG(OT_INT32, 0, \"x\", X,\n#ifdef _WIN32\n1,\n#else\n2,\n#endif\n\"Help.\")");
    assert_eq!(row.value("", "x").unwrap(), "2");
    row.assert_notes(&["'_WIN32' undefined", "is left out"]);
}
