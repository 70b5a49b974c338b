//! The types of variables and settings, as C names them.

use crate::common::value::Scalar;
use crate::table::data::Shape;
use crate::table::{Descriptor, ValueType};

/// `OPTDEF_TYPE_*`
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Type {
    None,
    Bool,
    Int,
    Uint,
    String,
    Enum,
    Mask,
    UintList,
    Char,
    BoolList,
    IntList,
    StringList,
    EnumList,
    MaskList,
    CharList,
}

impl Type {
    pub fn of(option: Descriptor) -> Self {
        option.value_type().map_or(Self::None, Self::new)
    }

    pub fn new(of: ValueType) -> Self {
        let (one, several) = match of.scalar {
            Scalar::Bool => (Self::Bool, Self::BoolList),
            Scalar::Integer(integer) if integer.signed => (Self::Int, Self::IntList),
            Scalar::Integer(_) => (Self::Uint, Self::UintList),
            Scalar::Char { .. } => (Self::Char, Self::CharList),
            Scalar::Text | Scalar::Macro | Scalar::Path => (Self::String, Self::StringList),
            Scalar::Enum { .. } => (Self::Enum, Self::EnumList),
            Scalar::Mask(_) => (Self::Mask, Self::MaskList),
        };
        match of.shape {
            Shape::One => one,
            Shape::List | Shape::Array { .. } => several,
        }
    }
}
