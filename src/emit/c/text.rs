//! A table's text inside C, where it must stay text.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::common::text::{Visible, fill};

const COLUMNS: usize = 100;

/// A block comment that holds `prose`, wrapped, with `indent` before each line. Nothing in the
/// prose can end the comment or draw a warning. Empty prose gives no comment.
pub(crate) fn comment(indent: &str, prose: &str) -> String {
    let room = COLUMNS - indent.len() - "/*  */".len();
    let lines = fill(prose.split_whitespace().map(harmless), room);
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

/// `code`, with any macro that has one of these `names` set aside while it lasts. A system's header
/// may have defined such a macro, as `<windows.h>` does `max` and `<X11/X.h>` does `None`.
pub(crate) fn hiding_macros<'n>(names: impl Iterator<Item = &'n str>, code: &str) -> String {
    // No macro can be named `defined`, and to undefine that name is an error.
    let names: BTreeSet<_> = names.filter(|&name| name != "defined").collect();
    if names.is_empty() {
        return code.to_owned();
    }
    let push = |name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
    let pushes: String = names.iter().map(push).collect();
    let pops: String =
        names.iter().map(|name| format!("#pragma pop_macro(\"{name}\")\n")).collect();
    format!("/* Another header may have made macros of these names. */\n{pushes}\n{code}\n{pops}")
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
