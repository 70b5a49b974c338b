//! The keys under `[dumps]`.
//!
//! A table may remove or retype an option that its base's `[dumps]` names. The inherited key then
//! goes, as a rule of the base does, and is no fault.

use super::masks::union;
use super::node::{Keys, Node, leak_str};
use super::scope::Scope;
use super::types::Types;
use super::variable::Storage;
use crate::common::diagnostic::Code;
use crate::common::value::{MaskType, Scalar};
use crate::table::data::{DumpRow, RowIndex, Shape};

pub(super) fn read(
    top: &Keys<'_>,
    table_name: &str,
    scope: &Scope,
    types: &Types,
) -> Option<DumpRow> {
    let keys = top.get("dumps")?.keys(&["mask", "prefix", "default_prefix", "encrypted"]);
    let mask = keys.require("mask", "\"ID\", the option whose mask selects the dumps");
    let mask = mask.and_then(|node| {
        variable(node, scope, "a mask", |scalar| match scalar {
            Scalar::Mask(of) => Some(of),
            _ => None,
        })
    });
    let prefix = keys.get("prefix").and_then(|node| {
        let is_text = |scalar| matches!(scalar, Scalar::Path | Scalar::Text).then_some(());
        variable(node, scope, "a path or a string", is_text)
    });
    let default_prefix = keys.get("default_prefix").and_then(Node::string);
    let (mask, bits) = mask?;
    Some(DumpRow {
        mask,
        prefix: prefix.map(|(row, ())| row),
        default_prefix: leak_str(default_prefix.map_or(format!("_{table_name}"), str::to_owned)),
        encrypted: keys.get("encrypted").and_then(|it| encrypted(it, bits, types)).unwrap_or(0),
    })
}

/// The row of the option that `node` names, and what `fits` makes of its type.
fn variable<T>(
    node: Node<'_>,
    scope: &Scope,
    wanted: &str,
    fits: impl Fn(Scalar) -> Option<T>,
) -> Option<(RowIndex, T)> {
    let row = match node.is_inherited() {
        true => scope.options.position(node.string()?)?,
        false => scope.options.by_value(node)?,
    };
    let fitting = match scope.storage[row] {
        Storage::Faulty => return None,
        Storage::Variable(scalar, variable) if variable.shape == Shape::One => fits(scalar),
        _ => None,
    };
    match fitting {
        Some(fitting) => Some((row as RowIndex, fitting)),
        None if node.is_inherited() => None,
        None => node.fail(
            Code::InvalidKey,
            format!("this option does not hold {wanted}"),
            format!("name an option whose 'type' is {wanted}"),
        ),
    }
}

fn encrypted(node: Node<'_>, of: &'static MaskType, types: &Types) -> Option<u64> {
    let flags = &types.masks.iter().find(|mask| std::ptr::eq(mask.of, of))?.flags;
    if !node.is_inherited() {
        return union(node, flags);
    }
    let names: Vec<_> = node.items().into_iter().filter_map(Node::string).collect();
    let named = flags.iter().filter(|flag| names.contains(&flag.name));
    Some(named.fold(0, |all, flag| all | flag.bits))
}
