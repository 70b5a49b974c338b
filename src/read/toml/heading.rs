//! Headings, and the traits that options take from them.

use super::node::{Keys, Node, at_most};
use super::scope::Scope;
use crate::common::diagnostic::Code;
use crate::common::limits;
use crate::table::data::{HeadingRow, RowIndex, Set};
use crate::table::{Status, Visibility};

/// The keys that a heading gives to the options under it, and that each of those may give anew.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub modes: Set,
    pub stages: Set,
    pub visibility: Visibility,
    pub status: Status,
    pub literal: bool,
    pub family: Option<u16>,
    pub tags: Set,
}

impl Traits {
    pub fn overridden_by(self, keys: &Keys<'_>, scope: &Scope) -> Self {
        // Called only to report a value that is not a boolean. `safety` reads the key, but silently.
        keys.flag("privileged");
        Self {
            modes: keys.get("modes").map_or(self.modes, |node| scope.modes.labels.set(node)),
            stages: keys.get("stages").map_or(self.stages, |node| scope.stages.set(node)),
            visibility: keys.word("visibility").unwrap_or(self.visibility),
            status: status(keys).unwrap_or(self.status),
            literal: keys.get("literal").and_then(Node::boolean).unwrap_or(self.literal),
            family: keys.get("family").map_or(self.family, |node| {
                scope.families.names.by_value(node).map(|index| index as u16)
            }),
            tags: keys.get("tags").map_or(self.tags, |node| scope.tags.set(node)),
        }
    }
}

fn status(keys: &Keys<'_>) -> Option<Status> {
    let mut given =
        ["ignored", "deprecated", "warning"].into_iter().filter_map(|key| keys.get(key));
    let node = given.next()?;
    if let Some(other) = given.next() {
        other.fail_key(
            Code::InvalidKey,
            format!("'{}' does not go with '{}'", other.key, node.key),
            "keep one of them",
        );
    }
    match node.key {
        "ignored" if node.value().as_bool() == Some(true) => Some(Status::Ignored("")),
        "ignored" => node.prose().map(Status::Ignored),
        "deprecated" => node.prose().map(Status::Deprecated),
        _ => node.prose().map(Status::Discouraged),
    }
}

/// Each heading with its traits. An option belongs to the last heading that stands before it.
pub(super) fn read(
    top: &Keys<'_>,
    options: &[Node<'_>],
    literal: bool,
    scope: &Scope,
) -> Vec<(HeadingRow, Traits)> {
    let plain = Traits {
        modes: scope.modes.all(),
        stages: scope.stages.all(),
        visibility: Visibility::Public,
        status: Status::Current,
        literal,
        family: None,
        tags: Set::NONE,
    };
    let end = options.len() as RowIndex;
    let mut headings = vec![(HeadingRow { title: "", text: "", rows: (0, end) }, plain)];
    for node in at_most(top.items("heading"), limits::TABLE_ROWS, "headings") {
        let keys = node.keys(&[
            "title",
            "text",
            "option",
            "modes",
            "stages",
            "visibility",
            "cache",
            "deprecated",
            "ignored",
            "warning",
            "privileged",
            "literal",
            "family",
            "tags",
        ]);
        if let Some(cache) = keys.get("cache").filter(|it| it.value().as_bool() != Some(true)) {
            let message = "a heading cannot take its options out of cache keys, so they all count";
            cache.warn(message.into(), "move 'cache' to each option that it is true of".into());
        }
        let title =
            keys.require("title", "\"Optimisation\"").and_then(Node::prose).unwrap_or_default();
        let first =
            options.partition_point(|option| option.position() < node.position()) as RowIndex;
        if let Some((previous, _)) = headings.last_mut() {
            previous.rows.1 = first;
        }
        headings.push((
            HeadingRow { title, text: keys.prose("text"), rows: (first, end) },
            plain.overridden_by(&keys, scope),
        ));
    }
    headings.retain(|(heading, _)| !heading.title.is_empty() || heading.rows.0 < heading.rows.1);
    headings
}
