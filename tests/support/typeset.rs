//! The programs that read man pages and Markdown.

use std::io::{Seek, Write};
use std::process::Command;

/// What `program` prints for `input`. It must succeed without a word on standard error.
fn run(program: &str, arguments: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = Command::new(program).args(arguments).stdin(file).output().expect(program);
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{program}: {complaints}\n{input}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn assert_clean_roff(page: &str) {
    assert!(page.is_ascii());
    for device in ["-Tps", "-Tutf8", "-Tascii"] {
        assert_eq!(run("groff", &["-man", "-ww", "-z", device], page), "");
    }
}

/// The page as a terminal shows it, without bold.
pub fn typeset(page: &str) -> String {
    run("groff", &["-man", "-Tutf8", "-P-cbou"], page)
}

/// The HTML that GitHub makes of `markdown`, with any raw HTML let through.
pub fn html(markdown: &str) -> String {
    let arguments = ["--unsafe", "-e", "table", "-e", "strikethrough", "-e", "autolink"];
    run("cmark-gfm", &arguments, markdown)
}
