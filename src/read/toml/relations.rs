//! The last pass: what can only be checked once every row is known.

use std::collections::HashSet;

use super::node::Node;
use super::variable::Draft;
use crate::common::diagnostic::Code;
use crate::common::text::quoted;
use crate::common::value::Scalar;
use crate::table::data::{Alias, Kind, Operation, Position, Row, Shape};

pub(super) fn check(drafts: &[Draft<'_>], rows: &mut [Row]) {
    check_keywords(drafts, rows);
    for (index, draft) in drafts.iter().enumerate() {
        check_effects(draft, index, rows);
        if let (Some(alias), Some(node)) = (rows[index].alias, draft.keys.get("alias")) {
            let target = usize::from(alias.target);
            // A flag that does nothing with its value can be handed any, as LLVM's tables do.
            let is_plain_flag = !rows[target].stores() && drafts[target].is_untyped_flag();
            if is_plain_flag && (!alias.with.is_empty() || !draft.is_untyped_flag()) {
                rows[target].scalar = Scalar::Text;
            }
            rows[index].scalar = rows[target].scalar;
            check_alias(draft, node, alias, &rows[target]);
        }
    }
}

/// Each keyword needs an option that takes keywords, and is first spelled as the keyword starts.
fn check_keywords(drafts: &[Draft<'_>], rows: &[Row]) {
    let leads = drafts.iter().zip(rows).filter(|(_, row)| row.keywords.is_some());
    let first_name =
        |draft: &Draft<'_>| Some(draft.patterns.first()?.written.first()?.name.clone());
    let leads: HashSet<_> = leads.filter_map(|(draft, _)| first_name(draft)).collect();
    for pattern in drafts.iter().flat_map(|draft| &draft.patterns) {
        let mut wanted = pattern.written.iter().filter_map(|it| it.name.split_once(' '));
        if let Some((lead, _)) = wanted.find(|(lead, _)| !leads.contains(*lead)) {
            let message = format!("no option {} takes keywords", quoted(lead));
            let hint =
                format!("add one with spell = \"{lead} <keyword>\" and keywords = \"closed\"");
            pattern.node.fail::<()>(Code::InvalidPattern, message, hint);
        }
    }
}

fn check_effects(draft: &Draft<'_>, index: usize, rows: &mut [Row]) {
    for effect in rows[index].effects {
        let target = &rows[usize::from(effect.target)];
        let Some(node) = draft.keys.get(&effect.operation.to_string()) else { continue };
        if effect.operation == Operation::Imply && target.position == Some(Position::State) {
            let message =
                format!("'{}' applies to the inputs after it, and cannot be implied", target.id);
            node.fail::<()>(Code::InvalidKey, message, "use 'set'");
        }
        // The option's own value must parse as the type of the variable that it goes into.
        let (id, Some(wanted), None) = (target.id, target.user_type, effect.operand) else {
            continue;
        };
        let row = &mut rows[index];
        if row.variable.is_none() && row.user_type.is_none() {
            row.user_type = Some(wanted);
        } else if row.user_type.is_none_or(|own| own.path != wanted.path) {
            let message = format!("this option's value does not fit the variable '{id}'");
            node.fail::<()>(Code::InvalidValue, message, "give both the same 'rust_type'");
        }
    }
}

/// Whatever the alias hands over must be something that its `target` could have been written with.
fn check_alias(draft: &Draft<'_>, node: Node<'_>, alias: &Alias, target: &Row) {
    if target.alias.is_some() || target.keywords.is_some() {
        let message = format!("'{}' cannot be the target of an alias", target.id);
        node.fail::<()>(Code::InvalidKey, message, "name the option that it leads to");
        return;
    }
    for item in draft.keys.items("with") {
        if item.value().as_str().is_some_and(|text| !target.scalar.accepts(text.as_ref())) {
            let message = format!("this is no value of '{}'", target.id);
            item.fail::<()>(
                Code::InvalidValue,
                message,
                format!("expected {}", target.scalar.allowed()),
            );
        }
    }
    let stores_value =
        target.variable.is_some() || target.effects.iter().any(|it| it.operand.is_none());
    let can_be_negated = matches!(target.scalar, Scalar::Mask(_)) && target.variable.is_some();
    for pattern in draft.patterns.iter().filter(|_| stores_value) {
        let misfits = pattern.written.iter().any(|written| {
            let given = written.kind.value_count().map(|count| count.max(alias.with.len()));
            let fits = match (given, target.shape()) {
                (Some(0), _) => target.bare.is_some(),
                (given, Shape::One) => given == Some(1),
                (_, Shape::List | Shape::Array { .. }) => true,
            };
            let is_switch =
                target.scalar == Scalar::Bool && written.kind == Kind::Flag && given == Some(0);
            !fits || (written.negated && !is_switch && !can_be_negated)
        });
        if misfits {
            let message =
                format!("{} does not give what '{}' stores", quoted(pattern.text), target.id);
            let hint = "give it as many values as the target has, by its pattern or by 'with'";
            pattern.node.fail::<()>(Code::InvalidPattern, message, hint);
        }
    }
}
