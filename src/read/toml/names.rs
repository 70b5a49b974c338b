//! The names that a table declares, and their places in the generated code.

use std::collections::HashMap;

use super::node::{Keys, Node, unknown};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::keep::keep_str;
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::toml::rust_name;

/// The hint for a name that users of the table never type.
pub(super) const RENAME: &str = "rename it";

pub(super) fn is_well_formed(id: &str) -> bool {
    let is_lower_case = !id.contains(|c: char| c.is_ascii_uppercase());
    rust_name::is_identifier(id) && is_lower_case && id.len() <= limits::NAME_BYTES
}

/// Whether `name` can be a `c_name`.
pub(crate) fn is_c_name(name: &str) -> bool {
    (1..=limits::NAME_BYTES).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The key of `node`, as the name of something that the table declares.
pub(super) fn id(node: Node<'_>) -> &'static str {
    if !is_well_formed(node.key) {
        let hint = format!(
            "use up to {} lower-case letters, digits and '_', and start with a letter",
            limits::NAME_BYTES
        );
        node.fail_key(Code::InvalidKey, format!("{} is not a valid name", quoted(node.key)), hint);
    } else if rust_name::UNUSABLE_FIELDS.contains(&node.key) {
        let message = format!("{} cannot be a name in Rust", quoted(node.key));
        node.fail_key(Code::InvalidKey, message, RENAME);
    }
    keep_str(node.key)
}

/// The names of one kind that a table declares, by position.
pub(super) struct Names {
    what: &'static str,
    pub list: Vec<&'static str>,
    positions: HashMap<&'static str, usize>,
}

impl Names {
    pub fn new(what: &'static str, list: Vec<&'static str>) -> Self {
        Self { what, positions: list.iter().copied().zip(0..).collect(), list }
    }

    /// Declares the keys of `nodes`, which become the variants of one Rust enum.
    pub fn declare(what: &'static str, nodes: &[Node<'_>]) -> Self {
        let mut variants = TakenNames::in_rust(&rust_name::RESERVED_VARIANTS);
        for node in nodes {
            variants.claim(*node, node.key, &rust_name::camel(node.key), RENAME);
        }
        Self::new(what, nodes.iter().map(|node| id(*node)).collect())
    }

    /// The position of `name`. Unlike the other look-ups, this one reports no fault for an unknown name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The position of the name that is the value of `node`.
    pub fn by_value(&self, node: Node<'_>) -> Option<usize> {
        self.find(node, node.string()?)
    }

    /// The position of `name`, which is part of the value of `node`.
    pub fn find(&self, node: Node<'_>, name: &str) -> Option<usize> {
        self.position(name).or_else(|| node.report(|| self.unknown(name)))
    }

    /// The position of the name that is the key of `node`.
    pub fn by_key(&self, node: Node<'_>) -> Option<usize> {
        let found = self.position(node.key);
        if found.is_none() {
            node.report_key(|| self.unknown(node.key));
        }
        found
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        unknown(Code::UnknownName, self.what, name, &self.list)
    }
}

/// The name in C of the option `id`, whose `keys` these are.
pub(super) fn c_name(keys: &Keys<'_>, id: &'static str, taken: &mut TakenNames) -> &'static str {
    let node = keys.get("c_name");
    let given = node.and_then(|node| {
        let hint = format!("use up to {} letters, digits and '_'", limits::NAME_BYTES);
        node.valid_string(is_c_name, "this cannot be a name in C", &hint)
    });
    let name = given.map_or(id, keep_str);
    taken.claim(node.unwrap_or(keys.table), id, name, "change a 'c_name'");
    name
}

/// The names that are taken in one scope of generated code. The check refuses a second claim.
pub(super) struct TakenNames {
    language: &'static str,
    /// For each name: the table's name that has it, or `None` if it is reserved.
    owners: HashMap<String, Option<String>>,
}

impl TakenNames {
    pub fn in_rust(reserved: &[&str]) -> Self {
        let owners = reserved.iter().map(|&name| (name.to_owned(), None)).collect();
        Self { language: "Rust", owners }
    }

    pub fn in_c() -> Self {
        Self { language: "C", owners: HashMap::new() }
    }

    /// Takes the name `wanted` for the `name` that `node` declares. `hint` is for when it is taken.
    pub fn claim(&mut self, node: Node<'_>, name: &str, wanted: &str, hint: &str) {
        let Some(owner) = self.owners.get(wanted) else {
            self.owners.insert(wanted.to_owned(), Some(name.to_owned()));
            return;
        };
        let (name, wanted, language) = (quoted(name), quoted(wanted), self.language);
        let message = match owner {
            Some(owner) => format!("{name} and {} are both {wanted} in {language}", quoted(owner)),
            None => format!("{name} would be {wanted} in {language}, which is reserved"),
        };
        node.fail_key(Code::Duplicate, message, hint);
    }
}
