//! Types: the built-in ones, and a table's own enums and masks.

use std::collections::HashSet;

use strum::{EnumString, VariantNames};

use super::node::{Keys, Node, RustNames, at_most, leak, leak_str, unknown};
use crate::codegen::rust_name;
use crate::diagnostic::Code;
use crate::limits;
use crate::text::quoted;
use crate::value::{EnumType, Integer, MaskType, Matching, Scalar, Variant};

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

#[derive(Debug)]
pub(in crate::codegen) struct Enum {
    pub of: &'static EnumType,
    pub help: &'static str,
    pub rust_name: String,
    pub rust_variants: Vec<String>,
}

#[derive(Debug)]
pub(in crate::codegen) struct Mask {
    pub of: &'static MaskType,
    pub help: &'static str,
    pub rust_name: String,
    /// A type to use in place of a generated one.
    pub rust_type: Option<String>,
    /// The bits, and then the sets of them.
    pub flags: Vec<Flag>,
}

#[derive(Debug)]
pub(in crate::codegen) struct Flag {
    pub name: &'static str,
    pub help: &'static str,
    pub rust_name: String,
    pub bits: u64,
}

pub(super) struct Types {
    pub enums: Vec<Enum>,
    pub masks: Vec<Mask>,
    /// How many of the enums have a name of their own, for `type` to refer to.
    named_enums: usize,
    rust_names: RustNames,
}

impl Types {
    pub fn read(top: &Keys<'_>) -> Self {
        let rust_names = RustNames::reserving(&[&rust_name::FIXED_TYPES[..], &["Self"]].concat());
        let mut types = Self { enums: Vec::new(), masks: Vec::new(), named_enums: 0, rust_names };
        for node in at_most(top.entries("enum"), limits::TABLE_TYPES, "enums") {
            let keys = node.keys(&["help", "values"]);
            types.declare_enum(&keys, type_id(node), keys.prose("help"));
        }
        types.named_enums = types.enums.len();
        for node in at_most(top.entries("mask"), limits::TABLE_TYPES, "masks") {
            types.declare_mask(node);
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
            Ok(BuiltIn::I32) => integer(keys, i32::MIN.into(), i32::MAX.into())?,
            Ok(BuiltIn::U32) => integer(keys, 0, u32::MAX.into())?,
            Ok(BuiltIn::I64) => integer(keys, i64::MIN.into(), i64::MAX.into())?,
            Ok(BuiltIn::U64) => integer(keys, 0, u64::MAX.into())?,
            Ok(BuiltIn::Char) => range(keys, 0, 255)
                .map(|(min, max)| Scalar::Char { min: min as u8, max: max as u8 })?,
            Ok(BuiltIn::String) => Scalar::Text,
            Ok(BuiltIn::Macro) => Scalar::Macro,
            Ok(BuiltIn::Path) => Scalar::Path,
            Ok(BuiltIn::Enum) => Scalar::Enum { of: self.declare_enum(keys, name, "")?, matching },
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
        let enums = || self.enums[..self.named_enums].iter().map(|declared| declared.of);
        let masks = || self.masks.iter().map(|declared| declared.of);
        let as_enum = enums().find(|of| of.name == name).map(|of| Scalar::Enum { of, matching });
        as_enum.or_else(|| masks().find(|of| of.name == name).map(Scalar::Mask)).or_else(|| {
            node.report(|| {
                let declared = enums().map(|of| of.name).chain(masks().map(|of| of.name));
                let known: Vec<_> = BuiltIn::VARIANTS.iter().copied().chain(declared).collect();
                unknown(Code::UnknownName, "type", name, &known)
            })
        })
    }

    fn declare_enum(
        &mut self,
        keys: &Keys<'_>,
        name: &'static str,
        help: &'static str,
    ) -> Option<&'static EnumType> {
        let type_name = self.rust_names.claim(keys.table, keys.table.key, rust_name::camel(name));
        let values = keys.require("values", r#"["one", "two"]"#)?;
        let nodes = if values.value().is_table() { values.entries() } else { values.items() };
        let read = |node| Some((node, variant(node, values.value().is_table())?));
        let variants: Vec<_> =
            at_most(nodes, limits::TABLE_ROWS, "values").into_iter().filter_map(read).collect();
        if variants.is_empty() {
            return values.fail(Code::InvalidKey, "an enum needs a value", "list at least one");
        }

        let names: Vec<_> = variants.iter().map(|(_, (variant, _))| variant.name).collect();
        let (mut taken, mut numbers) = (RustNames::reserving(&["Self", "ALL"]), HashSet::new());
        let mut rust_variants = Vec::new();
        for ((node, (variant, chosen)), derived) in
            variants.iter().zip(rust_name::variants(&type_name, &names))
        {
            rust_variants.push(taken.claim(
                *node,
                variant.name,
                chosen.map_or(derived, Into::into),
            ));
            if variant.number.is_some_and(|number| !numbers.insert(number)) {
                node.fail::<()>(
                    Code::Duplicate,
                    "two values have this number",
                    "give each its own",
                );
            }
        }
        let variants = leak(variants.into_iter().map(|(_, (variant, _))| variant));
        let of = &*Box::leak(Box::new(EnumType { name, variants }));
        self.enums.push(Enum { of, help, rust_name: type_name, rust_variants });
        Some(of)
    }

    fn declare_mask(&mut self, node: Node<'_>) {
        let (name, keys) = (type_id(node), node.keys(&["help", "bits", "sets", "rust_type"]));
        let type_name = self.rust_names.claim(node, name, rust_name::camel(name));
        let mut taken = RustNames::default();
        let mut flag = |node: Node<'_>, help, bits| {
            if !node.key.starts_with(|c: char| c.is_ascii_alphabetic())
                || node.key.contains([',', ' '])
            {
                let hint = "start it with a letter, and leave out commas and spaces";
                node.fail_key(
                    Code::InvalidKey,
                    format!("{} cannot name a bit", quoted(node.key)),
                    hint,
                );
            }
            let rust_name = taken.claim(node, node.key, rust_name::constant(node.key));
            Flag { name: leak_str(node.key), help, rust_name, bits }
        };

        let nodes = keys.require("bits", "{ first = 0x1, second = 0x2 }").map(Node::entries);
        let bits = at_most(nodes.unwrap_or_default(), limits::MASK_NAMES, "bits")
            .into_iter()
            .filter_map(|node| {
                let (value, help) = described(node, "bit")?;
                match value.integer()? {
                    0 => value.fail(
                        Code::InvalidKey,
                        "a bit cannot be 0",
                        "write 0x1, 0x2, 0x4 and so on",
                    ),
                    bit => Some(flag(node, help, bit)),
                }
            });
        let mut flags: Vec<_> = bits.collect();
        let bits = leak(flags.iter().map(|flag| (flag.name, flag.bits)));
        for node in at_most(keys.entries("sets"), limits::MASK_NAMES, "sets") {
            if let Some((members, help)) = described(node, "bits")
                && let Some(bits) = union(members, &flags)
            {
                flags.push(flag(node, help, bits));
            }
        }

        let wide = bits.iter().any(|&(_, bit)| bit > u32::MAX.into());
        let of = &*Box::leak(Box::new(MaskType { name, wide, bits }));
        let rust_type = keys.get("rust_type").and_then(rust_path);
        self.masks.push(Mask {
            of,
            help: keys.prose("help"),
            rust_name: type_name,
            rust_type,
            flags,
        });
    }
}

fn type_id(node: Node<'_>) -> &'static str {
    if node.key.parse::<BuiltIn>().is_ok() {
        node.fail_key(Code::Duplicate, format!("'{}' is a built-in type", node.key), "rename it");
    }
    node.id()
}

/// A value that is written alone, or as `{ key = value, help = "..." }`.
fn described<'f>(node: Node<'f>, key: &'static str) -> Option<(Node<'f>, &'static str)> {
    if !node.value().is_table() {
        return Some((node, ""));
    }
    let keys = node.keys(&[key, "help"]);
    Some((keys.require(key, "its value")?, keys.prose("help")))
}

/// The bits of an array of the names of `flags`.
pub(super) fn union(names: Node<'_>, flags: &[Flag]) -> Option<u64> {
    let bits_of = |item: Node<'_>| {
        let name = item.string()?;
        flags.iter().find(|flag| flag.name == name).map(|flag| flag.bits).or_else(|| {
            item.report(|| {
                unknown(
                    Code::UnknownName,
                    "bit",
                    name,
                    &flags.iter().map(|flag| flag.name).collect::<Vec<_>>(),
                )
            })
        })
    };
    let each: Vec<_> = names.items().into_iter().map(bits_of).collect();
    each.into_iter().try_fold(0, |all, bits| Some(all | bits?))
}

/// One of `values`, with the Rust name that it asks for. In a table of values, the name is the key,
/// and the value is a number, a help text or a table of `number`, `help` and `rust`.
fn variant<'f>(node: Node<'f>, is_keyed: bool) -> Option<(Variant, Option<&'f str>)> {
    let name = leak_str(if is_keyed { node.key } else { node.string()? });
    if name.is_empty() || name.contains(char::is_control) {
        return node.fail(
            Code::InvalidKey,
            format!("{} cannot name a value", quoted(name)),
            "use visible characters",
        );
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
            chosen = keys.get("rust").and_then(|rust| {
                let is_variant = |name: &&str| {
                    rust_name::is_identifier(name) && name.starts_with(char::is_uppercase)
                };
                Some(rust.string()?).filter(is_variant).or_else(|| {
                    rust.fail(
                        Code::InvalidKey,
                        "this cannot name a variant",
                        "write it like \"FastMath\"",
                    )
                })
            });
        }
    }
    Some((variant, chosen))
}

/// Only a plain path goes into the generated code.
fn rust_path(node: Node<'_>) -> Option<String> {
    let path = node.string()?;
    match path.strip_prefix("::").unwrap_or(path).split("::").all(rust_name::is_identifier) {
        true => Some(path.to_owned()),
        false => node.fail(
            Code::InvalidKey,
            "this is not a path to a type",
            "write it like \"crate::dumps::Flags\"",
        ),
    }
}

fn integer(keys: &Keys<'_>, lowest: i128, highest: i128) -> Option<Scalar> {
    let (min, max) = range(keys, lowest, highest)?;
    let integer = Integer { signed: lowest < 0, wide: highest > u32::MAX.into(), min, max };
    Some(Scalar::Integer(Box::leak(Box::new(integer))))
}

fn range(keys: &Keys<'_>, lowest: i128, highest: i128) -> Option<(i128, i128)> {
    let Some(node) = keys.get("range") else { return Some((lowest, highest)) };
    let hint = format!("write [min, max], with {lowest} <= min <= max <= {highest}");
    match node.items()[..] {
        [min, max] => Some((min.integer()?, max.integer()?))
            .filter(|&(min, max)| lowest <= min && min <= max && max <= highest),
        _ => None,
    }
    .or_else(|| node.fail(Code::InvalidKey, "this is not a range of the type", hint))
}
