//! The second pass over an option: its whole row.

use std::collections::HashSet;

use super::heading::Traits;
use super::names::{TakenNames, c_name};
use super::node::Node;
use super::pattern::{Pattern, Written};
use super::scope::Scope;
use super::spellings::Spellings;
use super::types::Types;
use super::variable::{Draft, Storage};
use super::{effect, forward, handling, labels, pattern};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_one, keep_str};
use crate::common::text::quoted;
use crate::common::value::{Constant, Scalar};
use crate::table::data::{About, Alias, Kind, Repeat, Row, RowIndex, Set, Shape, Variable};
use crate::table::{Form, Groups, Info, InfoType, Separators, Status, ValueNeed, Visibility};

/// In `bare`: the variable goes back to its default.
const DEFAULT: &str = "{default}";

/// The keys that an alias cannot have, because its target decides them.
const OF_THE_TARGET: [&str; 21] = [
    "type",
    "value",
    "bare",
    "trim",
    "keep_empty",
    "until",
    "keywords",
    "set",
    "add",
    "imply",
    "unset",
    "forward",
    "conflicts",
    "requires",
    "position",
    "render",
    "stages",
    "cache",
    "file",
    "despite_errors",
    "ignored",
];

pub(super) fn read(
    draft: &mut Draft<'_>,
    index: RowIndex,
    traits: Traits,
    scope: &Scope,
    types: &mut Types,
    spellings: &mut Spellings,
    c_names: &mut TakenNames,
) -> Row {
    let alias = alias(draft, index, scope);
    let (scalar, variable) =
        match (draft.storage, alias.map(|it| scope.storage[usize::from(it.target)])) {
            (Storage::Variable(scalar, variable), _) => (Some(scalar), Some(variable)),
            (Storage::Faulty, _) => (None, None),
            (Storage::None, Some(Storage::Variable(scalar, _))) => (Some(scalar), None),
            (Storage::None, _) => (value_type(draft, scope, types), None),
        };
    scalar.inspect(|&scalar| draft.adapt_to(scalar));
    let (draft, keys) = (&*draft, &draft.keys);

    let own = scalar.map(|scalar| {
        let plain_shape = if draft.kinds().any(Kind::is_plural) { Shape::List } else { Shape::One };
        (scalar, variable.map_or(plain_shape, |variable| variable.shape))
    });
    let effects = keep(effect::of_option(keys, own, scope, types));
    let forwards = keys.get("forward").map(|node| forward::read(node, scalar, scope, types));
    let forwards = keep(forwards.unwrap_or_default());
    let is_shorthand = variable.is_none() && !effects.is_empty();
    let acts_through_others = alias.is_some() || is_shorthand;
    let is_ignored = matches!(traits.status, Status::Ignored(_));
    if is_ignored {
        let active = ["type", "set", "add", "imply", "unset", "forward", "stages", "position"];
        keys.forbid(&active, "an ignored option does nothing");
    }
    // A stage sees an alias or a shorthand in the variables that it sets, and need not read it.
    let is_unread =
        is_ignored || (acts_through_others && forwards.is_empty() && keys.get("stages").is_none());

    let others =
        |key| keep(keys.items(key).into_iter().filter_map(|node| other_option(node, index, scope)));
    let (conflicts, requires) = (others("conflicts"), others("requires"));
    if let Some(node) = keys.get("requires").filter(|_| overlap(conflicts, requires)) {
        let message = "this option requires one that it conflicts with";
        node.fail::<()>(Code::InvalidKey, message, "remove it from one of the two lists");
    }
    let passes_value_on = effects.iter().any(|effect| effect.operand.is_none());
    if variable.is_some() || passes_value_on {
        check_negation(draft, own, passes_value_on);
    }
    let bare = own.and_then(|(scalar, shape)| bare(draft, scalar, shape, variable, types));
    let (scalar, shape) = own.unwrap_or((Scalar::Text, Shape::One));
    let groups =
        keys.get("groups").map_or_else(|| scope.modes.groups(traits.modes), labels::groups);
    let shown = draft.patterns.iter().filter(|pattern| !pattern.is_only_rendered());
    let implied = spellings.implied(&draft.patterns, traits.modes);
    let patterns = || draft.patterns.iter().chain(&implied);
    let (cached_for, cached_when) = cache(keys.get("cache"), scope);
    let about = About {
        c_name: c_name(keys, draft.id, c_names),
        help: help(draft, traits, alias.is_some()),
        patterns: keep(shown.map(|pattern| pattern.text)),
        implied: implied.iter().map(|pattern| pattern.written.len()).sum::<usize>() as u16,
        completions: handling::completions(draft, scalar),
    };
    Row {
        id: draft.id,
        about: keep_one(about),
        spellings: spellings.add(index, traits.modes, patterns(), scope),
        info: info(
            draft,
            &implied,
            info_type(scalar, shape),
            groups,
            traits.visibility,
            acts_through_others,
        ),
        status: traits.status,
        scalar,
        user_type: own.and_then(|_| handling::user_type(draft, scalar)),
        variable,
        bare,
        repeat: draft.repeat,
        trim: keys.flag("trim"),
        literal: traits.literal,
        keep_empty: handling::keeps_empty_items(draft),
        ends_with_line: handling::ends_with_line(draft),
        keywords: handling::keywords(draft),
        alias,
        modes: traits.modes,
        effects,
        forwards,
        conflicts,
        requires,
        position: handling::position(draft).filter(|_| !is_ignored),
        family: traits.family,
        tags: traits.tags,
        render: keys.word("render"),
        read_by: if is_unread { Set::NONE } else { traits.stages },
        cached_for,
        cached_when,
        names_file: handling::names_file(draft, scalar),
        despite_errors: keys.flag("despite_errors"),
        suggests: handling::suggests(draft),
        ..Row::PLAIN
    }
}

fn help(draft: &Draft<'_>, traits: Traits, is_alias: bool) -> &'static str {
    let (keys, help) = (&draft.keys, draft.keys.prose("help"));
    let is_listed = traits.visibility == Visibility::Public
        && matches!(traits.status, Status::Current | Status::Discouraged(_));
    let is_well_typed =
        keys.get("help").map_or(keys.table.value().is_table(), |help| help.value().is_str());
    if is_listed && help.is_empty() && is_well_typed && !is_alias {
        let message = format!("the public option '{}' has no help", draft.id);
        keys.table.fail_key(Code::MissingKey, message, "add help = \"What it does.\"");
    }
    help
}

fn alias(draft: &Draft<'_>, own: RowIndex, scope: &Scope) -> Option<&'static Alias> {
    let keys = &draft.keys;
    let Some(node) = keys.get("alias") else {
        keys.forbid(&["with"], "it goes with 'alias'");
        return None;
    };
    keys.forbid(&OF_THE_TARGET, "an alias does what its target does");
    let mut written = draft.patterns.iter().flat_map(|pattern| &pattern.written);
    if written.any(|it| it.kind != Kind::Flag || it.is_keyword()) {
        keys.forbid(&["with"], "it goes with an alias whose patterns are all plain flags");
    }
    let with = keep(keys.items("with").into_iter().filter_map(Node::string).map(keep_str));
    Some(keep_one(Alias { target: other_option(node, own, scope)?, with }))
}

/// The stages in whose keys an option counts, and the options of which one must be on for that.
fn cache(node: Option<Node<'_>>, scope: &Scope) -> (Set, &'static [RowIndex]) {
    let Some(table) = node.filter(|node| node.value().is_table()) else {
        let counts = node.and_then(Node::boolean).unwrap_or(true);
        return (if counts { Set::ALL } else { Set::NONE }, &[]);
    };
    let keys = table.keys(&["stages", "when"]);
    let when = keys.items("when").into_iter().filter_map(|item| scope.options.by_value(item));
    let stages = keys.get("stages").map_or(Set::ALL, |node| scope.stages.set(node));
    (stages, keep(when.map(|row| row as RowIndex)))
}

/// The type of the value of an option that has no variable.
fn value_type(draft: &Draft<'_>, scope: &Scope, types: &mut Types) -> Option<Scalar> {
    if let Some(node) = draft.keys.get("value") {
        return types.scalar(node, &draft.keys, draft.id);
    }
    draft.keys.forbid(&["values", "any_case", "range"], "it needs a 'type' or a 'value'");
    let is_flag = draft.kinds().all(|kind| kind == Kind::Flag);
    let plain = if is_flag { Scalar::Bool } else { Scalar::Text };
    Some(effect::receiver_of_value(&draft.keys, scope).unwrap_or(plain))
}

fn other_option(node: Node<'_>, own: RowIndex, scope: &Scope) -> Option<RowIndex> {
    match scope.options.by_value(node)? as RowIndex {
        other if other == own => node.fail(
            Code::InvalidKey,
            format!("an option cannot be in its own '{}'", node.key),
            "name another",
        ),
        other => Some(other),
    }
}

fn overlap(some: &[RowIndex], others: &[RowIndex]) -> bool {
    let some: HashSet<_> = some.iter().collect();
    others.iter().any(|other| some.contains(other))
}

/// Refuses `[no-]` where a stored value would not show it. `no-` turns a `bool` flag off, and clears
/// bits of the option's own mask; any other value would be stored as if `no-` were not there.
fn check_negation(draft: &Draft<'_>, own: Option<(Scalar, Shape)>, passes_value_on: bool) {
    let is_lost = |written: &Written| match own {
        _ if !written.negated => false,
        Some((Scalar::Bool, Shape::One)) => written.kind != Kind::Flag,
        Some((Scalar::Mask(_), Shape::One)) => passes_value_on,
        _ => true,
    };
    for pattern in draft.patterns.iter().filter(|pattern| pattern.written.iter().any(is_lost)) {
        let hint =
            "[no-] goes with a flag of type = \"bool\", a mask, or a value that is not stored";
        pattern.node.fail::<()>(Code::InvalidPattern, "this variable cannot be negated", hint);
    }
}

/// What the option stores when it is written without a value.
fn bare(
    draft: &Draft<'_>,
    scalar: Scalar,
    shape: Shape,
    variable: Option<Variable>,
    types: &Types,
) -> Option<Constant> {
    let is_switch = (scalar, shape) == (Scalar::Bool, Shape::One);
    let Some(flag) = draft
        .patterns
        .iter()
        .find(|pattern| pattern.written.iter().any(|written| written.kind == Kind::Flag))
    else {
        if !draft.patterns.is_empty() {
            draft.keys.forbid(
                &["bare"],
                "every pattern of this option has a value; make one optional, as in -a[=<n>]",
            );
        }
        return None;
    };
    match (draft.keys.get("bare"), variable) {
        (Some(node), _) if node.value().as_str() == Some(DEFAULT) => {
            // A list that appends starts as its default, which must not be added a second time.
            let appends = shape == Shape::List && draft.repeat == Repeat::Append;
            let default = |it: Variable| if appends { Constant::List(&[]) } else { it.default };
            variable.map(default).or_else(|| {
                let message = "an option without a 'type' has no default";
                node.fail(Code::InvalidValue, message, "write the value itself")
            })
        }
        (Some(node), _) => types.constant(node, scalar, shape),
        (None, _) if is_switch => Some(Constant::Bool(true)),
        (None, None) => None,
        (None, Some(_)) => {
            let message = format!(
                "{} has nothing to store when it is written without a value",
                quoted(flag.text)
            );
            flag.node.fail(
                Code::MissingKey,
                message,
                format!("add bare = a value, or bare = \"{DEFAULT}\""),
            )
        }
    }
}

fn info_type(scalar: Scalar, shape: Shape) -> InfoType {
    match scalar {
        _ if shape != Shape::One => InfoType::String,
        Scalar::Bool => InfoType::Bool,
        Scalar::Integer(integer) => match (integer.signed, integer.wide) {
            (true, false) => InfoType::I32,
            (false, false) => InfoType::U32,
            (true, true) => InfoType::I64,
            (false, true) => InfoType::U64,
        },
        Scalar::Mask(mask) if mask.wide => InfoType::U64,
        Scalar::Mask(_) => InfoType::U32,
        Scalar::Char { .. } => InfoType::Char,
        Scalar::Enum { .. } if scalar.names().all(|name| name.len() == 1) => InfoType::Char,
        Scalar::Enum { .. } | Scalar::Text | Scalar::Macro | Scalar::Path => InfoType::String,
    }
}

fn info(
    draft: &Draft<'_>,
    implied: &[Pattern<'_>],
    value_type: InfoType,
    groups: Groups,
    visibility: Visibility,
    is_alias: bool,
) -> Info {
    let is_flag = |kind| kind == Kind::Flag;
    let need = match (draft.kinds().all(is_flag), draft.kinds().any(is_flag)) {
        (true, _) => ValueNeed::Disallowed,
        (false, true) => ValueNeed::Optional,
        (false, false) => ValueNeed::Required,
    };
    let mut separators = Separators::empty();
    for written in draft.patterns.iter().chain(implied).flat_map(|pattern| &pattern.written) {
        if written.kind.is_joined() {
            separators |=
                if written.name.ends_with('=') { Separators::EQUALS } else { Separators::NONE };
        }
        if written.kind.takes_words() || written.is_keyword() {
            separators |= Separators::SPACE;
        }
    }
    let form = draft.patterns.first().map_or(Form::Plain, |pattern| pattern::form(pattern.text));
    Info::pack(value_type, need, form, groups, separators, visibility, is_alias)
}
