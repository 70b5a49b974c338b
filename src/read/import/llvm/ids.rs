//! Ids for LLVM's names. An id has only lower case, so `OPT_O` and `OPT_o` need telling apart.

use std::collections::HashMap;

use super::dump::{Dump, Opt};
use crate::common::limits;
use crate::read::toml::format::{IdPool, is_usable_id};

/// Leaves room for a suffix.
const LONGEST: usize = limits::NAME_BYTES - 16;

/// The id of each item of a [`Dump`], by position.
pub(super) struct LlvmIds {
    pub options: Vec<String>,
    pub families: Vec<String>,
    pub tags: Vec<String>,
    pub modes: Vec<String>,
}

impl LlvmIds {
    pub fn new(dump: &Dump) -> Self {
        let families = dump.groups.iter().map(|group| {
            let name = group.record_name.as_str();
            Wish::new(name.strip_suffix("_Group").or(name.strip_prefix("grp_")).unwrap_or(name))
        });
        let modes = dump.visibilities.iter().map(|name| {
            let stem = name.strip_suffix("Option").or(name.strip_suffix("Vis")).unwrap_or(name);
            Wish::new(&stem.to_ascii_lowercase())
        });
        Self {
            options: assign("option", dump.options.iter().map(Wish::of_option)),
            families: assign("family", families),
            tags: assign("tag", dump.flags.iter().map(|name| Wish::new(&split_words(name)))),
            modes: assign("mode", modes),
        }
    }
}

/// Who gets an id that several want, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// `INPUT` and `UNKNOWN`, which have the same ids in every table.
    Fixed,
    Named,
    Anonymous,
}

struct Wish {
    name: String,
    priority: Priority,
}

impl Wish {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), priority: Priority::Named }
    }

    fn of_option(option: &Opt) -> Self {
        if option.is_anonymous {
            // Its record's number changes with every edit of the .td file, and its spelling does not.
            let name = option.name.replace('=', "_eq").replace('+', "x");
            return Self { name, priority: Priority::Anonymous };
        }
        let is_fixed = option.kind.is_catch_all();
        Self {
            priority: if is_fixed { Priority::Fixed } else { Priority::Named },
            ..Self::new(&option.enum_name)
        }
    }

    fn capitals(&self) -> usize {
        self.name.matches(|c: char| c.is_ascii_uppercase()).count()
    }

    /// The name in lower case, with a single `_` between its words. `kind` goes before one that
    /// would not start with a letter, or that Rust reserves.
    fn stem(&self, kind: &str) -> String {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric());
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        stem.truncate(LONGEST);
        stem.make_ascii_lowercase();
        let stem = if is_usable_id(&stem) { stem } else { format!("{kind}_{stem}") };
        stem.trim_end_matches('_').to_owned()
    }
}

/// An id for each wish. Of two that want the same, the one with more capitals gets `_upper` after
/// it, and failing that a number.
fn assign(kind: &str, wishes: impl Iterator<Item = Wish>) -> Vec<String> {
    let mut wishes: Vec<_> = wishes.enumerate().collect();
    wishes.sort_by_key(|(_, wish)| (wish.priority, wish.capitals(), wish.name.starts_with('_')));
    let mut ids = vec![String::new(); wishes.len()];
    let mut pool = IdPool::default();

    // All get their first choice before any gets a suffix, which may be another's first choice.
    let (mut capitals_of_owner, mut losers) = (HashMap::new(), Vec::new());
    for (at, wish) in &wishes {
        let stem = wish.stem(kind);
        if pool.claim(&stem, ()) {
            capitals_of_owner.insert(stem.clone(), wish.capitals());
            ids[*at] = stem;
        } else {
            losers.push((*at, wish, stem));
        }
    }
    for (at, wish, stem) in losers {
        let is_upper = capitals_of_owner.get(&stem).is_some_and(|&count| count < wish.capitals());
        let upper = format!("{stem}_upper");
        let gets_upper = is_upper && pool.claim(&upper, ());
        ids[at] = if gets_upper { upper } else { pool.claim_numbered(&stem, ()) };
    }
    ids
}

/// `LinkerInput` gives `Linker_Input`.
fn split_words(name: &str) -> String {
    let mut words = String::new();
    for c in name.chars() {
        if c.is_ascii_uppercase() && words.ends_with(|last: char| !last.is_ascii_uppercase()) {
            words.push('_');
        }
        words.push(c);
    }
    words
}
