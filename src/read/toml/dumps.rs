//! The keys under `[dumps]`.
//!
//! A table may remove or retype an option that its base's `[dumps]` names. The inherited key then
//! goes, as a rule of the base does, and is no fault.

use super::masks::{Flag, union};
use super::node::{Keys, Node};
use super::scope::Scope;
use super::types::Types;
use super::variable::Storage;
use crate::common::diagnostic::Code;
use crate::common::keep::keep_str;
use crate::common::value::Scalar;
use crate::table::data::{DumpRow, RowIndex, Shape};

pub(super) fn read(
    top: &Keys<'_>,
    table_name: &str,
    scope: &Scope,
    types: &Types,
) -> Option<DumpRow> {
    let keys = top.get("dumps")?.keys(&["mask", "prefix", "default_prefix", "encrypted"]);
    let mask = keys.require("mask", "\"ID\", the option whose mask selects the dumps");
    let is_mask = |scalar| matches!(scalar, Scalar::Mask(_));
    let is_text = |scalar| matches!(scalar, Scalar::Path | Scalar::Text);
    let mask = mask.and_then(|node| variable(node, scope, "a mask", is_mask));
    let prefix =
        keys.get("prefix").and_then(|it| variable(it, scope, "a path or a string", is_text));
    let default_prefix = keys.get("default_prefix").and_then(Node::string);
    let (mask, scalar) = mask?;
    let flags = types.flags(scalar)?;
    Some(DumpRow {
        mask,
        prefix: prefix.map(|(row, _)| row),
        default_prefix: keep_str(default_prefix.map_or(format!("_{table_name}"), str::to_owned)),
        encrypted: keys.get("encrypted").and_then(|it| encrypted(it, flags)).unwrap_or(0),
    })
}

/// The row and the type of the option that `node` names, if it holds one value whose type `fits`.
fn variable(
    node: Node<'_>,
    scope: &Scope,
    wanted: &str,
    fits: fn(Scalar) -> bool,
) -> Option<(RowIndex, Scalar)> {
    let row = match node.is_inherited() {
        true => scope.options.position(node.string()?)?,
        false => scope.options.by_value(node)?,
    };
    match scope.storage[row] {
        Storage::Variable(scalar, variable) if variable.shape == Shape::One && fits(scalar) => {
            Some((row as RowIndex, scalar))
        }
        Storage::Faulty => None,
        _ if node.is_inherited() => None,
        _ => node.fail(
            Code::InvalidKey,
            format!("this option does not hold {wanted}"),
            format!("name an option whose 'type' is {wanted}"),
        ),
    }
}

fn encrypted(node: Node<'_>, flags: &[Flag]) -> Option<u64> {
    if !node.is_inherited() {
        return union(node, flags);
    }
    let names: Vec<_> = node.items().into_iter().filter_map(Node::string).collect();
    let named = flags.iter().filter(|flag| names.contains(&flag.name));
    Some(named.fold(0, |all, flag| all | flag.bits))
}
