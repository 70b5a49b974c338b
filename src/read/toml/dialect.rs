//! What selects a mode on a whole command line, and how its strings are split.

use std::collections::HashSet;

use super::node::{Keys, Node};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_str};
use crate::common::text::quoted;
use crate::table::data::Dialect;

pub(super) const KEYS: [&str; 4] = ["programs", "first_words", "words", "quoting"];

/// The dialects of those `modes` that have one. Submodes are not among the `modes`.
pub(super) fn read(modes: &[Keys<'_>]) -> &'static [Dialect] {
    let mut taken = HashSet::new();
    let mut list = |keys: &Keys<'_>, key| {
        keep(keys.items(key).into_iter().filter_map(|node| {
            let text = selector(node)?;
            if !taken.insert((key, text)) {
                let message = format!("{} is in '{key}' twice", quoted(text));
                return node.fail(Code::Duplicate, message, "it can select only one mode");
            }
            Some(text)
        }))
    };
    let with_dialect =
        (0..).zip(modes).filter(|(_, keys)| KEYS.iter().any(|key| keys.get(key).is_some()));
    keep(with_dialect.map(|(mode, keys)| Dialect {
        mode,
        programs: list(keys, "programs"),
        first_words: list(keys, "first_words"),
        words: list(keys, "words"),
        quoting: keys.word("quoting"),
    }))
}

fn selector(node: Node<'_>) -> Option<&'static str> {
    let text = node.string()?;
    let has_more_than_name =
        text.contains(['/', '\\']) || text.to_ascii_lowercase().ends_with(".exe");
    if text.is_empty() {
        node.fail(Code::InvalidKey, "an empty word cannot select a mode", "remove it")
    } else if node.key == "programs" && has_more_than_name {
        let hint = "leave out the folder and .exe, as in \"clang-cl\"";
        node.fail(Code::InvalidKey, format!("{} is not a program's name", quoted(text)), hint)
    } else {
        Some(keep_str(text))
    }
}
