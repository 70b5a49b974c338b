//! Faults in the TOML itself.

use crate::common::diagnostic::{Code, Diagnostic};

/// What editors and pasted text leave behind. The parser's message does not name these.
const USUAL_CAUSES: [(&[char], &str); 4] = [
    (&['\r'], "save the file with LF or CRLF line ends"),
    (&['\u{a0}'], "this is a no-break space; use an ordinary one"),
    (&['“', '”', '‘', '’'], "use straight quotes, not curly ones"),
    (&['\\'], "in double quotes, write a backslash twice; or use single quotes"),
];

pub(super) fn fault(error: &toml::de::Error, text: &str) -> Diagnostic {
    if error.message().starts_with("duplicate key") {
        let hint = match error.span().and_then(|span| text.get(span)) {
            Some("option") => "write [heading.option] for the one-line rows under each [[heading]]",
            _ => "rename or remove one of the two",
        };
        return Diagnostic::new(Code::Duplicate, error.message()).advise(hint.to_owned());
    }
    let at = error.span().map_or(0, |span| span.start);
    let (before, after) = text.split_at_checked(at).unwrap_or_default();
    // The parser stops at the culprit, or just after a backslash and its letter.
    let near = before.chars().rev().take(2).chain(after.chars().take(1));
    let cause = |c| USUAL_CAUSES.iter().find(|(culprits, _)| culprits.contains(&c));
    let hint = near.filter_map(cause).last().map_or("a table file is TOML", |(_, hint)| hint);
    Diagnostic::new(Code::Syntax, error.message()).advise(hint.to_owned())
}
