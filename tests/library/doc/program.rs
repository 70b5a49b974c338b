//! A program's front door, without a process.

use std::sync::atomic::{AtomicUsize, Ordering};

use optdef::doc::{Program, Shell};
use optdef::{Parser, Table};

use super::tables::{flat, load};

const ROWS: &str = r#"
    format = 1
    table = { about = "Pack files.", end_of_options = true }
    [option]
    output = { spell = "-o <file>", type = "path", help = "Write here." }
    quick  = { spell = "--quick", type = "bool", help = "Hurry." }
"#;

const INPUTS: &str = "inputs = { spell = '<file>...', type = 'path', help = 'What to pack.' }";

fn parser(more_rows: &str) -> Parser<Table> {
    Parser::new(load(&format!("{ROWS}\n{more_rows}")))
}

/// The status and the text of the reply. `None` if the program goes on to its work.
fn reply(parser: &Parser<Table>, line: &str) -> Option<(u8, String)> {
    let program = Program::new("pack").version("1.2");
    let reply = program.parse_args(parser, line.split_whitespace()).err()?;
    Some((reply.status(), reply.to_string()))
}

fn answer(parser: &Parser<Table>, line: &str) -> String {
    let (status, text) = reply(parser, line).unwrap();
    assert_eq!(status, 0, "{text}");
    text
}

#[test]
fn help_needs_no_row_and_lists_what_is_added() {
    let expected = "\
Pack files.

Usage: pack [options] <file>...

Options:
  -o <file>              Write here.
  --quick                Hurry.
  <file>...              What to pack.
  @<file>                Read more arguments from this file.
  -h, --help             Print this help.
  -V, --version          Print the version.
  --completions=<shell>  Print the completion script for bash, zsh or fish.
";
    for line in ["-h", "--help", "a --bogus --help -o", "--help --version"] {
        assert_eq!(answer(&parser(INPUTS).response_files(), line), expected, "{line}");
    }
    assert!(!answer(&parser(INPUTS), "-h").contains('@'));
    assert!(!answer(&parser(INPUTS).response_files().untrusted(), "-h").contains('@'));
}

#[test]
fn there_is_a_version_only_if_one_is_known() {
    for line in ["-V", "--bogus --version --help"] {
        assert_eq!(answer(&parser(""), line), "pack 1.2\n");
    }
    let reply = |word| Program::new("pack").parse_args(&parser(""), [word]).unwrap_err();
    assert_eq!(reply("--version").status(), 2);
    assert!(!reply("--help").to_string().contains("version"));
}

#[test]
fn a_word_that_means_something_to_the_table_is_left_to_it() {
    let cases = [
        (INPUTS, "-o --help"),
        (INPUTS, "-- --help --version"),
        (INPUTS, "-o --complete-words"),
        ("human = { spell = '-h', type = 'bool', help = '.' }", "-h"),
        ("host = { spell = '-h<name>', literal = true, help = '.' }", "-h"),
        ("help = { spell = '--help', type = 'bool', help = '.' }", "--help"),
        ("run = { spell = '--run <word>...', help = '.' }", "--run cc --version"),
        ("passed = { spell = '*', help = '.' }", "--version --help"),
        ("passed = { spell = '*', help = '.' }", "--complete-words -"),
        ("unknown = { spell = '*', suggest = true, help = '.' }", "-- --help"),
    ];
    for (rows, line) in cases {
        assert_eq!(reply(&parser(rows), line), None, "{line}");
    }
    assert_eq!(reply(&parser(""), "-- --help").unwrap().0, 2);

    let help = answer(&parser("human = { spell = '-h', help = 'Round sizes.' }"), "--help");
    assert!(flat(&help).contains("-h Round sizes. --help Print this help."), "{help}");
    let tolerant = parser("unknown = { spell = '*', suggest = true, help = '.' }");
    assert_eq!(answer(&tolerant, "--version"), "pack 1.2\n");
}

#[test]
fn errors_have_status_2_and_point_to_the_help() {
    let (status, text) = reply(&parser(""), "--quik").unwrap();
    assert_eq!(status, 2);
    assert!(text.ends_with("'--quick'?\n\nFor the options, run 'pack --help'.\n"), "{text}");
    assert!(reply(&parser(""), "--hlep").unwrap().1.contains("did you mean '--help'?"));
    assert!(!reply(&parser(""), "-x").unwrap().1.contains("did you mean"));
    for line in ["--help=x", "--completions", "--completions=csh"] {
        assert_eq!(reply(&parser(""), line).unwrap().0, 2, "{line}");
    }
}

#[test]
fn a_script_asks_the_program_for_its_candidates() {
    let parser = parser(INPUTS);
    for line in ["--completions=fish", "--completions fish"] {
        assert_eq!(answer(&parser, line), Shell::Fish.script("pack", "--complete-words"));
    }
    assert_eq!(answer(&parser, "--complete-words a --q"), "--quick\n");
    assert_eq!(answer(&parser, "--complete-words --help --v"), "--version\n");
    assert_eq!(answer(&parser, "--complete-words --completions=z"), "--completions=zsh\n");
}

#[test]
fn a_response_file_is_read_once_and_its_words_count() {
    static READS: AtomicUsize = AtomicUsize::new(0);
    let parser = parser(INPUTS).response_files_from(|path| {
        READS.fetch_add(1, Ordering::Relaxed);
        Ok(path.as_os_str().as_encoded_bytes().to_vec())
    });
    assert_eq!(reply(&parser, "@-o --help"), None);
    assert_eq!(READS.load(Ordering::Relaxed), 1);
    assert_eq!(answer(&parser, "@--version"), "pack 1.2\n");
}

#[test]
fn colours_do_not_move_the_text() {
    for word in ["--help", "--bogus"] {
        let reply = Program::new("pack").parse_args(&parser(INPUTS), [word]).unwrap_err();
        for width in [30, 100] {
            let coloured = reply.text(width, true);
            let mut pieces = coloured.split('\x1b');
            let first = pieces.next().unwrap().to_owned();
            let bare = pieces.fold(first, |all, piece| all + piece.split_once('m').unwrap().1);
            assert!(bare != coloured && bare == reply.text(width, false), "{coloured}");
        }
    }
}

#[test]
fn the_table_may_give_the_version_and_the_convention() {
    let parser = Parser::new(load("format = 1\ntable = { version = '3.4', long_names = 'gnu' }"));
    let reply = |word| Program::new("ld").parse_args(&parser, [word]).unwrap_err().to_string();
    assert_eq!([reply("--version"), reply("-version")], ["ld 3.4\n"; 2]);
    assert_eq!(reply("-help"), reply("--help"));
}

#[test]
fn a_bundled_table_does_not_lend_its_version() {
    let reply = Program::new("clcc").parse_args(&optdef::opencl::parser(), ["--version"]);
    assert_eq!(reply.unwrap_err().status(), 2);
}
