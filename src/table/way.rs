//! A pattern as people read it: each name written out, without the syntax that abbreviates them.

use std::fmt;

/// One name of a pattern, with the placeholders of its values. It displays as `--no-map=<file>`.
pub(crate) struct Way {
    /// As a spelling has it: with its prefix, and with the `=` that ends it.
    pub name: String,
    /// The rest of the pattern, such as ` <file>` or `[=<n>]`.
    pub values: String,
    pub is_negated: bool,
    /// Whether the pattern has an earlier way that differs only in its number of dashes.
    pub is_dash_twin: bool,
}

impl Way {
    /// `[-|/]f[no-]x` gives `-fx`, `-fno-x`, `/fx` and `/fno-x`.
    pub fn all(pattern: &str) -> Vec<Self> {
        let (prefixes, rest) = listed_prefixes(pattern).unwrap_or(("", pattern));
        let (start, bracket) = rest.split_at(first_bracket(rest));
        let negation = |no| Some((Some(no), bracket.strip_prefix(&format!("[{no}]"))?));
        let (no, end) = negation("no-").or_else(|| negation("no")).unwrap_or((None, bracket));

        let (mut ways, mut has_dashes) = (Vec::new(), false);
        for prefix in prefixes.split('|') {
            let is_dashes = matches!(prefix, "-" | "--");
            ways.extend([""].into_iter().chain(no).map(|no| {
                let mut name = [prefix, start, no, end].concat();
                // A name ends at the first bracket, or at the space before that.
                let values =
                    name.split_off(name[..first_bracket(&name)].trim_end_matches(' ').len());
                Self {
                    name,
                    values,
                    is_negated: !no.is_empty(),
                    is_dash_twin: is_dashes && has_dashes,
                }
            }));
            has_dashes |= is_dashes;
        }
        ways
    }

    /// Whether a value is a word of its own.
    pub fn takes_words(&self) -> bool {
        self.values.split('<').rev().skip(1).any(|before| before.ends_with(' '))
    }
}

/// `[-|/]x` gives `-|/` and `x`.
pub(crate) fn listed_prefixes(pattern: &str) -> Option<(&str, &str)> {
    pattern.strip_prefix('[')?.split_once(']')
}

fn first_bracket(text: &str) -> usize {
    text.find(['<', '[']).unwrap_or(text.len())
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.values)
    }
}

/// How a message shows `pattern`: as its first way.
pub(crate) fn plain(pattern: &str) -> String {
    Way::all(pattern).first().map(Way::to_string).unwrap_or_default()
}
