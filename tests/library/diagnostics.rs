//! Codes, places, advice and rendering.

use optdef::diagnostic::{Code, Severity};
use optdef::opencl::{self, Mode};
use optdef::{Diagnostics, hip};

use crate::toy::{self, only_error, place};

fn rendered(text: &str) -> String {
    opencl::parse(text).unwrap_err().to_string()
}

const ERRORS: [(Code, &str); 26] = [
    (Code::UnknownOption, "unknown-option"),
    (Code::StrayWord, "stray-word"),
    (Code::MissingValue, "missing-value"),
    (Code::UnexpectedValue, "unexpected-value"),
    (Code::InvalidValue, "invalid-value"),
    (Code::UnclosedQuote, "unclosed-quote"),
    (Code::WrongMode, "wrong-mode"),
    (Code::InternalOption, "internal-option"),
    (Code::Conflict, "conflict"),
    (Code::MissingRequirement, "missing-requirement"),
    (Code::UnreadableFile, "unreadable-file"),
    (Code::ResponseFileCycle, "response-file-cycle"),
    (Code::LimitExceeded, "limit-exceeded"),
    (Code::NotUnicode, "not-unicode"),
    (Code::Unquotable, "unquotable"),
    (Code::UnknownSetting, "unknown-setting"),
    (Code::UndeclaredRead, "undeclared-read"),
    (Code::Syntax, "syntax"),
    (Code::UnknownKey, "unknown-key"),
    (Code::MissingKey, "missing-key"),
    (Code::InvalidKey, "invalid-key"),
    (Code::InvalidPattern, "invalid-pattern"),
    (Code::Duplicate, "duplicate"),
    (Code::UnknownName, "unknown-name"),
    (Code::PrivilegedOption, "privileged-option"),
    (Code::UnwritableFile, "unwritable-file"),
];

const WARNINGS: [(Code, &str); 10] = [
    (Code::DeprecatedOption, "deprecated-option"),
    (Code::IgnoredOption, "ignored-option"),
    (Code::DiscouragedOption, "discouraged-option"),
    (Code::RepeatedOption, "repeated-option"),
    (Code::OpenQuote, "open-quote"),
    (Code::UnusedOption, "unused-option"),
    (Code::UnknownVariable, "unknown-variable"),
    (Code::NeedsReview, "needs-review"),
    (Code::UnrecognizedOption, "unrecognized-option"),
    (Code::SuspiciousKey, "suspicious-key"),
];

#[test]
fn codes_keep_their_names_and_the_manual_lists_them() {
    let manual = include_str!("../../docs/reference/parsing.md");
    for (severity, codes) in [(Severity::Error, &ERRORS[..]), (Severity::Warning, &WARNINGS)] {
        for &(code, name) in codes {
            assert_eq!((code.to_string().as_str(), code.severity()), (name, severity));
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}

#[test]
fn one_pass_finds_every_error_and_then_the_warnings() {
    let report = opencl::parse("-xnack -zz -g a.cl -wgs=  -w=1 -O9 -finline -DX=\"").unwrap_err();
    let found: Vec<_> =
        report.iter().map(|one| (one.code(), one.location().unwrap().span())).collect();
    assert_eq!(
        found,
        [
            (Code::UnknownOption, 7..10),
            (Code::StrayWord, 14..18),
            (Code::MissingValue, 19..24),
            (Code::UnexpectedValue, 26..30),
            (Code::InvalidValue, 31..34),
            (Code::InternalOption, 35..43),
            (Code::UnclosedQuote, 48..49),
            (Code::DeprecatedOption, 0..6),
        ]
    );
}

#[test]
fn a_report_is_plain_text_for_a_build_log() {
    let wanted = "\
error[unknown-option]: unknown option '-cl-mad'
 --> options:1:4
  | -g -cl-mad
  |    ^^^^^^^
  = did you mean '-cl-mad-enable'?

error[invalid-value]: invalid value 'fast' for '-O'
 --> options:2:5
  |  -w -Ofast
  |     ^^^^^^
  = help: expected 0, 1, 2, 3, 4, 5, g, s or z";
    assert_eq!(rendered("-g -cl-mad\r\n\t-w -Ofast\r\n"), wanted);
}

#[test]
fn a_long_line_is_cut_around_the_word() {
    let wanted = "\
error[unknown-option]: unknown option '-zz'
 --> options:1:61
  | ... -g -g -g -g -g -g -g -g -g -g -g -g -g -zz -w -w -w -w -w -w -w -w -w -w -w -w -w ...
  |                                            ^^^";
    assert_eq!(rendered(&format!("{}-zz{}", "-g ".repeat(20), " -w".repeat(20))), wanted);
}

#[test]
fn carets_stay_under_the_word_after_wide_and_combining_characters() {
    let wanted = "\
error[stray-word]: '核' is not an option
 --> options:1:12
  | -I文件e\u{301} -g  核
  |             ^^";
    assert_eq!(rendered("-I文件e\u{301} -g  核"), wanted);
}

#[test]
fn colour_adds_nothing_but_colour() {
    let report = opencl::parse("-cl-mad -xnack").unwrap_err();
    let coloured = report.ansi().to_string();
    assert!(coloured.starts_with("\x1b[1;31merror[unknown-option]\x1b[0m"), "{coloured:?}");
    let after_codes = coloured.split('\x1b').skip(1).map(|part| part.split_once('m').unwrap().1);
    assert_eq!(after_codes.collect::<String>(), report.to_string());
}

#[test]
fn appending_keeps_the_order() {
    let mut first = opencl::parse("-xnack").unwrap().warnings();
    first.append(opencl::parse("-zz").unwrap_err());
    let mut all = Diagnostics::default();
    all.append(first);
    let codes: Vec<_> = all.iter().map(|one| one.code()).collect();
    assert_eq!(codes, [Code::DeprecatedOption, Code::UnknownOption]);
}

#[test]
fn help_says_what_is_allowed_or_what_went_wrong() {
    for (text, wanted) in [
        ("-D", "write '-D<macro>' or '-D <macro>'"),
        ("-x", "write '-x <language>', with clc, clc++ or spir"),
        ("-wgs=0", "expected an integer from 1 to 2147483647"),
        ("-std=c++17", "a similar option is '-cl-std=<version>'"),
        ("-dump", "similar options are '-dump-flags=<mask>' and '-dump-prefix=<path>'"),
        ("-w\u{a0}-g", "it holds the non-ASCII space U+00A0"),
        ("\u{2212}zz", "it holds the non-ASCII dash U+2212"),
        ("“-zz”", "it holds the non-ASCII quote U+201C and the non-ASCII quote U+201D"),
        ("'-g'", "single quotes are ordinary text here; use double quotes"),
        ("-I my time", "if it is part of the path of '-I my', quote the path with double quotes"),
        ("-DN=a b", "if it is part of the macro of '-DN=a', quote the macro with double quotes"),
        (
            r"-Ia\ b",
            "if it is part of the path of '-Ia\\', quote the path with double quotes; \
             a backslash does not escape a blank here",
        ),
    ] {
        assert_eq!(only_error(opencl::parse(text)).help(), Some(wanted), "{text}");
    }
}

#[test]
fn help_for_an_array_speaks_of_arguments() {
    let error = only_error(opencl::parse_args(["-I", "my", "dir"]));
    let wanted = "if it is part of the path of '-I my', quote it, so that it is one argument";
    assert_eq!(error.help(), Some(wanted));

    let error = only_error(opencl::parse_args(["-g -w"]));
    let wanted = "an argument is never split at blanks; pass each word on its own";
    assert_eq!((error.suggestion(), error.help()), (None, Some(wanted)));
}

#[test]
fn a_word_after_an_unknown_option_may_be_its_value() {
    let report = opencl::parse("-include a.h").unwrap_err();
    let helps: Vec<_> = report.iter().map(|error| error.help()).collect();
    assert_eq!(helps, [None, Some("it may be meant as the value of '-include'")]);
}

#[test]
fn an_option_of_another_mode_is_named_and_not_suggested() {
    let linker = opencl::parser().mode(Mode::Link);
    assert_eq!(only_error(linker.parse("-g")).help(), Some("it belongs to compile mode"));

    let error = only_error(linker.parse("-cl-mad-enabel"));
    let wanted = "'-cl-mad-enable' is similar, but belongs to compile mode";
    assert_eq!((error.suggestion(), error.help()), (None, Some(wanted)));
}

#[test]
fn the_span_of_an_option_takes_in_its_values() {
    assert_eq!(place(&only_error(opencl::parse("-g -x  \"c d\" -w"))), "options 3..12");
    assert_eq!(place(&only_error(toy::parser().parse("-v -sect a"))), "options 3..10");
    assert_eq!(place(&only_error(hip::parse_args(["-g", "-I", ""]))), "arguments 3..6");
}

#[test]
fn no_character_hides_in_a_message() {
    let hidden = "\u{2063}\u{e0041}\u{34f}\u{3164}\u{180e}\u{fff9}\u{200d}\u{fe0f}\u{e0100}";
    for c in hidden.chars() {
        let report = optdef::opencl::parse(&format!("-g{c}")).unwrap_err().to_string();
        assert!(
            !report.contains(c) && report.contains(&c.escape_default().to_string()),
            "{report}"
        );
    }
}

#[test]
fn carets_stay_in_place_after_emoji() {
    for emoji in ["✅", "⚠\u{fe0f}", "👩\u{200d}💻", "👍🏽", "漢"] {
        let report = optdef::opencl::parse(&format!("-DA={emoji} -zz")).unwrap_err().to_string();
        assert!(report.contains(&format!("| -DA={emoji} -zz\n  |        ^^^")), "{report}");
    }
}

#[test]
fn advice_has_no_pattern_syntax() {
    let table = "format = 1\noption.map = { spell = '[--|-]map <file>', help = '.' }";
    let table = optdef::codegen::TableFile::parse("test.toml", table).unwrap().table();
    let error = only_error(optdef::Parser::new(table).parse("-map"));
    assert_eq!(error.help(), Some("write '--map <file>'"));
}
