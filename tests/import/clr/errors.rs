//! Malformed files.

use optdef::diagnostic::Code;

use super::fixture::{flag, refused};

/// Each has one fault, just after the `^`.
const FAULTY: [(&str, &str); 29] = [
    (r#"FLAG(^OT_FLOAT, 0, "x", X, 0, 0)"#, "unknown type 'OT_FLOAT'"),
    (r#"FLAG(OT_BOOL, ^OVIS_SECRET, "x", X, 0, 0)"#, "unknown attribute"),
    (r#"FLAG(OT_BOOL, OA_CLC ^OA_RUNTIME, "x", X, 0, 0)"#, "unexpected 'OA_RUNTIME'"),
    (r#"FLAG(OT_BOOL, ^OA_CLC|, "x", X, 0, 0)"#, "an attribute is missing"),
    (r#"FLAG(OT_BOOL, ^OVA_DISALLOWED, "x", X, 0, 0)"#, "contradicts"),
    (r#"FLAG(OT_BOOL, OFA_PREFIX_F|^OFA_PREFIX_M, "x", X, 0, 0)"#, "contradicts"),
    (r#"FLAG(OT_BOOL, 0, ^'x', X, 0, 0)"#, "'short' is a number"),
    (r#"FLAG(OT_BOOL, 0, ^“x”, X, 0, 0)"#, "U+201C"),
    (r#"FLAG(OT_BOOL, 0, "x", ^"X", 0, 0)"#, "unexpected '\"X\"'"),
    (r#"FLAG(OT_BOOL, 0, "x", X, ^"on", 0)"#, "'default' is a string"),
    (r#"FLAG(OT_INT32, 0, "x", X, ^1.5, 0)"#, "not an integer"),
    (r#"FLAG(OT_INT32, 0, "x", X, ^0x10000000000000000, 0)"#, "not an integer"),
    (r#"FLAG(OT_INT32, 0, "x", X, 1 ^/ 0, 0)"#, "no result"),
    (r#"FLAG(OT_INT32, 0, "x", X, ^1 +, 0)"#, "incomplete"),
    (r#"FLAG(OT_UCHAR, 0, "x", X, ^'ab', 0)"#, "one byte"),
    (r#"FLAG(OT_BOOL, 0, "x", X, 0, "a" ^MORE)"#, "'MORE' has no value"),
    (r#"FLAG(OT_BOOL, 0, "x", X, 0, ^"C:\dir")"#, r"invalid escape '\d'"),
    (r#"FLAG(OT_BOOL, 0, "x", X, 0, ^"open)"#, "quote is not closed"),
    (r#"^FLAG(OT_BOOL, 0, "x", X, , 0)"#, "'default' is empty"),
    (r#"^FLAG(OT_BOOL, 0, "x", X, 0)"#, "needs 6 arguments, and has 5"),
    (r#"^FLAG(OT_BOOL, 0, "x", X, 0, 0"#, "row is not closed"),
    (r#"^OPTOIN(OT_BOOL, 0)"#, "unexpected 'OPTOIN'"),
    (r#"^/* open"#, "comment is not closed"),
    (r#"^#if 1"#, "no #endif"),
    (r#"^#endif"#, "no #if"),
    (r#"^#error too old"#, "'#error too old' is reached"),
    (r#"^# a comment"#, "not a directive"),
    (r#"#define ^3"#, "unexpected '3'"),
    (r#"#define F^(a"#, "not closed"),
];

#[test]
fn each_fault_is_named_once_at_its_place() {
    for (marked, phrase) in FAULTY {
        let errors = refused(format!("{}{}\n{}", flag("a"), marked.replace('^', ""), flag("b")));
        let [error] = errors.iter().as_slice() else { panic!("{marked}: {errors}") };
        let at = error.location().unwrap();
        assert!(error.message().contains(phrase), "{error}");
        assert_eq!(error.code(), Code::Syntax);
        let column = marked.find('^').unwrap() + 1;
        assert_eq!((at.source(), at.line(), at.column()), ("OPTIONS.def", 2, column), "{error}");
    }
}

#[test]
fn one_pass_finds_every_fault() {
    let errors = refused(
        "#define HELP MISSING\n\
         #define PAIR(a, b)\n\
         FLAG(OT_BOOl, \\\n OVIS_SUPORT, \"x\", X, \\\n  flase, HELP)\n\
         FLAG(OT_BOOL, 0\n\
         #else\n\
         FLAG() PAIR(1)",
    );
    let found = errors.iter().map(|error| {
        let at = error.location().unwrap();
        (at.line(), at.column(), error.suggestion())
    });
    let expected = [
        (3, 6, Some("OT_BOOL")),
        (4, 2, Some("OVIS_SUPPORT")),
        (5, 3, Some("false")),
        (5, 10, None),
        (6, 1, None),
        (7, 1, None),
        (8, 1, None),
        (8, 8, None),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_file_without_rows_is_refused_with_the_likely_cause() {
    for (text, cause) in [
        (String::new(), "a row is OPTION"),
        (format!("/* {} */", flag("a")), "a row is OPTION"),
        (format!("#ifdef ALL\n{}#endif", flag("a")), "'ALL' undefined"),
    ] {
        let errors = refused(text).to_string();
        assert!(errors.contains("no rows") && errors.contains(cause), "{errors}");
    }
}
