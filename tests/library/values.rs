//! The types of values, and what a second use does.

use optdef::Value;
use optdef::diagnostic::Code;

use crate::toy::{self, assert_changes, assert_errors, id, only_error, parse};

#[track_caller]
fn assert_invalid(name: &str, values: &[&str], expected: &str) {
    for value in values {
        let error = only_error(toy::parser().parse_args([format!("{name}{value}")]));
        assert_eq!(error.message(), format!("invalid value '{value}' for '{name}'"));
        assert_eq!(error.help(), Some(format!("expected {expected}").as_str()));
    }
}

#[test]
fn integers_have_the_syntax_of_c() {
    assert_changes(&[
        ("-align=0x10", "align=16"),
        ("-align=0XA", "align=10"),
        ("-align=010", "align=8"),
        ("-align=+64", "align=64"),
        ("--offset=-0x10", "offset=-16"),
        ("--offset=-010", "offset=-8"),
    ]);
    let invalid =
        ["0", "65", "-1", "08", "0x", "0x+1", "++1", "+", "12abc", "1.0", "1u", "1e1", "１"];
    assert_invalid("-align=", &invalid, "an integer from 1 to 64");
}

#[test]
fn integers_of_64_bits() {
    let options = parse("--seed=18446744073709551615 --offset=-9223372036854775808");
    assert_eq!(options.get(id("seed")), Some(Value::Unsigned(u64::MAX)));
    assert_eq!(options.get(id("offset")), Some(Value::Signed(i64::MIN)));
    assert_changes(&[("--offset=0x7fffffffffffffff", "offset=9223372036854775807")]);

    let unsigned = "an integer from 0 to 18446744073709551615";
    assert_invalid("--seed=", &["18446744073709551616", "0x10000000000000000", "-1"], unsigned);
    let signed = "an integer from -9223372036854775808 to 9223372036854775807";
    assert_invalid("--offset=", &["9223372036854775808", "-9223372036854775809"], signed);
}

#[test]
fn booleans_have_many_names() {
    for (on, off) in [
        ("1", "0"),
        ("TRUE", "false"),
        ("on", "Off"),
        ("yes", "no"),
        ("y", "N"),
        ("enabled", "disable"),
    ] {
        assert_changes(&[(&format!("--check={on}"), "check=true")]);
        assert_changes(&[(&format!("--check=1 --check={off}"), "")]);
    }
    let names = "1 or 0, true or false, on or off, yes or no, enable or disable";
    assert_invalid("--check=", &["2", "ye", "-1"], names);
}

#[test]
fn enums_match_by_name_and_by_a_declared_number() {
    assert_changes(&[
        ("-std=GNU11", "std=gnu11"),
        ("--colour=green", "colour=green"),
        ("--colour=0x4", "colour=blue"),
    ]);
    assert_invalid("--colour=", &["Green", "3", "0"], "red (1), green (2) or blue (4)");
    assert_invalid("-std=", &["0", "c999"], "c99, c11 or gnu11");
}

#[test]
fn masks_are_numbers_or_lists_of_names() {
    assert_changes(&[
        ("--trace=lex,EMIT", "traces=0x5"),
        ("--trace=0x2,lex", "traces=0x3"),
        ("--wide=high,low", "wide=0x100000001"),
        ("--wide=0xffffffffffffffff", "wide=0xffffffffffffffff"),
    ]);
    let expected = "a number up to 0xffffffff, or a comma list of lex, parse, emit and secret";
    assert_invalid("--trace=", &["0x100000000", "lex,", "-1", "all"], expected);
}

#[test]
fn a_char_is_one_character() {
    assert_eq!(parse("--letter=x").get(id("letter")), Some(Value::Char('x')));
    assert_errors(
        &toy::parser(),
        &[("--letter=xy", Code::InvalidValue, "invalid value 'xy' for '--letter='")],
    );
}

#[test]
fn a_macro_starts_with_an_identifier() {
    assert_eq!(toy::values(&parse("-D_a -DF(x)=x -Dé=1 -D$a")), ["_a", "F(x)=x", "é=1", "$a"]);
    let expected = "a macro that starts with a C identifier, as in NAME or NAME=1";
    assert_invalid("-D", &["1", "-DX", "(a)", "€"], expected);
}

#[test]
fn a_list_of_fixed_length_is_filled_up_or_refused() {
    assert_changes(&[
        ("-size=4", "size=4,1,1"),
        ("-size=4,2,", "size=4,2,1"),
        ("-size=4,2,3", "size=4,2,3"),
        ("-pair=-1,1", "pair=-1,1"),
    ]);
    assert_errors(
        &toy::parser(),
        &[
            ("-size=1,2,3,4", Code::InvalidValue, "'-size=' takes 1 to 3 values"),
            ("-size=1,,3", Code::InvalidValue, "invalid value '' for '-size='"),
            ("-pair=1", Code::InvalidValue, "'-pair=' takes 2 values"),
        ],
    );
}

#[test]
fn the_last_use_wins_unless_the_table_says_otherwise() {
    assert_changes(&[
        ("-x a -x b", "language=b"),
        ("--wide=low --wide=high", "wide=0x100000000"),
        ("-sect a b -sect c d", "section=c,d"),
        ("--target=a --target=b", "target=a"),
        ("-Ia -Ib -Ia", "include=a,b,a"),
        ("--trace=lex --trace=emit", "traces=0x5"),
    ]);
}

#[test]
fn a_use_that_loses_is_checked_all_the_same() {
    assert_errors(
        &toy::parser(),
        &[
            ("-O9 -O1", Code::InvalidValue, "invalid value '9' for '-O'"),
            ("--target=a --target=", Code::MissingValue, "'--target=' needs a value"),
        ],
    );
}

#[test]
fn a_boolean_setting_is_true_for_every_integer_but_zero() {
    let table = "format = 1\nsetting.ON = { type = 'bool', help = '.' }";
    let table = optdef::codegen::TableFile::parse("test.toml", table).unwrap().table();
    let settings = optdef::settings::Settings::new(table);
    for (text, is_on) in [("2", true), ("00", false), ("-1", true), ("n", false), ("Y", true)] {
        settings.update("ON", text).unwrap();
        let entry = settings.entries().next().unwrap();
        assert_eq!(entry.value().unwrap(), &optdef::Value::Bool(is_on), "{text}");
    }
}
