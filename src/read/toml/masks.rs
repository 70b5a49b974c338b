//! A table's own masks.

use super::names::{RENAME, TakenNames};
use super::node::{Node, at_most, unknown};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_one, keep_str};
use crate::common::limits;
use crate::common::text::quoted;
use crate::common::value::MaskType;
use crate::read::toml::rust_name;

#[derive(Debug)]
pub(crate) struct Mask {
    pub of: &'static MaskType,
    pub help: &'static str,
    pub rust_name: String,
    /// A type to use in place of a generated one.
    pub rust_type: Option<String>,
    /// The bits, and then the sets of them.
    pub flags: Vec<Flag>,
}

#[derive(Debug)]
pub(crate) struct Flag {
    pub name: &'static str,
    pub help: &'static str,
    pub rust_name: String,
    pub bits: u64,
}

impl Mask {
    pub(super) fn read(node: Node<'_>, name: &'static str, rust_name: String) -> Self {
        let keys = node.keys(&["help", "bits", "sets", "rust_type"]);
        let mut taken = TakenNames::in_rust(&[]);

        let nodes = keys.require("bits", "{ first = 0x1, second = 0x2 }").map(Node::entries);
        let nodes = at_most(nodes.unwrap_or_default(), limits::MASK_NAMES, "bits");
        // A faulty bit is kept, with no value. Otherwise everything that names it would be reported
        // too.
        let mut flag = |node, key, bits: &dyn Fn(Node<'_>) -> Option<u64>| {
            let (value, help) = described(node, key).unzip();
            Flag::new(node, help.unwrap_or(""), value.and_then(bits).unwrap_or(0), &mut taken)
        };
        let mut flags: Vec<_> = nodes.into_iter().map(|node| flag(node, "bit", &bit)).collect();
        let bits = keep(flags.iter().map(|flag| (flag.name, flag.bits)));
        for node in at_most(keys.entries("sets"), limits::MASK_NAMES, "sets") {
            flags.push(flag(node, "bits", &|members| union(members, &flags)));
        }

        let wide = bits.iter().any(|&(_, bit)| bit > u32::MAX.into());
        Self {
            of: keep_one(MaskType { name, wide, bits }),
            help: keys.prose("help"),
            rust_name,
            rust_type: keys.get("rust_type").and_then(rust_path),
            flags,
        }
    }
}

impl Flag {
    fn new(node: Node<'_>, help: &'static str, bits: u64, taken: &mut TakenNames) -> Self {
        let (name, rust_name) = (keep_str(node.key), rust_name::constant(node.key));
        if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || name.contains(|c: char| c == ',' || c.is_whitespace() || c.is_control())
        {
            let hint = "start it with a letter, and leave out commas and blanks";
            node.fail_key(Code::InvalidKey, format!("{} cannot name a bit", quoted(name)), hint);
        } else {
            taken.claim(node, name, &rust_name, RENAME);
        }
        Self { name, help, rust_name, bits }
    }
}

fn bit(node: Node<'_>) -> Option<u64> {
    match node.integer()? {
        0 => node.fail(Code::InvalidKey, "a bit cannot be 0", "write 0x1, 0x2, 0x4 and so on"),
        bit => Some(bit),
    }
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
        let known = || Vec::from_iter(flags.iter().map(|flag| flag.name));
        let found = flags.iter().find(|flag| flag.name == name).map(|flag| flag.bits);
        found.or_else(|| item.report(|| unknown(Code::UnknownName, "bit", name, &known())))
    };
    let each: Vec<_> = names.items().into_iter().map(bits_of).collect();
    each.into_iter().try_fold(0, |all, bits| Some(all | bits?))
}

/// A `rust_type`. It goes into generated code, so anything but a plain path is refused.
pub(super) fn rust_path(node: Node<'_>) -> Option<String> {
    let path = node.string()?;
    if !path.strip_prefix("::").unwrap_or(path).split("::").all(rust_name::is_identifier) {
        let hint = "write it like \"crate::dumps::Flags\"";
        return node.fail(Code::InvalidKey, "this is not a path to a type", hint);
    }
    Some(path.split("::").map(rust_name::field).collect::<Vec<_>>().join("::"))
}
