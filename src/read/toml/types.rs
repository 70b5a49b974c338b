//! Types: the built-in ones, and a table's own enums and masks.

use strum::{EnumString, VariantNames};

use super::enums::Enum;
use super::masks::{Flag, Mask};
use super::names::{RENAME, TakenNames, id};
use super::node::{Keys, Node, at_most, unknown};
use crate::common::diagnostic::Code;
use crate::common::keep::keep_one;
use crate::common::limits;
use crate::common::value::{EnumType, Integer, Matching, Scalar};
use crate::read::toml::rust_name;
use crate::table::InfoType;

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum BuiltIn {
    Bool,
    I32,
    U32,
    I64,
    U64,
    Char,
    String,
    Macro,
    Path,
    Enum,
}

pub(super) struct Types {
    pub enums: Vec<Enum>,
    pub masks: Vec<Mask>,
    /// What `type` can refer to. One with a fault, which has been reported, is `None`.
    named: Vec<(&'static str, Option<Scalar>)>,
    rust_names: TakenNames,
}

impl Types {
    pub fn read(top: &Keys<'_>) -> Self {
        let rust_names = TakenNames::in_rust(&rust_name::RESERVED_TYPES);
        let mut types =
            Self { enums: Vec::new(), masks: Vec::new(), named: Vec::new(), rust_names };
        for node in at_most(top.entries("enum"), limits::TABLE_TYPES, "enums") {
            let (name, keys) = (type_id(node), node.keys(&["help", "values"]));
            let of = types.declare_enum(&keys, name, keys.prose("help"), RENAME);
            types.named.push((name, of.map(|of| Scalar::Enum { of, matching: Matching::Exact })));
        }
        for node in at_most(top.entries("mask"), limits::TABLE_TYPES, "masks") {
            let name = type_id(node);
            let mask = Mask::read(node, name, types.type_name(node, name, RENAME));
            types.named.push((name, Some(Scalar::Mask(mask.of))));
            types.masks.push(mask);
        }
        types
    }

    /// The type that `node` names, with the `values`, `range` and `any_case` that stand beside it.
    /// An enum that is declared in place is called `name`.
    pub fn scalar(
        &mut self,
        node: Node<'_>,
        keys: &Keys<'_>,
        name: &'static str,
    ) -> Option<Scalar> {
        let word = node.string()?;
        let matching = if keys.flag("any_case") { Matching::AnyCase } else { Matching::Exact };
        let scalar = match word.parse() {
            Ok(BuiltIn::Bool) => Scalar::Bool,
            Ok(BuiltIn::I32) => integer(keys, InfoType::I32)?,
            Ok(BuiltIn::U32) => integer(keys, InfoType::U32)?,
            Ok(BuiltIn::I64) => integer(keys, InfoType::I64)?,
            Ok(BuiltIn::U64) => integer(keys, InfoType::U64)?,
            Ok(BuiltIn::Char) => range(keys, InfoType::Char)
                .map(|(min, max)| Scalar::Char { min: min as u8, max: max as u8 })?,
            Ok(BuiltIn::String) => Scalar::Text,
            Ok(BuiltIn::Macro) => Scalar::Macro,
            Ok(BuiltIn::Path) => Scalar::Path,
            Ok(BuiltIn::Enum) => {
                let hint = "declare the values under [enum.other_name], and give that as the type";
                Scalar::Enum { of: self.declare_enum(keys, name, "", hint)?, matching }
            }
            Err(_) => self.named(node, word, matching)?,
        };
        if word.parse() != Ok(BuiltIn::Enum) {
            keys.forbid(&["values"], "it goes with type = \"enum\"");
        }
        if !matches!(scalar, Scalar::Enum { .. }) {
            keys.forbid(&["any_case"], "it goes with an enum");
        }
        if !matches!(scalar, Scalar::Integer(_) | Scalar::Char { .. }) {
            keys.forbid(&["range"], "it goes with an integer or a char");
        }
        Some(scalar)
    }

    fn named(&self, node: Node<'_>, name: &str, matching: Matching) -> Option<Scalar> {
        let Some(&(_, scalar)) = self.named.iter().find(|(declared, _)| *declared == name) else {
            return node.report(|| {
                let declared = self.named.iter().map(|&(name, _)| name);
                let known: Vec<_> = BuiltIn::VARIANTS.iter().copied().chain(declared).collect();
                unknown(Code::UnknownName, "type", name, &known)
            });
        };
        match scalar? {
            Scalar::Enum { of, .. } => Some(Scalar::Enum { of, matching }),
            other => Some(other),
        }
    }

    /// The bits and the sets of `scalar`, if it is a mask.
    pub fn flags(&self, scalar: Scalar) -> Option<&[Flag]> {
        let Scalar::Mask(of) = scalar else { return None };
        Some(&self.masks.iter().find(|mask| std::ptr::eq(mask.of, of))?.flags)
    }

    /// Reads the enum `name`, whose `values` are among the `keys`.
    fn declare_enum(
        &mut self,
        keys: &Keys<'_>,
        name: &'static str,
        help: &'static str,
        hint: &str,
    ) -> Option<&'static EnumType> {
        let declared = Enum::read(keys, name, self.type_name(keys.table, name, hint), help)?;
        let of = declared.of;
        self.enums.push(declared);
        Some(of)
    }

    /// Keeps enums and masks from being named like a type that only some tables get, such as `State`.
    /// `node` is the key that gives this table that type, if it has one.
    pub fn reserve(&mut self, type_name: &str, node: Option<Node<'_>>) {
        if let Some(node) = node {
            self.rust_names.claim(node, node.key, type_name, "rename the enum or mask");
        }
    }

    fn type_name(&mut self, node: Node<'_>, name: &str, hint: &str) -> String {
        let type_name = rust_name::camel(name);
        self.rust_names.claim(node, node.key, &type_name, hint);
        type_name
    }
}

fn type_id(node: Node<'_>) -> &'static str {
    if node.key.parse::<BuiltIn>().is_ok() {
        node.fail_key(Code::Duplicate, format!("'{}' is a built-in type", node.key), RENAME);
    }
    id(node)
}

fn integer(keys: &Keys<'_>, of: InfoType) -> Option<Scalar> {
    let (min, max) = range(keys, of)?;
    let signed = matches!(of, InfoType::I32 | InfoType::I64);
    let integer = Integer { signed, wide: matches!(of, InfoType::I64 | InfoType::U64), min, max };
    Some(Scalar::Integer(keep_one(integer)))
}

fn range(keys: &Keys<'_>, of: InfoType) -> Option<(i128, i128)> {
    let (lowest, highest) = of.numbers()?.into_inner();
    let Some(node) = keys.get("range") else { return Some((lowest, highest)) };
    let hint = format!("write [min, max], with {lowest} <= min <= max <= {highest}");
    match node.items()[..] {
        [min, max] => Some((min.integer()?, max.integer()?))
            .filter(|&(min, max)| lowest <= min && min <= max && max <= highest),
        _ => None,
    }
    .or_else(|| node.fail(Code::InvalidKey, "this is not a range of the type", hint))
}
