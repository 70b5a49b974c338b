//! Families of options.

use super::names::Names;
use super::node::{Keys, at_most};
use crate::common::diagnostic::Code;
use crate::common::keep::keep;
use crate::common::limits;
use crate::table::data::FamilyRow;

pub(super) struct Families {
    pub names: Names,
    pub rows: &'static [FamilyRow],
}

impl Families {
    pub fn read(top: &Keys<'_>) -> Self {
        let nodes = at_most(top.entries("family"), limits::TABLE_FAMILIES, "families");
        let names = Names::declare("family", &nodes);
        let declared: Vec<_> = nodes.iter().map(|node| node.keys(&["help", "within"])).collect();
        let parent = |keys: &Keys<'_>| Some(names.by_value(keys.get("within")?)? as u16);
        let mut parents: Vec<_> = declared.iter().map(parent).collect();

        for (index, keys) in declared.iter().enumerate() {
            let outer = std::iter::successors(parents[index], |&it| parents[usize::from(it)]);
            let outer: Vec<_> = outer.take(limits::FAMILY_DEPTH).collect();
            let Some(node) = keys.get("within").filter(|_| outer.len() == limits::FAMILY_DEPTH)
            else {
                continue;
            };
            parents[index] = match outer.contains(&(index as u16)) {
                true => node.fail(Code::InvalidKey, "this family is within itself", "name another"),
                false => node.fail(
                    Code::LimitExceeded,
                    format!("families nest deeper than the limit of {}", limits::FAMILY_DEPTH),
                    "name one further out",
                ),
            };
        }
        let rows = names.list.iter().zip(&declared).zip(parents);
        let row = |((name, keys), parent): ((&&'static str, &Keys<'_>), _)| FamilyRow {
            name,
            help: keys.prose("help"),
            parent,
        };
        Self { rows: keep(rows.map(row)), names }
    }
}
