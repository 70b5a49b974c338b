//! Modes, sinks, stages and tags.

use std::collections::HashSet;

use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::dialect;
use super::names::Names;
use super::node::{Keys, Node, at_most};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_str};
use crate::common::limits;
use crate::table::Groups;
use crate::table::data::{Dialect, LabelRow, Row, RowIndex, Set, Submode};

#[derive(Clone, Copy, EnumString, VariantArray, VariantNames, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum GroupWord {
    Runtime,
    FrontEnd,
    LinkExecutable,
    LinkLibrary,
}

impl GroupWord {
    fn flag(self) -> Groups {
        match self {
            Self::Runtime => Groups::RUNTIME,
            Self::FrontEnd => Groups::FRONT_END,
            Self::LinkExecutable => Groups::LINK_EXECUTABLE,
            Self::LinkLibrary => Groups::LINK_LIBRARY,
        }
    }
}

/// The groups of the info word that `node` lists.
pub(super) fn groups(node: Node<'_>) -> Groups {
    node.items().into_iter().filter_map(Node::word).map(GroupWord::flag).collect()
}

/// The words that a table lists for these `groups`.
#[cfg(feature = "import")]
pub(crate) fn group_words(groups: Groups) -> impl Iterator<Item = &'static str> {
    let all = <GroupWord as VariantArray>::VARIANTS.iter();
    all.filter(move |group| groups.contains(group.flag())).map(Into::into)
}

pub(super) struct Labels {
    pub names: Names,
    pub rows: &'static [LabelRow],
}

impl Labels {
    fn new(what: &'static str, declared: &[Keys<'_>]) -> Self {
        let names =
            Names::declare(what, &declared.iter().map(|keys| keys.table).collect::<Vec<_>>());
        let rows = keep(
            names
                .list
                .iter()
                .zip(declared)
                .map(|(name, keys)| LabelRow { name, help: keys.prose("help") }),
        );
        Self { names, rows }
    }

    /// The labels whose ids `node` lists.
    pub fn set(&self, node: Node<'_>) -> Set {
        node.items().into_iter().filter_map(|item| self.names.by_value(item)).collect()
    }

    pub fn all(&self) -> Set {
        (0..self.rows.len()).collect()
    }
}

fn declared<'f>(top: &Keys<'f>, what: &str, known: &[&'static str]) -> Vec<Keys<'f>> {
    let nodes = at_most(top.entries(what), limits::TABLE_LABELS, &format!("{what}s"));
    nodes.into_iter().map(|node| node.keys(known)).collect()
}

pub(super) fn tags(top: &Keys<'_>) -> Labels {
    Labels::new("tag", &declared(top, "tag", &["help"]))
}

/// The stages, and those of them whose output the caller hashes.
pub(super) fn stages(top: &Keys<'_>) -> (Labels, Set) {
    let declared = declared(top, "stage", &["help", "hashed_output"]);
    let hashed = (0..declared.len()).filter(|&index| declared[index].flag("hashed_output"));
    (Labels::new("stage", &declared), hashed.collect())
}

/// The sinks, and the arguments that each starts with. `forwards` are the options' `forward` keys.
pub(super) fn sinks<'f>(
    top: &Keys<'f>,
    forwards: impl Iterator<Item = Node<'f>>,
) -> (Labels, &'static [&'static [&'static str]]) {
    if top.get("sink").is_none() {
        let sinks = sinks_in_use(forwards);
        let starts = keep(sinks.rows.iter().map(|_| &[][..]));
        return (sinks, starts);
    }
    let declared = declared(top, "sink", &["help", "start"]);
    let start = |keys: &Keys<'_>| {
        keep(keys.items("start").into_iter().filter_map(Node::string).map(keep_str))
    };
    (Labels::new("sink", &declared), keep(declared.iter().map(start)))
}

/// A table that declares no sinks has those that its options forward to.
fn sinks_in_use<'f>(forwards: impl Iterator<Item = Node<'f>>) -> Labels {
    let mentions = forwards.flat_map(|forward| match forward.value().is_table() {
        true => forward.entries(),
        false => forward.items().into_iter().filter_map(Node::string_as_key).collect(),
    });
    let mut met = HashSet::new();
    let first_mentions = mentions.filter(|node| met.insert(node.key)).collect();
    let names = Names::declare("sink", &at_most(first_mentions, limits::TABLE_LABELS, "sinks"));
    Labels { rows: keep(names.list.iter().map(|name| LabelRow { name, help: "" })), names }
}

pub(super) struct Modes {
    /// The modes, and then the submodes.
    pub labels: Labels,
    pub submodes: &'static [Submode],
    pub dialects: &'static [Dialect],
    groups: Vec<Groups>,
}

impl Modes {
    pub fn read(top: &Keys<'_>, options: &Names) -> Self {
        let declared =
            declared(top, "mode", &[["help", "groups", "refines", "when"], dialect::KEYS].concat());
        let is_submode = |keys: &Keys<'_>| keys.get("refines").or(keys.get("when")).is_some();
        let (submodes, mut declared): (Vec<_>, Vec<_>) = declared.into_iter().partition(is_submode);
        let plain = declared.len();
        declared.extend(submodes);
        let labels = Labels::new("mode", &declared);

        let submodes = declared.iter().zip(labels.rows).skip(plain).map(|(keys, label)| {
            keys.forbid(&dialect::KEYS, "a submode is selected by its option, while parsing");
            let of = keys.require("refines", "\"a mode\"").and_then(|node| {
                match labels.names.by_value(node)? {
                    of if of < plain => Some(of),
                    _ => node.fail(
                        Code::InvalidKey,
                        "this mode refines another itself",
                        "name a mode without 'refines'",
                    ),
                }
            });
            let when =
                keys.require("when", "\"an option\"").and_then(|node| options.by_value(node));
            Submode {
                name: label.name,
                of: of.unwrap_or(0) as u8,
                when: when.unwrap_or(0) as RowIndex,
            }
        });
        let submodes = keep(submodes);
        let groups = declared
            .iter()
            .map(|keys| keys.get("groups").map_or(Groups::RUNTIME, groups))
            .collect();
        Self { labels, submodes, dialects: dialect::read(&declared[..plain]), groups }
    }

    /// The modes that a parser can be put in, which leaves out the submodes.
    pub fn plain(&self) -> &'static [LabelRow] {
        &self.labels.rows[..self.labels.rows.len() - self.submodes.len()]
    }

    /// `modes`, with each submode replaced by the mode that it refines.
    pub fn without_submodes(&self, modes: Set) -> Set {
        let submodes = (self.plain().len()..).zip(self.submodes);
        submodes.filter(|&(place, _)| modes.contains(place)).fold(modes, |modes, (place, it)| {
            Set(modes.0 & !Set::of(place).0 | Set::of(it.of.into()).0)
        })
    }

    /// Warns of a submode that refuses the very option that selects it.
    pub fn check_selectors(&self, top: &Keys<'_>, rows: &[Row]) {
        for node in top.table.entries_under("mode") {
            let place = self.labels.names.position(node.key).unwrap_or(0);
            let submode =
                place.checked_sub(self.plain().len()).and_then(|it| self.submodes.get(it));
            let selector = submode.and_then(|submode| rows.get(usize::from(submode.when)));
            if let Some(Row { id, .. }) = selector
                .filter(|row| !row.modes.contains(place) && row.spellings.0 < row.spellings.1)
            {
                let message = format!("mode '{}' refuses '{id}', which selects it", node.key);
                node.warn(message, format!("add \"{}\" to the modes of '{id}'", node.key));
            }
        }
    }

    /// Every mode and submode. A table that declares none has one mode without a name.
    pub fn all(&self) -> Set {
        Set(self.labels.all().0 | 1)
    }

    pub fn groups(&self, modes: Set) -> Groups {
        let of_modes = self.groups.iter().enumerate().filter(|&(index, _)| modes.contains(index));
        if self.groups.is_empty() {
            Groups::RUNTIME
        } else {
            of_modes.map(|(_, &groups)| groups).collect()
        }
    }
}
