//! Types and constants in words.

use super::{codes, fact};
use crate::common::value::{Constant, Integer, Matching, Scalar, Variant};
use crate::emit::doc::outline::{Item, Text, code, prose};

/// What may be written. It says nothing of free text, nor of what [`explained`] lists.
pub(super) fn allowed(scalar: Scalar) -> Option<Text> {
    match scalar {
        Scalar::Text | Scalar::Macro | Scalar::Path => None,
        Scalar::Bool => fact("Values", code("true").prose("or").code("false")),
        Scalar::Integer(integer) => fact("Range", range(integer)),
        Scalar::Char { min, max } => {
            let [min, max] = [min, max].map(|code| format!("{:?}", char::from(code)));
            fact("Range", prose("one character from").code(min).prose("to").code(max))
        }
        Scalar::Enum { of, matching } => {
            let names = match has_help(of.variants) {
                true => None,
                false => Some(Text::join(of.variants.iter().map(variant), ",")),
            };
            let case = (matching == Matching::AnyCase).then(|| prose("in any case"));
            fact("Values", Text::join(names.into_iter().chain(case), ","))
        }
        Scalar::Mask(mask) => {
            let bits =
                mask.bits.iter().map(|(name, bit)| code(name).number(Some(format!("{bit:#x}"))));
            fact("Bits", Text::join(bits, ","))
        }
    }
}

/// The bounds that are the table's own. Those of the type would tell a reader nothing.
fn range(&Integer { signed, wide, min, max }: &Integer) -> Text {
    let bits = if wide { 64 } else { 32 } - u32::from(signed);
    let (has_min, has_max) = (min != if signed { -1 << bits } else { 0 }, max != (1 << bits) - 1);
    match (has_min, has_max) {
        (false, false) => Text::default(),
        (true, false) => code(min).prose("or more"),
        (false, true) if signed => code(max).prose("or less"),
        (_, true) => code(min).prose("to").code(max),
    }
}

/// The values of an enum that has help for them.
pub(super) fn explained(scalar: Scalar) -> Vec<Item> {
    match scalar {
        Scalar::Enum { of, .. } if has_help(of.variants) => {
            let item = |value| Item { term: variant(value), text: prose(value.help) };
            of.variants.iter().map(item).collect()
        }
        _ => Vec::new(),
    }
}

fn has_help(variants: &[Variant]) -> bool {
    variants.iter().any(|variant| !variant.help.is_empty())
}

fn variant(variant: &Variant) -> Text {
    code(variant.name).number(variant.number.map(|number| number.to_string()))
}

/// A default. One that is nothing at all goes without saying.
pub(super) fn default(scalar: Scalar, default: Constant) -> Option<Text> {
    match default {
        Constant::Absent | Constant::Mask(0) | Constant::List([]) => None,
        _ => fact("Default", shown(scalar, default)),
    }
}

pub(super) fn shown(scalar: Scalar, constant: Constant) -> Text {
    match constant {
        Constant::Absent => prose("unset"),
        Constant::List(items @ [_, ..]) => codes(items.iter().map(|&item| written(scalar, item))),
        _ => match written(scalar, constant) {
            text if text.is_empty() => prose("empty"),
            text => code(text),
        },
    }
}

/// The constant as a user would write it: a mask by the names of its bits, where they cover it.
pub(super) fn written(scalar: Scalar, constant: Constant) -> String {
    match (constant, scalar) {
        (Constant::Mask(0), _) => "0".to_owned(),
        (Constant::Mask(bits), Scalar::Mask(mask)) => {
            let set = || mask.bits.iter().filter(|&&(_, bit)| bits & bit == bit);
            let unnamed = set().fold(bits, |rest, (_, bit)| rest & !bit);
            let unnamed = (unnamed != 0).then(|| format!("{unnamed:#x}"));
            set().map(|&(name, _)| name.to_owned()).chain(unnamed).collect::<Vec<_>>().join(",")
        }
        (Constant::List(items), _) => {
            items.iter().map(|&item| written(scalar, item)).collect::<Vec<_>>().join(",")
        }
        _ => constant.value().to_text().to_string_lossy().into_owned(),
    }
}
