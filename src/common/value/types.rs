//! The types and constants that a table can declare.

#![allow(missing_docs, reason = "public only for generated code")]

use std::ffi::OsStr;
use std::path::Path;

use super::{Choice, Value};

/// The type of a single value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Bool,
    Integer(&'static Integer),
    /// One character, with a code in the range.
    Char {
        min: u8,
        max: u8,
    },
    Text,
    /// Text that starts with a C identifier.
    Macro,
    Path,
    Enum {
        of: &'static EnumType,
        matching: Matching,
    },
    Mask(&'static MaskType),
}

/// What may be written for a value of an enum, besides its name and any number that it declares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matching {
    Exact,
    AnyCase,
    /// Any case, and its position if the enum has no numbers at all. Settings are read so.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Integer {
    pub signed: bool,
    /// 64 bits, not 32.
    pub wide: bool,
    pub min: i128,
    pub max: i128,
}

#[derive(Debug, PartialEq)]
pub struct EnumType {
    pub name: &'static str,
    pub variants: &'static [Variant],

    // `EnumType::new` works out the rest.
    /// Whether any value has a number, or is named like one.
    pub has_numbers: bool,
    /// Sorted hashes of the names and numbers, each with its value's position. A small enum has none.
    pub index: &'static [u64],
}

#[derive(Debug, PartialEq)]
pub struct Variant {
    pub name: &'static str,
    /// A number that may be written in place of the name.
    pub number: Option<i64>,
    pub help: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct MaskType {
    pub name: &'static str,
    /// 64 bits, not 32.
    pub wide: bool,
    pub bits: &'static [(&'static str, u64)],
}

/// A [`Value`] that can stand in a `static`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Absent,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Char(char),
    Text(&'static str),
    Path(&'static str),
    Enum(Choice),
    Mask(u64),
    List(&'static [Constant]),
}

impl Constant {
    #[inline(never)]
    pub(crate) fn value(&self) -> Value<'static> {
        match *self {
            Self::Absent => Value::Absent,
            Self::Bool(value) => Value::Bool(value),
            Self::Signed(value) => Value::Signed(value),
            Self::Unsigned(value) => Value::Unsigned(value),
            Self::Char(value) => Value::Char(value),
            Self::Text(text) => Value::Text(OsStr::new(text).into()),
            Self::Path(path) => Value::Path(Path::new(path).into()),
            Self::Enum(choice) => Value::Enum(choice),
            Self::Mask(bits) => Value::Mask(bits),
            Self::List(items) => Self::list(items),
        }
    }

    /// Kept apart, so that the other kinds do not pay for the registers that this loop needs.
    #[inline(never)]
    fn list(items: &[Self]) -> Value<'static> {
        Value::List(items.iter().map(Self::value).collect())
    }
}

impl Scalar {
    /// Whether a value of this type holds on to its text. For other types the text is only read.
    #[inline]
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Macro | Self::Path)
    }

    /// The word for this type in a table.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Integer(integer) => match (integer.signed, integer.wide) {
                (true, false) => "i32",
                (false, false) => "u32",
                (true, true) => "i64",
                (false, true) => "u64",
            },
            Self::Char { .. } => "char",
            Self::Text => "string",
            Self::Macro => "macro",
            Self::Path => "path",
            Self::Enum { .. } => "enum",
            Self::Mask(_) => "mask",
        }
    }

    /// The names that a value of an enum or mask is written with.
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let (variants, bits): (&[Variant], &[(&str, u64)]) = match self {
            Self::Enum { of, .. } => (of.variants, &[]),
            Self::Mask(mask) => (&[], mask.bits),
            _ => (&[], &[]),
        };
        variants.iter().map(|variant| variant.name).chain(bits.iter().map(|&(name, _)| name))
    }
}

impl MaskType {
    pub(crate) fn max(&self) -> u64 {
        if self.wide { u64::MAX } else { u32::MAX.into() }
    }
}
