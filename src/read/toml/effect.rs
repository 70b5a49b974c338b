//! Effects on other variables: those of options, and those of the rules after parsing.

use super::node::{Keys, Node};
use super::scope::Scope;
use super::types::Types;
use super::variable::Storage;
use crate::common::diagnostic::Code;
use crate::common::keep::keep;
use crate::common::value::{Constant, Scalar};
use crate::table::data::{Effect, Operation, Position, Row, RowIndex, Rule, Shape, Variable};

/// As an operand: the option's own value.
const OWN_VALUE: &str = "{value}";

const OF_OPTIONS: [Operation; 3] = [Operation::Set, Operation::Add, Operation::Imply];
const OF_RULES: [Operation; 3] = [Operation::Set, Operation::Add, Operation::Keep];

/// A variable, as the key of an entry names it.
struct EffectTarget {
    row: RowIndex,
    scalar: Scalar,
    shape: Shape,
    default: Constant,
}

fn target(entry: Node<'_>, scope: &Scope) -> Option<EffectTarget> {
    let row = scope.options.by_key(entry)?;
    match scope.storage[row] {
        Storage::Variable(scalar, Variable { shape, default }) => {
            Some(EffectTarget { row: row as RowIndex, scalar, shape, default })
        }
        Storage::Faulty => None,
        Storage::None => {
            let message = format!("option '{}' has no variable", entry.key);
            entry.fail_key(Code::InvalidKey, message, "name an option that has a 'type'");
            None
        }
    }
}

fn is_own_value(entry: Node<'_>) -> bool {
    entry.value().as_str() == Some(OWN_VALUE)
}

/// The type of the first variable that the option's value is stored in. Faults are left for
/// [`of_option`] to report.
pub(super) fn receiver_of_value(keys: &Keys<'_>, scope: &Scope) -> Option<Scalar> {
    let entries = |operation: &Operation| keys.table.entries_under(&operation.to_string());
    let receiver = OF_OPTIONS.iter().flat_map(entries).find(|&entry| is_own_value(entry))?;
    match scope.storage[scope.options.position(receiver.key)?] {
        Storage::Variable(scalar, _) => Some(scalar),
        _ => None,
    }
}

/// The effects of an option. `own` is the type of its value, or `None` if that type has a fault.
pub(super) fn of_option(
    keys: &Keys<'_>,
    own: Option<(Scalar, Shape)>,
    scope: &Scope,
    types: &Types,
) -> Vec<Effect> {
    let effects = effects(keys, OF_OPTIONS, scope, types, |entry, target| {
        let (scalar, shape) = own?;
        let fits_shape =
            shape == target.shape || (shape, target.shape) == (Shape::One, Shape::List);
        if fits_shape && is_within(scalar, target.scalar) {
            return Some(());
        }
        let message = format!("this option's value does not fit the variable '{}'", entry.key);
        entry.fail(
            Code::InvalidValue,
            message,
            "give both the same type, range and number of values",
        )
    });
    // To unset a variable is to set it to its default.
    let unset = keys.items("unset").into_iter().filter_map(|item| {
        item.string()?;
        let EffectTarget { row, default, .. } = target(item.string_as_key()?, scope)?;
        Some(Effect { target: row, operation: Operation::Set, operand: Some(default) })
    });
    unset.chain(effects).collect()
}

pub(super) fn rule(node: Node<'_>, rows: &[Row], scope: &Scope, types: &Types) -> Rule {
    let keys = node.keys(&["help", "when", "build", "set", "add", "keep"]);
    let when = keys.entries("when").into_iter().filter_map(|entry| {
        let target = target(entry, scope)?;
        Some((target.row, types.constant(entry, target.scalar, target.shape)?))
    });
    let effects = effects(&keys, OF_RULES, scope, types, |entry, _| {
        entry.fail(Code::InvalidValue, "a rule has no value of its own", "write the value itself")
    });
    if OF_RULES.iter().all(|operation| keys.get(&operation.to_string()).is_none()) {
        keys.require("set", "{ variable = value }, or 'add' or 'keep'");
    }
    let mut targets = effects.iter().map(|effect| &rows[usize::from(effect.target)]);
    if let Some(state) = targets.find(|row| row.position == Some(Position::State)) {
        let message =
            format!("a rule runs after the last input, too late to change '{}'", state.id);
        node.fail_key(Code::InvalidKey, message, "use an option's 'set'");
    }
    Rule {
        help: keys.prose("help"),
        when: keep(when),
        build: keys.word("build"),
        effects: keep(effects),
    }
}

fn effects(
    keys: &Keys<'_>,
    operations: [Operation; 3],
    scope: &Scope,
    types: &Types,
    check_own_value: impl Fn(Node<'_>, &EffectTarget) -> Option<()>,
) -> Vec<Effect> {
    let effect = |operation, entry: Node<'_>| {
        let target = target(entry, scope)?;
        let is_mask = matches!((target.scalar, target.shape), (Scalar::Mask(_), Shape::One));
        let wanted = match operation {
            Operation::Add if !is_mask && target.shape != Shape::List => Some("a mask or a list"),
            Operation::Keep if !is_mask => Some("a mask"),
            _ => None,
        };
        if let Some(wanted) = wanted {
            let message = format!("'{operation}' needs {wanted}, which '{}' is not", entry.key);
            return entry.fail(Code::InvalidKey, message, "use 'set'");
        }
        let operand = match is_own_value(entry) {
            true => check_own_value(entry, &target).map(|()| None)?,
            false => Some(types.constant(entry, target.scalar, target.shape)?),
        };
        Some(Effect { target: target.row, operation, operand })
    };
    let entries = |operation: Operation| {
        keys.entries(&operation.to_string()).into_iter().map(move |entry| (operation, entry))
    };
    operations
        .into_iter()
        .flat_map(entries)
        .filter_map(|(operation, entry)| effect(operation, entry))
        .collect()
}

/// Whether every value of the type `inner` is one of `outer`.
fn is_within(inner: Scalar, outer: Scalar) -> bool {
    match (inner, outer) {
        (Scalar::Integer(inner), Scalar::Integer(outer)) => {
            inner.signed == outer.signed && outer.min <= inner.min && inner.max <= outer.max
        }
        (Scalar::Enum { of: inner, .. }, Scalar::Enum { of: outer, .. }) => {
            std::ptr::eq(inner, outer)
        }
        (Scalar::Macro, Scalar::Text) => true,
        _ => inner == outer,
    }
}
