//! The first pass over an option: its patterns and its variable, which other rows may refer to.

use super::constant::natural_default;
use super::node::{Keys, Node};
use super::pattern::Pattern;
use super::types::Types;
use crate::common::diagnostic::Code;
use crate::common::value::{Constant, Scalar};
use crate::table::data::{Kind, Repeat, Shape, Variable};

const KEYS: [&str; 46] = [
    "spell",
    "help",
    "type",
    "value",
    "values",
    "any_case",
    "range",
    "count",
    "fill",
    "optional",
    "default",
    "bare",
    "repeat",
    "trim",
    "set",
    "add",
    "imply",
    "forward",
    "conflicts",
    "requires",
    "modes",
    "groups",
    "visibility",
    "stages",
    "cache",
    "deprecated",
    "ignored",
    "warning",
    "c_name",
    "privileged",
    "literal",
    "keep_empty",
    "until",
    "keywords",
    "alias",
    "with",
    "family",
    "tags",
    "render",
    "position",
    "file",
    "rust_type",
    "unset",
    "despite_errors",
    "suggest",
    "completions",
];

/// What the first pass knows of an option.
pub(super) struct Draft<'f> {
    pub id: &'static str,
    pub keys: Keys<'f>,
    pub patterns: Vec<Pattern<'f>>,
    pub repeat: Repeat,
    pub storage: Storage,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    /// It has no `type`.
    None,
    /// Its type has a fault, which has been reported. Nothing more is said about its values.
    Faulty,
    Variable(Scalar, Variable),
}

impl<'f> Draft<'f> {
    pub fn read(node: Node<'f>, id: &'static str, types: &mut Types) -> Self {
        let keys = node.keys(&KEYS);
        let spell = keys.require("spell", "\"-name\"");
        let nodes = spell.map(Node::items).unwrap_or_default();
        // An option with a variable needs no pattern, since other options can set that variable.
        if let Some(spell) = spell.filter(|_| nodes.is_empty() && keys.get("type").is_none()) {
            spell.fail::<()>(
                Code::InvalidPattern,
                "an option needs a pattern",
                "list at least one, or give it a 'type'",
            );
        }
        let patterns: Vec<_> = nodes.into_iter().filter_map(Pattern::read).collect();
        let collects =
            keys.get("type").is_some() && patterns.iter().any(Pattern::takes_many_inputs);
        let usual = if collects { Repeat::Append } else { Repeat::Last };
        let repeat = keys.word("repeat").unwrap_or(usual);
        let mut draft = Self { id, keys, patterns, repeat, storage: Storage::None };

        if let Some(type_node) = draft.keys.get("type") {
            draft.keys.forbid(&["value"], "'type' already gives the type of the value");
            draft.storage = draft.variable(type_node, types).unwrap_or(Storage::Faulty);
        } else {
            draft.keys.forbid(
                &["default", "optional", "count", "fill", "repeat"],
                "it needs a variable; add a 'type'",
            );
        }
        draft
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.patterns.iter().flat_map(|pattern| &pattern.written).map(|written| written.kind)
    }

    /// Whether it only has flags, and says nothing of a type.
    pub fn is_untyped_flag(&self) -> bool {
        let is_typed = self.keys.get("type").or(self.keys.get("value")).is_some();
        !is_typed && self.kinds().all(|kind| kind == Kind::Flag)
    }

    /// Makes the comma list of a mask one joined value. The commas are part of how a mask is
    /// written, and the value parser splits them.
    pub fn adapt_to(&mut self, scalar: Scalar) {
        for written in self.patterns.iter_mut().flat_map(|pattern| &mut pattern.written) {
            if written.kind == Kind::CommaList && matches!(scalar, Scalar::Mask(_)) {
                written.kind = Kind::Joined;
            }
        }
    }

    fn variable(&mut self, type_node: Node<'_>, types: &mut Types) -> Option<Storage> {
        let scalar = types.scalar(type_node, &self.keys, self.id)?;
        self.adapt_to(scalar);
        let shape = self.shape(scalar, types)?;
        if (shape, scalar) != (Shape::One, Scalar::Bool) || self.keys.get("default").is_some() {
            self.keys.forbid(&["optional"], "it goes with a bool that has no default");
        }
        let default = match self.keys.get("default") {
            Some(node) => types.constant(node, scalar, shape).unwrap_or(Constant::Absent),
            None if self.keys.flag("optional") => Constant::Absent,
            None => natural_default(scalar, shape),
        };
        Some(Storage::Variable(scalar, Variable { shape, default }))
    }

    fn shape(&self, scalar: Scalar, types: &Types) -> Option<Shape> {
        let appends_items = self.repeat == Repeat::Append && !matches!(scalar, Scalar::Mask(_));
        let Some(count) = self.keys.get("count") else {
            self.keys.forbid(&["fill"], "it goes with 'count'");
            return Some(if appends_items || self.kinds().any(Kind::is_plural) {
                Shape::List
            } else {
                Shape::One
            });
        };
        let len: u8 = count.integer()?;
        if len == 0 || self.repeat == Repeat::Append {
            let hint =
                "it is a fixed length of 1 or more, and does not go with repeat = \"append\"";
            return count.fail(Code::InvalidKey, "this 'count' cannot hold", hint);
        }
        let fill = self.keys.get("fill");
        let fits =
            |given: usize| given == usize::from(len) || (given < len.into() && fill.is_some());
        for pattern in &self.patterns {
            let mut given = pattern.written.iter().filter_map(|written| written.kind.value_count());
            if let Some(given) = given.find(|&given| given != 0 && !fits(given)) {
                let message = format!("'count' is {len}, but this pattern gives {given}");
                let hint = "make them agree, or add fill = a value for those that are left out";
                pattern.node.fail::<()>(Code::InvalidPattern, message, hint);
            }
        }
        Some(Shape::Array { len, fill: fill.and_then(|node| types.single(node, scalar)) })
    }
}
