//! Rows for environment variables.

use super::constant::natural_default;
use super::names::{Names, RENAME, TakenNames};
use super::node::{Keys, Node, at_most};
use super::scope::Scope;
use super::types::Types;
use crate::common::diagnostic::Code;
use crate::common::keep::keep_str;
use crate::common::limits;
use crate::common::text::quoted;
use crate::common::value::{Matching, Scalar};
use crate::read::toml::rust_name;
use crate::table::data::{DeclaredQuoting, ExtraOptions, Set, SettingRow, Shape};

pub(super) fn read(
    top: &Keys<'_>,
    prefixes: &[&str],
    quoting: DeclaredQuoting,
    scope: &Scope,
    types: &mut Types,
) -> Vec<SettingRow> {
    const KEYS: [&str; 10] = [
        "help", "type", "values", "range", "default", "mask_bit", "options", "modes", "quoting",
        "stages",
    ];
    let nodes = at_most(top.entries("setting"), limits::TABLE_ROWS, "settings");
    let declared: Vec<_> = nodes.into_iter().map(|node| node.keys(&KEYS)).collect();

    let mut constants = TakenNames::in_rust(&[]);
    let mut rows = Vec::new();
    for keys in &declared {
        let name = keep_str(keys.table.key);
        if !rust_name::is_identifier(name.trim_start_matches('_')) {
            let hint = "use ASCII letters, digits and '_', and start with a letter";
            keys.table.fail_key(
                Code::InvalidKey,
                format!("{} cannot name an environment variable", quoted(name)),
                hint,
            );
        }
        constants.claim(keys.table, name, &rust_name::constant(name), RENAME);
        let short_name = prefixes
            .iter()
            .filter_map(|prefix| name.strip_prefix(prefix))
            .find(|rest| rust_name::is_identifier(rest));
        rows.push(row(keys, name, short_name.unwrap_or(name), quoting, scope, types));
    }

    let names = Names::new("setting", rows.iter().map(|row| row.name).collect());
    for (index, keys) in declared.iter().enumerate() {
        rows[index].mask_bit =
            keys.get("mask_bit").and_then(|node| mask_bit(node, &rows[index], &rows, &names));
    }
    rows
}

/// Reads the setting `name`. An enum that it declares in place is called `short_name`.
fn row(
    keys: &Keys<'_>,
    name: &'static str,
    short_name: &'static str,
    quoting: DeclaredQuoting,
    scope: &Scope,
    types: &mut Types,
) -> SettingRow {
    let help = keys.require("help", "\"What it does.\"").and_then(Node::prose).unwrap_or_default();
    let options = keys.get("options").and_then(|place| {
        Some(ExtraOptions {
            place: place.word()?,
            modes: keys.get("modes").map_or(scope.modes.all(), |node| scope.modes.labels.set(node)),
            quoting: DeclaredQuoting(keys.word("quoting").or(quoting.0)),
        })
    });
    let scalar = if keys.get("options").is_some() {
        keys.forbid(
            &["type", "values", "range", "default", "stages"],
            "a variable that holds options is plain text",
        );
        None
    } else {
        keys.forbid(&["modes", "quoting"], "it goes with 'options'");
        keys.require("type", "\"bool\"").and_then(|node| types.scalar(node, keys, short_name))
    };
    let scalar = scalar.map(|scalar| match scalar {
        Scalar::Enum { of, .. } => Scalar::Enum { of, matching: Matching::Loose },
        other => other,
    });
    let default = keys.get("default").and_then(|node| types.single(node, scalar?));
    let scalar = scalar.unwrap_or(Scalar::Text);
    SettingRow {
        name,
        help,
        scalar,
        default: default.unwrap_or(natural_default(scalar, Shape::One)),
        mask_bit: None,
        options,
        read_by: keys.get("stages").map_or(Set::NONE, |node| scope.stages.set(node)),
    }
}

fn mask_bit(
    node: Node<'_>,
    own: &SettingRow,
    rows: &[SettingRow],
    names: &Names,
) -> Option<(u16, u64)> {
    let invalid = |message: &str| {
        node.fail(Code::InvalidKey, message, "write \"MASK_VARIABLE.bit\" on a bool setting")
    };
    let Some((mask_name, bit_name)) = node.string()?.split_once('.') else {
        return invalid("this does not name a bit");
    };
    let index = names.find(node, mask_name)?;
    match (own.scalar, rows[index].scalar) {
        (Scalar::Bool, Scalar::Mask(mask)) => {
            let bits = Names::new("bit", mask.bits.iter().map(|&(name, _)| name).collect());
            Some((index as u16, mask.bits[bits.find(node, bit_name)?].1))
        }
        (Scalar::Bool, _) => invalid("that setting is not a mask"),
        _ => invalid("only a bool can stand for a bit"),
    }
}
