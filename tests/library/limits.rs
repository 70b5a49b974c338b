//! Each limit, at it and past it.

use std::ffi::OsString;

use optdef::diagnostic::{Code, Severity};
use optdef::limits::{
    COPIED_VALUES, DIAGNOSTICS, INPUT_BYTES, INPUT_WORDS, NAME_BYTES, RESPONSE_FILE_DEPTH,
    RESPONSE_FILES,
};
use optdef::{Diagnostics, Parser, opencl};

use crate::environment::with;
use crate::response_files::{Files, expand};
use crate::toy::{self, only_error};

const TOO_LARGE: &str = "the input is larger than the limit of 256 MiB";
const TOO_MANY_WORDS: &str = "the input has more words than the limit of 4000000";

/// One option of so many bytes.
fn long(bytes: usize) -> String {
    format!("-I{}", "a".repeat(bytes - 2))
}

/// `parse` is given how many bytes or files too many to use.
#[track_caller]
fn assert_limit<T>(parse: impl Fn(usize) -> Result<T, Diagnostics>, message: &str) {
    parse(0).unwrap();
    let error = only_error(parse(1));
    assert_eq!(error.code(), Code::LimitExceeded);
    assert!(error.message().ends_with(message), "{error}");
}

/// The sources take turns in one test, so that their memory does not add up.
#[test]
#[ignore = "needs 2 GiB of memory"]
fn bytes_of_each_source() {
    assert_limit(|excess| opencl::parser().parse_owned(long(INPUT_BYTES + excess)), TOO_LARGE);

    // The elements of an array count with a byte between them.
    assert_limit(|excess| opencl::parse_args(["-g", &long(INPUT_BYTES - 3 + excess)]), TOO_LARGE);

    let with_environment_and_profile = |excess| {
        let text = long(INPUT_BYTES - 4 + excess);
        let variables = [("AMD_OCL_BUILD_OPTIONS", text.as_str()), ("AMD_OCL_LINK_OPTIONS", "-g")];
        with(opencl::Schema, &variables).profile("-w").parse("-g")
    };
    assert_limit(with_environment_and_profile, TOO_LARGE);

    let files = Files::new();
    let word = files.write("quarter", long(INPUT_BYTES / 4));
    let with_one_file_twice = |excess| {
        let rest = long(INPUT_BYTES / 2 - 2 * (word.len() + 1) + excess);
        expand(&[&word, &word, &rest])
    };
    assert_limit(with_one_file_twice, TOO_LARGE);
}

#[test]
fn an_endless_array_is_refused() {
    assert_eq!(only_error(opencl::parse_args(std::iter::repeat(&long(4096)))).message(), TOO_LARGE);
    assert_eq!(only_error(opencl::parse_args(std::iter::repeat(""))).message(), TOO_MANY_WORDS);
}

#[test]
fn words_of_each_source() {
    let macros = |count| "-DA ".repeat(count);
    assert_limit(
        |excess| opencl::parser().parse_owned(macros(INPUT_WORDS + excess)),
        TOO_MANY_WORDS,
    );
    assert_limit(|excess| opencl::parse_args(vec!["-DA"; INPUT_WORDS + excess]), TOO_MANY_WORDS);

    // A profile, a file and the word that names it all count towards one limit.
    let files = Files::new();
    let word = files.write("half", macros(INPUT_WORDS / 2));
    let together = |excess| {
        let profile = macros(INPUT_WORDS / 2 - 1 + excess);
        opencl::parser().response_files().profile(profile).parse_args([&word])
    };
    assert_limit(together, TOO_MANY_WORDS);
}

#[test]
fn a_linker_takes_the_response_file_of_a_very_large_build() {
    const OBJECTS: usize = 300_000;
    let table = toy::load(include_str!("../../examples/linker/ld.def.toml"));
    let folder = "out/Release/obj/third_party/some_large_project/renderer/core/layout/inline";
    let path = |number| format!("{folder}/a_translation_unit_with_a_long_name_{number:06}.o");
    // Each change of the positional state counts against `COPIED_VALUES`.
    for (before, after) in [("", ""), ("--whole-archive ", " --no-whole-archive")] {
        let lines = (0..OBJECTS).map(|number| format!("{before}{}{after}\n", path(number)));
        let files = Files::new();
        let word = files.write("objects.rsp", String::from_iter(lines));
        let options = Parser::new(table).response_files().parse_args([word]).unwrap();
        let objects = options.values(table.option("file").unwrap());
        assert!(objects.eq((0..OBJECTS).map(|number| OsString::from(path(number)))));
    }
}

#[test]
fn depth_of_response_files() {
    let files = Files::new();
    let mut words = vec![files.write("0", "-v")];
    for depth in 1..=RESPONSE_FILE_DEPTH {
        words.push(files.write(&depth.to_string(), files.link(&(depth - 1).to_string())));
    }
    let parse = |excess: usize| expand(&[&words[RESPONSE_FILE_DEPTH - 1 + excess]]);
    assert_limit(parse, "response files nest deeper than the limit of 16");
}

#[test]
fn number_of_response_files() {
    let files = Files::new();
    let word = files.write("empty", "");
    let parse = |excess| expand(&vec![word.as_str(); RESPONSE_FILES + excess]);
    assert_limit(parse, "more response files are named than the limit of 10000");
}

#[test]
fn errors_and_warnings_past_the_limit_are_counted() {
    for (errors, warnings, ending) in [
        (0, 0, "so it can be removed"),
        (1, 0, "\n\n... and 1 more error"),
        (900, 2, "\n\n... and 900 more errors\n\n... and 2 more warnings"),
    ] {
        let text = "-zz ".repeat(DIAGNOSTICS + errors) + &"-xnack ".repeat(DIAGNOSTICS + warnings);
        let report = opencl::parse(&text).unwrap_err();
        assert_eq!(
            (report.errors().count(), report.warnings().count()),
            (DIAGNOSTICS, DIAGNOSTICS)
        );
        assert_eq!(
            (report.omitted(Severity::Error), report.omitted(Severity::Warning)),
            (errors, warnings)
        );
        assert!(report.to_string().ends_with(ending), "{errors} and {warnings}");

        let mut twice = report.clone();
        twice.append(report);
        assert_eq!(twice.omitted(Severity::Error), DIAGNOSTICS + 2 * errors);
    }
}

#[test]
fn a_word_past_80_bytes_is_shortened_between_characters() {
    let message = |word: &str| only_error(opencl::parse(word)).message().to_owned();
    let word = format!("-{}", "z".repeat(79));
    assert_eq!(message(&word), format!("unknown option '{word}'"));
    assert_eq!(message(&format!("{word}z")), format!("unknown option '{word}...'"));
    assert_eq!(
        message(&format!("{}é", &word[..79])),
        format!("unknown option '{}...'", &word[..79])
    );
}

#[test]
fn a_huge_word_makes_a_small_report() {
    for start in ["-", "", "-O", "-cl-std=", "-dump-flags=", "-g=", "-DX=\"", "-I a ", "–"] {
        let report =
            opencl::parser().parse_owned(format!("{start}{}", "z".repeat(1 << 20))).unwrap_err();
        assert!(report.to_string().len() < 800, "{report}");
    }
}

#[test]
fn the_longest_name_and_word_that_get_a_suggestion() {
    let name = format!("-{}", "a".repeat(NAME_BYTES - 1));
    let parser = Parser::new(toy::table_of(&format!("long = {{ spell = '{name}' }}")));
    assert_eq!(only_error(parser.parse(&format!("{name}b"))).suggestion(), Some(name.as_str()));

    let suggestion = |bytes: usize| {
        let error = only_error(opencl::parse(&format!("--DX={}", "a".repeat(bytes - 5))));
        error.suggestion().map(str::len)
    };
    assert_eq!((suggestion(1024), suggestion(1025)), (Some(1023), None));
}

#[test]
fn characters_that_act_or_hide_are_escaped() {
    let wanted = r"error[unknown-option]: unknown option '-z\u{1b}[2J\u{0}\u{9b}\u{202e}\u{200f}'
 --> a\r\nb:1:6
  | -I\u{7}\u{feff} -z\u{1b}[2J\u{0}\u{9b}\u{202e}\u{200f}
  |                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^";
    let text = "-I\x07\u{feff} -z\x1b[2J\0\u{9b}\u{202e}\u{200f}";
    assert_eq!(opencl::parser().source_name("a\r\nb").parse(text).unwrap_err().to_string(), wanted);
}

#[test]
fn a_parse_is_not_charged_for_the_keys_of_many_stages() {
    const STAGES: usize = 32;
    let each = |text: &str| (0..STAGES).map(|at| text.replace('N', &at.to_string())).collect();
    let [stages, rows, differences]: [String; 3] =
        ["sN = {}\n", "oN = { spell = '-oN', stages = 'sN', forward = 'out' }\n", " -oN"].map(each);
    let parser = Parser::new(toy::load(&format!(
        "format = 1\n[stage]\n{stages}[[heading]]\ntitle = 'All'\nvisibility = 'support'\n\
         [option]\n{rows}\
         flag = {{ spell = '-f', forward.out = ['a', 'b', 'c', 'd'] }}"
    )));
    let options = parser.parse_owned(" -f".repeat(200_000) + &differences).unwrap();
    assert_eq!(options.arguments().count(), 200_000 + STAGES);
}

#[test]
fn a_long_value_counts_by_its_length_even_beside_its_own_option() {
    let rows = "a = { spell = '-a<v>', forward.out = ['{self}', '{value}', 'b', 'c', 'd'] }";
    let text = format!("-a{}", "x".repeat(1 << 20));
    let options = Parser::new(toy::table_of(rows)).parse(&text).unwrap();
    assert_eq!(toy::sink(&options, "out"), [&text, &text[2..], "b", "c", "d"]);
}

/// Each of these tables makes a thousand values or more of one short word.
#[test]
fn a_table_cannot_multiply_its_input_past_the_limit() {
    let many = |item: &str| vec![item; 1000].join(", ");
    let list = "list = { spell = [], type = 'string', repeat = 'append' }";
    let state = "state = { spell = '-s<v>', type = 'string', position = 'state' }";
    for (rows, first) in [
        (format!("{list}\na = {{ spell = '-a', add.list = [{}] }}", many("'x'")), String::new()),
        (format!("a = {{ spell = '-a', forward.out = [{}] }}", many("'x'")), String::new()),
        (
            format!(
                "b.spell = '-b<v>'\na = {{ spell = '-a', alias = 'b', with = [{}] }}",
                many("'x'")
            ),
            String::new(),
        ),
        (
            format!("a = {{ spell = '-a[=<v>,...]', type = 'u32', bare = [{}] }}", many("1")),
            String::new(),
        ),
        (
            format!("{state}\na = {{ spell = '-a', position = 'save' }}"),
            format!("-s{}", "x".repeat(999 * 32)),
        ),
    ] {
        let parser = Parser::new(toy::table_of(&rows));
        let uses = |count| parser.parse_owned(format!("{first}{}", " -a".repeat(count))).map(drop);
        assert_eq!(uses(10), Ok(()), "{rows}");
        let error = only_error(uses(COPIED_VALUES / 1000 + 1));
        assert_eq!(error.code(), Code::LimitExceeded, "{rows}");
    }
}
