//! The files that clang reads for a source, and those that it writes besides the code.

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};

use clap_lex::OsStrExt;

use super::plan::joined;
use crate::common::text::os_str;

/// The action that only lists the files that are read. It goes on past a header that is missing. In NMake's
/// form, a name is either plain or in double quotes, and has no escapes.
pub const LIST: &str = "-Eonly -MG -MV -sys-header-deps -module-file-deps -MT optdef-headers";

/// The end of the rule's targets. The user's own `-MT` would come before it.
const TARGET: &[u8] = b"optdef-headers:";

/// The front end's options for side outputs, such as the one that `-MF` becomes. One without `=`
/// has its file in the next word.
const SIDE_OUTPUTS: [&str; 8] = [
    "-dependency-file",
    "-dependency-dot",
    "-header-include-file",
    "-opt-record-file",
    "-diagnostic-log-file",
    "-stack-usage-file",
    "-ftime-trace=",
    "-stats-file=",
];

/// Sends each side output of `command` to `elsewhere`, and gives the files that they were meant for.
pub fn divert_side_outputs(command: &mut [OsString], elsewhere: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut words = command.iter_mut();
    while let Some(word) = words.next() {
        match SIDE_OUTPUTS.iter().find_map(|name| Some((name, word.strip_prefix(name)?))) {
            Some((name, file)) if name.ends_with('=') => {
                files.push(file.into());
                *word = joined(name, elsewhere);
            }
            Some((_, rest)) if rest.is_empty() => {
                files.extend(words.next().map(|file| mem::replace(file, elsewhere.into()).into()));
            }
            _ => {}
        }
    }
    files
}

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
