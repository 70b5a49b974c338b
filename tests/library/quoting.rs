//! How each quoting splits a command string.

use optdef::Quoting;
use optdef::diagnostic::Code;
use optdef::opencl::{self, Sink};

use crate::toy::{self, QUOTINGS, only_error, place, values};

#[track_caller]
fn assert_words(quoting: Quoting, cases: &[(&str, &[&str])]) {
    for (text, wanted) in cases {
        assert_eq!(values(&toy::parser().quoting(quoting).parse(text).unwrap()), *wanted, "{text}");
    }
}

#[test]
fn six_blanks_separate_words_and_nothing_else_does() {
    for quoting in QUOTINGS {
        // Windows has only the first four.
        let split: &[_] = match quoting {
            Quoting::Windows => &["a", "b", "c", "d\x0be\x0cf"],
            _ => &["a", "b", "c", "d", "e", "f"],
        };
        assert_words(
            quoting,
            &[
                (" \t\r\n", &[]),
                (" a\tb\rc\nd\x0be\x0cf  ", split),
                ("a\u{a0}b\0c\x1f!", &["a\u{a0}b\0c\x1f!"]),
            ],
        );
    }
}

/// The scanner reads eight bytes at a time, and more in a long word.
#[test]
fn a_word_ends_at_the_right_byte_whatever_its_length() {
    for length in 1..600 {
        let word: String = "a!é\x01".chars().cycle().take(length).collect();
        for word in [word, "a".repeat(length)] {
            let (plain, quoted) = (format!("{word}\tb"), format!("{word}\" \"b"));
            assert_words(
                Quoting::OpenCl,
                &[(&plain, &[&word, "b"]), (&quoted, &[&format!("{word} b")])],
            );
        }
    }
}

#[test]
fn opencl_removes_quotes_that_wrap_or_group() {
    assert_words(
        Quoting::OpenCl,
        &[
            (r#""-DA" -D"B" -D "C" -std="c99""#, &["A", "B", "C", "c99"]),
            (r#"-DP="a b" -DQ=x"	"y"#, &["P=a b", "Q=x\ty"]),
            (r#"-DS="\"a\"""#, &["S=\"a\""]),
            (r#"-DS="ab" -DT="" -DU="a""b""#, &["S=\"ab\"", "T=\"\"", "U=\"a\"\"b\""]),
            (r#"-x "a"b"#, &["\"a\"b"]),
        ],
    );
}

#[test]
fn opencl_has_one_escape_and_none_in_a_path() {
    assert_words(
        Quoting::OpenCl,
        &[
            (r#"-DS=\"x\" -DT=a\\b\n -DC='c'"#, &["S=\"x\"", r"T=a\\b\n", "C='c'"]),
            (r#"-I "C:\dir\" -I"C:\a b\" "-IC:\c\" -v"#, &[r"C:\dir\", r"C:\a b\", r"C:\c\"]),
            (r#"-isystem "C:\d\" "C:\in put\""#, &[r"C:\d\", r"C:\in put\"]),
            (r"-Ia\ 'b c'", &[r"a\", "'b", "c'"]),
        ],
    );
}

#[test]
fn opencl_refuses_an_unclosed_quote() {
    let error = only_error(opencl::parse(r#"-g -DS="a \" -w"#));
    assert_eq!((error.code(), place(&error).as_str()), (Code::UnclosedQuote, "options 7..15"));
}

/// What `text` gives `sink`, apart from the sink's start. Its rendering must give the same.
#[track_caller]
fn forwarded(text: &str, sink: Sink) -> Vec<String> {
    let options = opencl::parse(text).unwrap();
    let rendered = options.to_command_string(Quoting::OpenCl).unwrap();
    assert!(opencl::parse(&rendered).unwrap() == options, "{text} is rendered as {rendered:?}");
    let arguments = options.sink(sink).map(|argument| argument.to_str().unwrap().to_owned());
    arguments.filter(|argument| argument != "-cl-kernel-arg-info").collect()
}

#[test]
fn opencl_keeps_a_c_literal_as_it_is_written() {
    let literals = r#""\\" "C:\\tmp\\" "\"" "\\\"" "say\"hi\"" "\"a\",\"b\"" "a\"b\\" "'" '"' '\"'
        '\\' '\'' 'a"' L'"' {'\'','"',"\\"} f("\"ab\"") '\\'"\\" "a""\""
        s="\"ab\"" {1'000,"it's"} {0xF'F,'"'} {u8'a',"'"} 'a'1'0"'""#;
    for first in literals.split_whitespace() {
        for second in literals.split_whitespace() {
            let macros = [format!("-DA={first}"), format!("-DB={second}")];
            assert_eq!(forwarded(&macros.join(" "), Sink::Clang), macros);
            assert_eq!(forwarded(&format!("-D A={first} -D B={second}"), Sink::Clang), macros);
        }
    }
    assert_eq!(
        forwarded(r#"-Wf,-DA='"' -Wf,-DB="\\""#, Sink::Clang),
        [r#"-DA='"'"#, r#"-DB="\\""#]
    );
}

#[test]
fn opencl_closes_a_group_after_an_escaped_backslash() {
    for (text, wanted) in [
        (r#"-DD="C:\\my dir\\" -DN"#, r"-DD=C:\\my dir\\"),
        (r#"-D "D=C:\\my dir\\" -DN"#, r"-DD=C:\\my dir\\"),
        (r#"-DD="a \"b\" \\" -DN"#, r#"-DD=a "b" \\"#),
        // This is how a macro with an escaped quote is rendered, and so how objects store it.
        (r#"-D"S=\"say \\"hi\\" now\"" -DN"#, r#"-DS="say \"hi\" now""#),
    ] {
        assert_eq!(forwarded(text, Sink::Clang), [wanted, "-DN"]);
    }
}

#[test]
fn opencl_keeps_an_empty_pair_where_the_value_cannot_be_empty() {
    for text in [r#"-I "" -DA"#, r#"-I"" -DA"#] {
        assert_eq!(forwarded(text, Sink::Clang), [r#"-I"""#, "-DA"]);
    }
    assert!(opencl::parse(r#"-save-temps="""#).unwrap() == opencl::parse("-save-temps").unwrap());
}

#[test]
fn opencl_takes_a_quoted_value_that_starts_with_an_equals_sign() {
    assert_eq!(forwarded(r#"-I"=/include""#, Sink::Clang), ["-I=/include"]);
}

#[test]
fn a_blank_may_stand_before_the_name_of_a_macro() {
    assert_eq!(forwarded(r#"-D" A=1" -D " B""#, Sink::Clang), ["-D A=1", "-D B"]);
    assert_eq!(only_error(opencl::parse(r#"-D" 1""#)).code(), Code::InvalidValue);
}

#[test]
fn llvm_gets_one_mllvm_before_each_option() {
    for text in ["-Wb,-a,-mllvm,-b=1", "-Wb,-mllvm,-a,-mllvm,-b=1", "-Wb,-a,-mllvm -Wb,-b=1"] {
        assert_eq!(forwarded(text, Sink::Llvm), ["-mllvm", "-a", "-mllvm", "-b=1"]);
    }
}

#[test]
fn the_older_spelling_of_no_signed_zeros_reaches_clang_as_the_newer() {
    assert_eq!(forwarded("-cl-no-signed-zeroes", Sink::Clang), ["-cl-no-signed-zeros"]);
    let link = opencl::parser().mode(opencl::Mode::Link).parse("-cl-no-signed-zeroes").unwrap();
    assert!(link.variables().no_signed_zeros);
}

#[test]
fn opencl_writes_every_short_macro_so_that_it_reads_back() {
    let mut values = vec![String::new()];
    for _ in 0..5 {
        let longer = |value: &String| ['"', '\\', '\'', ' ', 'a'].map(|c| format!("{value}{c}"));
        values = values.iter().flat_map(longer).collect();
        for value in &values {
            let options = opencl::parser().parse_args([&format!("-DA={value}"), "-DB"]).unwrap();
            let rendered = options.to_command_string(Quoting::OpenCl).unwrap();
            assert!(opencl::parse(&rendered).unwrap() == options, "{value}: {rendered:?}");
        }
    }
}

#[test]
fn gnu() {
    assert_words(
        Quoting::Gnu,
        &[
            (r#"'a b' "c d" e\ f g'h'"i""#, &["a b", "c d", "e f", "ghi"]),
            (r#""it's" '"' '' """#, &["it's", "\"", "", ""]),
            (r#"'a\'b' "c\"d" \\ \e"#, &["a'b", "c\"d", "\\", "e"]),
            ("a\\\nb c\\", &["a\nb", "c"]),
        ],
    );
}

#[test]
fn windows() {
    assert_words(
        Quoting::Windows,
        &[
            (r#""a b c" d"e f"g 'h i'"#, &["a b c", "de fg", "'h", "i'"]),
            (r#"\\server\a\ "C:\b c\\" """#, &[r"\\server\a\", r"C:\b c\", ""]),
            (r#"a\"b a\\\"b a\\\\"b c""#, &["a\"b", r#"a\"b"#, r"a\\b c"]),
            (r#""a""b" c""d"#, &["a\"b", "cd"]),
        ],
    );
}

#[test]
fn blanks() {
    assert_words(Quoting::Blanks, &[(r#""a b" c\ 'd'"#, &["\"a", "b\"", "c\\", "'d'"])]);
}

#[test]
fn gnu_and_windows_warn_of_an_open_quote() {
    for quoting in [Quoting::Gnu, Quoting::Windows] {
        let options = toy::parser().quoting(quoting).parse("a b\"c -v").unwrap();
        assert_eq!(values(&options), ["a", "bc -v"]);
        let found: Vec<_> = options.warnings().iter().map(|one| (one.code(), place(one))).collect();
        assert_eq!(found, [(Code::OpenQuote, "options 3..8".to_owned())]);
    }
}
