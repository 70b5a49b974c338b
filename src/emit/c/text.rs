//! A table's text inside C, where it must stay text.

use std::fmt::Write;

use crate::common::text::Visible;

const COLUMNS: usize = 100;

/// A block comment that holds `prose`, wrapped, with `indent` before each line. Nothing in the
/// prose can end the comment or draw a warning. Empty prose gives no comment.
pub(crate) fn comment(indent: &str, prose: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split_whitespace().map(harmless) {
        let room = COLUMNS - indent.len() - "/*  */".len();
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= room) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    if lines.is_empty() {
        return String::new();
    }
    format!("{indent}/* {} */\n", lines.join(&format!("\n{indent} * ")))
}

/// A word with a blank inside each `*/`, `/*` and `??`, the last of which starts a trigraph.
fn harmless(word: &str) -> String {
    let mut text = String::new();
    for c in Visible(word.as_bytes()).to_string().chars() {
        let previous = text.chars().next_back().unwrap_or(' ');
        if matches!((previous, c), ('*', '/') | ('/', '*') | ('?', '?')) {
            text.push(' ');
        }
        text.push(c);
    }
    text
}

/// A string literal in plain ASCII.
pub(crate) fn literal(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        // An octal escape ends after three digits, where a hexadecimal one would go on.
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// The items of an array of bytes. A literal would be shorter, but C99 promises only 4,095 bytes.
pub(crate) fn bytes(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.chunks((COLUMNS - "    ".len()) / "255,".len()) {
        text += "    ";
        for byte in line {
            // Writing to a string cannot fail.
            let _ = write!(text, "{byte},");
        }
        text.push('\n');
    }
    text
}
