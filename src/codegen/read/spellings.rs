//! The spellings of all rows, and the index over their names.

use std::collections::BTreeMap;

use super::node::{Node, leak, leak_str};
use super::pattern::{self, Written};
use crate::diagnostic::Code;
use crate::limits;
use crate::table::data::{Kind, RowIndex, Spelling, SpellingIndex};
use crate::table::names::{BUCKETS, Bucket, NONE, Name, NameIndex, hash};
use crate::text::quoted;

/// A pattern, with the spellings that it stands for.
pub(super) struct Pattern<'f> {
    pub node: Node<'f>,
    pub text: &'static str,
    pub written: Vec<Written>,
}

impl<'f> Pattern<'f> {
    pub fn read(node: Node<'f>) -> Option<Self> {
        let text = leak_str(node.string()?);
        match pattern::expand(text) {
            Ok(written) => Some(Self { node, text, written }),
            Err(hint) => {
                node.fail(Code::InvalidPattern, format!("{} is not a pattern", quoted(text)), hint)
            }
        }
    }

    /// Whether it is `<file>...`, which says that every input counts.
    pub fn takes_many_inputs(&self) -> bool {
        self.text.ends_with("...") && self.written.iter().all(|written| written.kind == Kind::Whole)
    }
}

#[derive(Default)]
pub(super) struct Spellings {
    pub all: Vec<Spelling>,
    pub input: Option<SpellingIndex>,
    pub unknown: Option<SpellingIndex>,
    names: BTreeMap<&'static str, Name>,
    is_past_limit: bool,
}

impl Spellings {
    /// Adds the spellings of a row, and returns where they lie. `ids` name the rows in messages.
    pub fn add(
        &mut self,
        row: RowIndex,
        patterns: &[Pattern<'_>],
        ids: &[&str],
    ) -> (SpellingIndex, SpellingIndex) {
        let first = self.next_index();
        if self.is_past_limit {
            return (first, first);
        }
        for pattern in patterns {
            if self.all.len() + pattern.written.len() > limits::TABLE_SPELLINGS {
                let message = format!(
                    "there are more spellings than the limit of {}",
                    limits::TABLE_SPELLINGS
                );
                pattern.node.fail::<()>(Code::LimitExceeded, message, "split the table");
                self.is_past_limit = true;
                break;
            }
            let taken = pattern
                .written
                .iter()
                .filter_map(|written| self.claim(row, pattern.text, written))
                .last();
            if let Some(taken) = taken {
                let owner = ids[usize::from(self.all[usize::from(taken)].row)];
                let message = format!("the spelling {} is used twice", quoted(pattern.text));
                pattern.node.fail::<()>(
                    Code::Duplicate,
                    message,
                    format!("option '{owner}' has it too; remove one"),
                );
            }
        }
        (first, self.next_index())
    }

    /// Returns the spelling that had the place before, if any.
    fn claim(&mut self, row: RowIndex, pattern: &str, written: &Written) -> Option<SpellingIndex> {
        let (index, name) = (self.next_index(), leak_str(written.name.as_str()));
        self.all.push(Spelling { name, row, kind: written.kind, negated: written.negated });
        match written.kind {
            Kind::Whole if pattern == pattern::UNKNOWN => self.unknown.replace(index),
            Kind::Whole => self.input.replace(index),
            kind => {
                let entry = self.names.entry(name).or_insert(Name {
                    text: name,
                    exact: NONE,
                    joined: NONE,
                });
                let place = if kind.is_joined() { &mut entry.joined } else { &mut entry.exact };
                Some(std::mem::replace(place, index)).filter(|&earlier| earlier != NONE)
            }
        }
    }

    fn next_index(&self) -> SpellingIndex {
        self.all.len() as SpellingIndex
    }

    pub fn index(&self) -> NameIndex {
        let names = leak(self.names.values().copied());

        // At most half full, so that a miss ends after a probe or two.
        let mut slots = vec![NONE; (2 * names.len() + 1).next_power_of_two()];
        let mask = slots.len() - 1;
        for (position, name) in (0..).zip(names) {
            let mut slot = hash(name.text.as_bytes()) & mask;
            while slots[slot] != NONE {
                slot = (slot + 1) & mask;
            }
            slots[slot] = position;
        }

        let buckets: [Bucket; BUCKETS] = std::array::from_fn(|second| {
            bucket(
                &names
                    .iter()
                    .filter(|name| usize::from(name.text.as_bytes()[1]) == second)
                    .collect::<Vec<_>>(),
            )
        });
        NameIndex { names, slots: leak(slots), buckets: Box::leak(Box::new(buckets)) }
    }
}

fn bucket(names: &[&Name]) -> Bucket {
    let length = |name: &&Name| name.text.len() as u8;
    match *names {
        [] => Bucket::Empty,
        [&Name { text, exact, joined }] if text.len() == 2 => {
            Bucket::Letter { prefix: text.as_bytes()[0], exact, joined }
        }
        _ => {
            let joined =
                names.iter().filter(|name| name.joined != NONE && !name.text.ends_with('='));
            let mut lengths: Vec<_> = joined.map(length).collect();
            lengths.sort_unstable_by(|a, b| b.cmp(a));
            lengths.dedup();
            Bucket::Names {
                longest: names.iter().map(length).max().unwrap_or(0),
                joined_lengths: leak(lengths),
            }
        }
    }
}
