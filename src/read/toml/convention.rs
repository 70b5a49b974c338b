//! `long_names`: the spellings that a table's convention adds to those that its rows write out.

use std::collections::{HashMap, HashSet};

use super::pattern::{Pattern, Written};
use crate::common::limits;
use crate::table::data::{Kind, LongNames, Set, Syntax};

pub(super) struct Convention {
    long_names: LongNames,
    any_case: bool,
    /// The modes in which some pattern has each [claim](Written::claim).
    written_out: HashMap<(String, bool), Set>,
}

impl Convention {
    /// `rows` are the patterns of each option, with the modes in which they can match.
    pub fn new<'p>(syntax: Syntax, rows: impl Iterator<Item = (&'p [Pattern<'p>], Set)>) -> Self {
        let Syntax { long_names, any_case, .. } = syntax;
        let mut written_out = HashMap::<_, Set>::new();
        for (patterns, modes) in rows.filter(|_| long_names != LongNames::Exact) {
            for written in patterns.iter().flat_map(|pattern| &pattern.written) {
                written_out.entry(written.claim(any_case)).or_default().0 |= modes.0;
            }
        }
        Self { long_names, any_case, written_out }
    }

    /// What the convention adds to the `patterns` of one option, which can match in these `modes`.
    /// A spelling that the table writes out is never added, so it stays with its own option.
    pub fn implied<'f>(&self, patterns: &[Pattern<'f>], modes: Set) -> Vec<Pattern<'f>> {
        let mut added = HashSet::new();
        let mut is_free = |written: &Written| {
            let claim = written.claim(self.any_case);
            written.name.len() <= limits::NAME_BYTES
                && self.written_out.get(&claim).is_none_or(|taken| !taken.meets(modes))
                && added.insert(claim)
        };
        let is_long = |pattern: &Pattern<'_>| pattern.written.iter().all(|it| self.is_long(it));
        let is_covered = |pattern: &&Pattern<'_>| {
            self.long_names != LongNames::Exact
                && !pattern.is_only_rendered()
                && (is_long(pattern) || matches!(&pattern.written[..], [only] if is_letter(only)))
        };
        let implied = patterns.iter().filter(is_covered).map(|pattern| {
            let other_forms = pattern.written.iter().filter_map(with_other_separator);
            let mut written: Vec<_> = other_forms.filter(&mut is_free).collect();
            if self.long_names == LongNames::Gnu && is_long(pattern) && !pattern.lists_prefixes() {
                let twins: Vec<_> =
                    pattern.written.iter().chain(&written).map(with_other_dashes).collect();
                written.extend(twins.into_iter().filter(&mut is_free));
            }
            Pattern { written, ..*pattern }
        });
        implied.collect()
    }

    /// A long name has dashes and then two or more characters. Any joined value follows `=`.
    fn is_long(&self, written: &Written) -> bool {
        let after_dashes = match self.long_names {
            LongNames::Exact => None,
            LongNames::TwoDashes => written.name.strip_prefix("--"),
            LongNames::Gnu => written.name.strip_prefix("--").or(written.name.strip_prefix('-')),
        };
        let stem = match written.kind.is_joined() {
            true => after_dashes.and_then(|name| name.strip_suffix('=')),
            false => after_dashes,
        };
        stem.is_some_and(|stem| stem.len() > 1 && stem.starts_with(char::is_alphanumeric))
            && !written.is_keyword()
    }
}

fn is_letter(written: &Written) -> bool {
    matches!(written.name.as_bytes(), [b'-', letter] if letter.is_ascii_alphabetic())
}

/// `--name <v>` for `--name=<v>`, `-n <v>` for `-n<v>`, and the reverse of each.
fn with_other_separator(written: &Written) -> Option<Written> {
    let separator = if is_letter(written) { "" } else { "=" };
    let (name, kind) = match written.kind {
        Kind::Joined => (written.name.strip_suffix(separator)?.to_owned(), Kind::Separate(1)),
        Kind::Separate(1) => (format!("{}{separator}", written.name), Kind::Joined),
        _ => return None,
    };
    Some(Written { name, kind, ..*written })
}

/// `-name` for `--name`, and the reverse.
fn with_other_dashes(written: &Written) -> Written {
    let name = match written.name.strip_prefix("--") {
        Some(rest) => format!("-{rest}"),
        None => format!("-{}", written.name),
    };
    Written { name, ..*written }
}
