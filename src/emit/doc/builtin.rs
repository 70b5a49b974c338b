//! The options that a [`Program`](super::Program) has without rows in its table.

use super::shell::Shell;
use crate::table::data::{LongNames, Set, TableData};

/// The first argument with which a completion script calls the program. No document lists it.
pub(super) const COMPLETE: &str = "--complete-words";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    Help,
    Version,
    Completions,
}

impl Builtin {
    pub const ALL: [Self; 3] = [Self::Help, Self::Version, Self::Completions];

    fn patterns(self) -> &'static [&'static str] {
        match self {
            Self::Help => &["-h", "--help"],
            Self::Version => &["-V", "--version"],
            Self::Completions => &["--completions=<shell>"],
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Help => "Print this help.",
            Self::Version => "Print the version.",
            Self::Completions => "Print the completion script for bash, zsh or fish.",
        }
    }
}

/// The built-in options of one program: those whose words its table has no use for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Builtins {
    pub table: &'static TableData,
    pub mode: usize,
    pub has_version: bool,
}

impl Builtins {
    /// The ways to write `builtin` that are left to it.
    pub fn patterns(self, builtin: Builtin) -> impl Iterator<Item = &'static str> {
        let exists = match builtin {
            Builtin::Help => true,
            Builtin::Version => self.has_version,
            Builtin::Completions => self.is_free(COMPLETE),
        };
        builtin.patterns().iter().copied().filter(move |it| exists && self.is_free(name(it)))
    }

    /// The built-in option that `word` is, with the value that is joined to it.
    pub fn find(self, word: &str) -> Option<(Builtin, Option<&str>)> {
        let takes_one_dash = self.table.syntax.long_names == LongNames::Gnu && self.is_free(word);
        let is_named = |pattern, written: &str| {
            let name = name(pattern).trim_end_matches('=');
            name == written
                || (takes_one_dash && name.len() > 2 && name.strip_prefix('-') == Some(written))
        };
        let (written, value) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
        let fits = |pattern: &'static str| {
            is_named(pattern, written) && (value.is_none() || pattern.contains('='))
        };
        Some((Builtin::ALL.into_iter().find(|&builtin| self.patterns(builtin).any(fits))?, value))
    }

    /// The words that `prefix` could become.
    pub fn candidates(self, prefix: &str) -> Vec<String> {
        let mut words = Vec::new();
        for builtin in Builtin::ALL {
            for name in self.patterns(builtin).map(name) {
                match name.ends_with('=') && prefix.starts_with(name) {
                    true => words.extend(Shell::ALL.iter().map(|shell| format!("{name}{shell}"))),
                    false => words.push(name.to_owned()),
                }
            }
        }
        words.retain(|word| word.starts_with(prefix));
        words
    }

    /// Whether the table would refuse `word`, ignore it, or warn that it is unknown. A `*` row that
    /// does none of these wants the word, as a wrapper does that passes `--version` on.
    pub fn is_free(self, word: &str) -> bool {
        let (table, word) = (self.table, word.as_bytes());
        table.matcher(Set::of(self.mode)).lookup(word).is_none()
            && table.catch_all(word).is_none_or(|index| {
                let row = table.row(table.spelling(index).row);
                Some(index) == table.unknown && (row.suggests || row.is_ignored())
            })
    }
}

/// `pattern` up to its placeholder.
fn name(pattern: &str) -> &str {
    pattern.split_once('<').map_or(pattern, |(name, _)| name)
}
