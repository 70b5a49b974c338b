//! The files that a source makes clang read.

use std::path::PathBuf;

use crate::common::text::os_str;

/// The action that only lists those files. It goes on past a header that is missing. In NMake's
/// form, a name is either plain or in double quotes, and has no escapes.
pub const LIST: &str = "-Eonly -MG -MV -sys-header-deps -module-file-deps -MT optdef-headers";

/// The end of the rule's targets. The user's own `-MT` would come before it.
const TARGET: &[u8] = b"optdef-headers:";

/// The files in the rule that [`LIST`] writes.
pub fn in_rule(rule: &[u8]) -> Vec<PathBuf> {
    let start = rule.windows(TARGET.len()).position(|bytes| bytes == TARGET);
    let mut rest = start.map_or(&[][..], |at| &rule[at + TARGET.len()..]).trim_ascii_start();
    let mut files = Vec::new();
    while !rest.is_empty() {
        let is_quoted = rest[0] == b'"';
        let ends_name =
            |&at: &usize| matches!(rest[at], b' ' | b'\n') && (!is_quoted || rest[at - 1] == b'"');
        let (word, after) = rest.split_at((1..rest.len()).find(ends_name).unwrap_or(rest.len()));
        let unquoted = word.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\""));
        // A lone backslash continues the line.
        files.extend((word != b"\\").then(|| os_str(unquoted.unwrap_or(word)).into()));
        rest = after.trim_ascii_start();
    }
    files
}
