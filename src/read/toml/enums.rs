//! A table's own enums.

use std::collections::HashSet;

use super::names::TakenNames;
use super::node::{Keys, Node, at_most};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_one, keep_str};
use crate::common::limits;
use crate::common::text::quoted;
use crate::common::value::{EnumType, Variant};
use crate::read::toml::rust_name;

#[derive(Debug)]
pub(crate) struct Enum {
    pub of: &'static EnumType,
    pub help: &'static str,
    pub rust_name: String,
    pub rust_variants: Vec<String>,
}

impl Enum {
    /// Reads the `values` among the `keys`.
    pub(super) fn read(
        keys: &Keys<'_>,
        name: &'static str,
        rust_name: String,
        help: &'static str,
    ) -> Option<Self> {
        let values = keys.require("values", r#"["one", "two"]"#)?;
        let is_keyed = values.value().is_table();
        let nodes = if is_keyed { values.entries() } else { values.items() };
        if nodes.is_empty() {
            return values.fail(Code::InvalidKey, "an enum needs a value", "list at least one");
        }
        let nodes = at_most(nodes, limits::TABLE_ROWS, "values");
        let read: Vec<_> = nodes.iter().map(|&node| variant(node, is_keyed)).collect();
        let read: Vec<_> = read.into_iter().collect::<Option<_>>()?;

        let names: Vec<_> = read.iter().map(|(variant, chosen)| (variant.name, *chosen)).collect();
        let rust_variants = rust_name::variants(&rust_name, &names);
        let variants = keep(read.into_iter().map(|(variant, _)| variant));
        check_distinct(&nodes, variants, &rust_variants);
        let of = keep_one(EnumType::new(name, variants));
        Some(Self { of, help, rust_name, rust_variants })
    }
}

fn check_distinct(nodes: &[Node<'_>], variants: &[Variant], rust_variants: &[String]) {
    let mut taken = TakenNames::in_rust(&rust_name::RESERVED_VARIANTS);
    let (mut names, mut numbers) = (HashSet::new(), HashSet::new());
    for ((&node, variant), rust_variant) in nodes.iter().zip(variants).zip(rust_variants) {
        if names.insert(variant.name) {
            let hint = r#"name its variant, as in values = { "a-b" = { rust = "Name" } }"#;
            taken.claim(node, variant.name, rust_variant, hint);
        } else {
            let message = format!("the value {} is listed twice", quoted(variant.name));
            node.fail_key(Code::Duplicate, message, "remove one");
        }
        if variant.number.is_some_and(|number| !numbers.insert(number)) {
            node.fail::<()>(Code::Duplicate, "two values have this number", "give each its own");
        }
    }
}

/// One of `values`, with the Rust name that it asks for. In a table of values, the name is the key,
/// and the value is a number, a help text or a table of `number`, `help` and `rust`.
fn variant<'f>(node: Node<'f>, is_keyed: bool) -> Option<(Variant, Option<&'f str>)> {
    let name = keep_str(if is_keyed { node.key } else { node.string()? });
    if name.is_empty() || name.contains(char::is_control) {
        let message = format!("{} cannot name a value", quoted(name));
        node.fail_key(Code::InvalidKey, message, "use visible characters");
        return None;
    }
    let (mut variant, mut chosen) = (Variant { name, number: None, help: "" }, None);
    match node.value() {
        _ if !is_keyed => {}
        value if value.is_integer() => variant.number = node.integer(),
        value if value.is_str() => variant.help = node.prose()?,
        _ => {
            let keys = node.keys(&["number", "help", "rust"]);
            (variant.number, variant.help) =
                (keys.get("number").and_then(Node::integer), keys.prose("help"));
            let is_variant =
                |name: &str| rust_name::is_identifier(name) && name.starts_with(char::is_uppercase);
            let hint = "write it like \"FastMath\"";
            chosen = keys
                .get("rust")
                .and_then(|node| node.valid_string(is_variant, "this cannot name a variant", hint));
        }
    }
    Some((variant, chosen))
}
