//! `@file`.

use std::fs;
use std::process::Command;

use optdef::diagnostic::Code;
use optdef::{Diagnostics, Parser, Quoting, opencl};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::toy::{self, Loaded, only_error, place, values};

pub struct Files(TempDir);

impl Files {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// The word that names the file, as an element of an array.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        format!("@{}", self.path(name))
    }

    /// The word that names a file, as another one has to write it.
    pub fn link(&self, name: &str) -> String {
        format!("\"@{}\"", self.path(name).replace('\\', "/"))
    }
}

pub fn expand(words: &[&str]) -> Result<Loaded<'static>, Diagnostics> {
    toy::parser().response_files().parse_args(words)
}

#[test]
fn they_are_off_unless_asked_for() {
    let files = Files::new();
    let word = files.write("a", "-g");
    assert_eq!(values(&toy::parser().parse_args([&word]).unwrap()), [word.as_str()]);

    let error = only_error(opencl::parse_args([&word]));
    assert_eq!(
        (error.code(), error.help()),
        (Code::StrayWord, Some("response files are turned off"))
    );
}

#[test]
fn they_nest_and_may_be_named_twice() {
    let files = Files::new();
    let inner = files.write("inner", "'c d'");
    let outer = files.write("outer", format!("b {} e", files.link("inner")));
    let empty = files.write("empty", " \n");
    let options = expand(&["a", &outer, &empty, &inner, "@"]).unwrap();
    assert_eq!(values(&options), ["a", "b", "c d", "e", "c d", "@"]);
}

#[test]
fn an_option_and_its_value_may_be_in_different_files() {
    let files = Files::new();
    let (option, value) = (files.write("option", "-v -x"), files.write("value", "c++ a.c"));
    let options = expand(&[&option, &value, "-I", &value]).unwrap();
    assert_eq!(
        toy::changes(&options),
        "verbose=true include=c++ language=c++ input=a.c,a.c traces=0x1"
    );
}

#[test]
fn an_option_that_takes_the_rest_of_a_line_stops_there_or_at_the_end_of_its_file() {
    let table =
        toy::table_of("link = { spell = '/link <a>...', until = 'line' }\ninput.spell = '<file>'");
    let files = Files::new();
    for (content, linked, inputs) in [
        ("/link a.lib", &["a.lib"][..], &["a.c"][..]),
        ("/link a.lib b.lib\n", &["a.lib", "b.lib"], &["a.c"]),
        ("/link a.lib\r\nb.c", &["a.lib"], &["b.c", "a.c"]),
        ("/link\nb.c", &[], &["b.c", "a.c"]),
        ("/link \"a\nb\" c", &["a\nb", "c"], &["a.c"]),
    ] {
        let parser = Parser::new(table).quoting(Quoting::Windows).response_files();
        let options = parser.parse_args([&files.write("r", content), "a.c"]).unwrap();
        let values = |id| toy::texts(options.values(table.option(id).unwrap()));
        assert_eq!(values("link"), linked, "{content:?}");
        assert_eq!(values("input"), inputs, "{content:?}");
    }
}

#[test]
fn arguments_and_errors_name_their_file() {
    let files = Files::new();
    let options = expand(&["-v", &files.write("good", "\n-I 'a b'")]).unwrap();
    let last = options.arguments().last().unwrap();
    assert_eq!((last.source(), last.span()), (files.path("good").as_str(), 1..9));

    let error = only_error(expand(&[&files.write("bad", "-v\r\n  -O9\r\n")]));
    let at = error.location().unwrap();
    assert_eq!((at.source(), at.line(), at.column()), (files.path("bad").as_str(), 2, 3));
}

#[test]
fn a_cycle_is_found_under_any_name() {
    let files = Files::new();
    let first = files.write("first", files.link("second"));
    files.write("second", files.link("./first"));
    let error = only_error(expand(&[&first]));
    assert_eq!(error.code(), Code::ResponseFileCycle);
    assert!(error.location().unwrap().source().ends_with("second"), "{error}");
}

#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    let error = only_error(expand(&["-v", "@no such file"]));
    assert_eq!((error.code(), place(&error).as_str()), (Code::UnreadableFile, "arguments 3..16"));
    assert!(
        error.message().starts_with("cannot read the response file 'no such file': "),
        "{error}"
    );
    assert_eq!(only_error(expand(&["@."])).code(), Code::UnreadableFile);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let files = Files::new();
    let clean = "-I\t'é 𝄞'\n\"two\nlines\"\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let saved = [
        clean.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for content in saved {
        assert_eq!(values(&expand(&[&files.write("a", content)]).unwrap()), ["é 𝄞", "two\nlines"]);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused() {
    let files = Files::new();
    let nul = "line 1 holds a NUL character";
    for (content, problem) in [
        (&b"-\0v\0"[..], nul),
        (b"\0-\0v", nul),
        (b"\xff\xfe-\0v", "it is damaged UTF-16"),
        (b"\xff\xfe\x00\xd8-\0", "it is damaged UTF-16"),
        (b"\xff\xfe\0\0-\0\0\0", nul),
        (b"-v\n-o a\0b -j4", "line 2 holds a NUL character"),
    ] {
        let error = only_error(expand(&[&files.write("a", content)]));
        assert!(error.message().ends_with(&format!("{problem}; save it as UTF-8")), "{error}");
    }
}

#[test]
fn a_file_is_split_as_windows_does_or_else_as_gcc_does() {
    let files = Files::new();
    files.write("a", r"a\b 'c d'");
    let text = files.link("a");
    for (quoting, wanted) in [
        (Quoting::Windows, &[r"a\b", "'c", "d'"][..]),
        (Quoting::Gnu, &["ab", "c d"]),
        (Quoting::OpenCl, &["ab", "c d"]),
    ] {
        let options = toy::parser().response_files().quoting(quoting).parse(&text).unwrap();
        assert_eq!(values(&options), wanted, "{quoting}");
    }
}

/// The `-D` values that gcc reads in the response file that `word` names.
fn macros_of_gcc(word: &str) -> Vec<String> {
    // The wrapper stands in for the compiler proper, and prints each of its arguments as it is.
    let arguments = ["-E", "-x", "c", "-", "-wrapper", r"printf,%s\0", word];
    let output = Command::new("gcc").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.split('\0').filter(|word| word.starts_with("M=")).map(str::to_owned).collect()
}

/// GCC 15 began to treat a backslash in quotes as a shell does, so backslashes are only tried where
/// the two rules agree.
#[test]
#[ignore = "needs gcc"]
fn gcc_splits_a_file_in_the_same_way() {
    let piece = r#"[a-zé#$=,;]|\\[ a'"\\]|'[a "\t]{0,3}'|"([a '\t]|\\["\\]){0,3}""#;
    let file =
        format!("[ \n]?(-DM=({piece}){{0,5}}[ \t\n\r\x0b\x0c]{{1,2}}){{1,20}}(-DM=['\"]open end)?");
    let files = Files::new();
    files.write("inner", "-DM='in ner'");
    crate::properties::check(40, proptest::string::string_regex(&file).unwrap(), |text| {
        let word = files.write("outer", format!("{} {text}", files.link("inner")));
        prop_assert_eq!(values(&expand(&[&word]).unwrap()), macros_of_gcc(&word));
        Ok(())
    });
}
