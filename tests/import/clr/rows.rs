//! What becomes of each part of a row.

use optdef::diagnostic::Code;

use super::fixture::{Imported, flag, imported};

/// An option `x` with the attributes of `-x=<value>`, and these default, bounds and default string.
fn valued(of: &str, values: &str) -> Imported {
    let attributes = "OA_RUNTIME|OVA_REQUIRED|OA_SEPARATOR_EQUAL";
    imported(format!("OPTION({of}, {attributes}, \"x\", 0, X, {values}, \"Help.\")"))
}

#[test]
fn attributes_give_patterns() {
    const NO_NEGATION: &str = "no 'no-' form";
    const BARE: &str = "without a value";
    let all = "OA_SEPARATOR_NONE|OA_SEPARATOR_EQUAL|OA_SEPARATOR_SPACE";
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        ("OT_BOOL", "OVA_DISALLOWED|OVA_OPTIONAL|OFA_NORMAL", &["-x"], &[]),
        ("(OT_BOOL)", "(OVA_DISALLOWED|(OFA_PREFIX_W))|0|OFA_PREFIX_W", &["-W[no-]x"], &[]),
        ("OT_BOOL", "OVA_DISALLOWED||OFA_PREFIX_M||0", &["-m[no-]x"], &["'||'"]),
        ("OT_BOOL", "OVA_DISALLOWED|OA_MISC_ALIAS", &["-x"], &["alias"]),
        ("OT_BOOL", "OVA_DISALLOWED|ALL", &["-x"], &["separator is dropped"]),
        ("OT_BOOL", "OFA_PREFIX_F|OA_SEPARATOR_EQUAL", &["-f[no-]x", "-fx=<0|1>"], &[BARE]),
        ("OT_CSTRING", "OVA_REQUIRED|ALL", &["-x<value>", "-x=<value>", "-x <value>"], &[]),
        ("OT_CSTRING", "OVA_REQUIRED", &["-x=<value>"], &["no separator"]),
        (
            "OT_CSTRING",
            "OVA_REQUIRED|OFA_PREFIX_F|OA_SEPARATOR_SPACE",
            &["-fx <value>"],
            &[NO_NEGATION],
        ),
        ("OT_CSTRING", "ALL", &["-x[<value>]", "-x=<value>"], &["spelling is left out", BARE]),
        ("OT_CSTRING", "OA_SEPARATOR_SPACE", &["-x <value>"], &["so it is required"]),
        ("OT_CSTRING", "0", &["-x[=<value>]"], &["no separator", BARE]),
        ("OT_CSTRING", "OVA_DISALLOWED|OFA_PREFIX_F", &["-fx"], &[NO_NEGATION, BARE]),
    ];
    for &(of, attributes, patterns, notes) in cases {
        let attributes = attributes.split('|').map(|word| if word == "ALL" { all } else { word });
        let attributes = attributes.collect::<Vec<_>>().join("|");
        let row =
            imported(format!("OPTION({of}, {attributes}, \"x\", 0, X, 0, 0, 0, 0, \"Help.\")"));
        assert_eq!(row.table.option("x").unwrap().patterns(), patterns, "{attributes}");
        row.assert_notes(notes);
    }
}

#[test]
fn bounds_give_a_range() {
    const U32: i128 = u32::MAX as i128;
    const I32: (i128, i128) = (i32::MIN as i128, i32::MAX as i128);
    for (of, values, range, default, note) in [
        ("OT_UINT32", "-1, 0, -1", (0, U32), "4294967295", None),
        ("OT_UINT32", "~0UL, 1, UINT_MAX", (1, U32), "4294967295", None),
        ("OT_UINT32", "2, -1, 4", (0, 4), "2", Some("are cut")),
        ("OT_UINT32", "7, 0, 0", (0, U32), "7", Some("whole range")),
        ("OT_UINT32", "7, 9, 3", (0, U32), "7", Some("whole range")),
        ("OT_UINT32", "3, 3, 3", (3, 3), "3", None),
        ("OT_UINT32", "0x100000001, 0, 9", (0, 9), "absent", Some("default 4294967297 is outside")),
        ("OT_INT32", "0xFFFFFFFF, -1, 0xFFFFFFFF", (-1, I32.1), "-1", Some("are cut")),
        ("OT_INT32", "0, 0x80000000, 0x7FFFFFFF", I32, "0", None),
        ("OT_INT32", "-3, -9, -1", (-9, -1), "-3", None),
        ("OT_INT32", "-1, 0, 4", (0, 4), "absent", Some("default -1 is outside the range 0 to 4")),
        ("OT_UCHAR", "'\"', 0, -1", (0, 255), "\"", None),
        ("OT_UCHAR", "0, 0, 'z'", (0, 122), "\0", None),
        ("OT_UCHAR", "'\\xe9', 'a', 300", (97, 255), "é", Some("are cut")),
    ] {
        let row = valued(of, &format!("{values}, NULL"));
        let value_type = row.table.option("x").unwrap().value_type().unwrap();
        assert_eq!(value_type.range().unwrap().into_inner(), range, "{values}");
        assert_eq!(row.value("", "x").unwrap(), default, "{values}");
        row.assert_notes(note.as_slice());
    }
}

#[test]
fn what_a_type_has_no_use_for_is_noted() {
    for (of, values, default, note) in [
        ("OT_BOOL", "2, 0, 1, NULL", "true", None),
        ("OT_BOOL", "0, 0, 9, NULL", "false", Some("bounds 0 and 9 are dropped")),
        ("OT_BOOL", "0, 0, 0, \"on\"", "false", Some("default string 'on' is dropped")),
        ("OT_CSTRING", "5, 0, 0, NULL", "absent", Some("default 5 is dropped")),
        ("OT_CSTRING", "\"misplaced\", 0, 0, NULL", "misplaced", None),
        ("OT_CSTRING", "0, 0, 0, \"\"", "", None),
        ("OT_CSTRING", "0, 0, 0, (const char *)0", "absent", None),
    ] {
        let row = valued(of, values);
        assert_eq!(row.value("", "x").unwrap(), default, "{values}");
        row.assert_notes(note.as_slice());
    }
}

#[test]
fn a_row_without_a_variable_still_checks_its_value() {
    let jobs = r#"NOPTION(OT_UINT32, OVA_REQUIRED|OA_SEPARATOR_NONE, "j", 0, 0, 2, 1, 8, 0, "J")"#;
    let row = imported(flag("other") + jobs);
    row.assert_notes(&["no variable, and", "default 2 is dropped"]);
    assert!(row.value("-j8", "other").is_ok());
    assert_eq!(row.value("-j9", "other"), Err(Code::InvalidValue));
}

/// Switches, each from its further attributes, its name and its variable.
fn switches(rows: &[(&str, &str, &str)]) -> Imported {
    let row = |(form, name, variable): &(&str, &str, &str)| {
        format!(
            "OPTION(OT_BOOL, OVA_DISALLOWED|{form}, {name:?}, 0, {variable}, 0, 0, 0, 0, \"A\")\n"
        )
    };
    imported(rows.iter().map(row).collect::<String>())
}

#[test]
fn ids_are_snake_case_and_distinct_in_rust() {
    let long = "Long".repeat(40);
    let table = switches(&[
        ("0", "a", "FP32RoundDivideSqrt"),
        ("0", "b", "PP_D"),
        ("0", "c", "Type"),
        ("0", "later", "true"),
        ("0", "d", "Later"),
        ("0", "e", "Level_1"),
        ("0", "f", "Level1"),
        ("0", "crate", "Super"),
        ("0", "3d", "_3d"),
        ("0", "?", "0"),
        ("0", "g", &long),
    ]);
    let ids =
        "fp32_round_divide_sqrt pp_d type later_2 later level_1 f option_crate option_3d option g";
    assert_eq!(table.ids().join(" "), ids);
    table.assert_notes(&[
        "'true' is not",
        "too like the earlier 'Level_1'",
        "'Super'",
        "'_3d'",
        "'0'",
        "'Long",
    ]);
}

#[test]
fn the_first_row_keeps_a_spelling() {
    let table =
        switches(&[("0", "fno-x", "Off"), ("OFA_PREFIX_F", "x", "On"), ("0", "fx", "Again")]);
    assert_eq!(table.ids(), ["off", "on"]);
    assert_eq!(table.table.option("on").unwrap().patterns(), ["-fx"]);
    table.assert_notes(&["'-fno-x' is left out", "commented out", "'-fx' is left out"]);
    assert!(table.import.toml().contains("# [option.again]\n# spell  = []\n"));
}

#[test]
fn a_name_that_a_table_cannot_hold_is_noted() {
    let (longest, too_long) = ("n".repeat(126), "n".repeat(127));
    assert_eq!(switches(&[("0", &longest, "X")]).ids(), ["x"]);
    for name in ["two words", "a<b>", "[no-]x", "naïve", "--", "a\"b", &too_long] {
        let table = switches(&[("0", name, "X")]);
        assert!(table.ids().is_empty());
        table.assert_notes(&["commented out", "cannot be a name"]);
    }
    switches(&[("0", "-x", "X")]).assert_notes(&["it is '-x', not '--x'"]);
}

#[test]
fn text_stays_text() {
    let c =
        r#"\"\"\" ''' \\ */ /* // {value} #x [option.y] \x1b[31m\177 \u202e \303\251\U0001F600 \\"#;
    let text = "\"\"\" ''' \\ */ /* // {value} #x [option.y] \x1b[31m\x7f \u{202e} é😀 \\";
    for copies in [1, 9] {
        let [c, text] = [c, text].map(|piece| vec![piece; copies].join(" "));
        let row = imported(format!(r#"FLAG(OT_CSTRING, 0, "x", X, "\t{c}\n", "{c}\n")"#));
        assert_eq!(row.table.option("x").unwrap().help(), text);
        assert_eq!(row.value("", "x").unwrap(), format!("\t{text}\n"));
        assert!(!row.import.toml().contains('\u{202e}'));
    }
}

#[test]
fn a_legacy_encoding_in_a_string_is_noted() {
    let row = imported(r#"FLAG(OT_BOOL, 0, "x", X, 0, "\223na\357ve\224 é")"#);
    assert_eq!(row.table.option("x").unwrap().help(), "\u{fffd}na\u{fffd}ve\u{fffd} é");
    row.assert_notes(&["is not UTF-8"]);
}

#[test]
fn a_library_is_a_mode_of_its_own_without_its_switch() {
    let table = switches(&[("OA_LINK_LIB", "x", "X")]).table;
    assert_eq!(table.modes().map(|mode| mode.name()).collect::<Vec<_>>(), ["compile", "library"]);
}

#[test]
fn the_row_of_the_reference_page_gives_the_entry_there() {
    let page = include_str!("../../../docs/reference/import.md").replace("\r\n", "\n");
    let blocks = crate::support::blocks(&page);
    let block = |language| blocks.iter().find(|block| block.0 == language).unwrap().1;
    let import = imported(block("c")).import;
    assert!(import.toml().ends_with(block("toml")), "{}", import.toml());
}
