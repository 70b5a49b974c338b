//! The types of variables and settings, as C names them, and their values as numbers.

use super::boundary::optdef_status;
use crate::common::value::{Scalar, Value};
use crate::table::data::Shape;
use crate::table::image::number::Numbering;
use crate::table::{Descriptor, ValueType};

/// `OPTDEF_TYPE_*`
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum TypeCode {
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

impl TypeCode {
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

/// The bits that stand for a value in a C variable. They are zero if it is absent, or no number.
#[inline]
pub(super) fn bits(numbering: Numbering, scalar: Scalar, value: &Value<'_>) -> u64 {
    match *value {
        Value::Bool(value) => value.into(),
        Value::Signed(value) => value.cast_unsigned(),
        Value::Unsigned(value) | Value::Mask(value) => value,
        Value::Char(value) => value.into(),
        Value::Enum(choice) => numbering.of(scalar, choice.index()).cast_unsigned(),
        Value::Absent | Value::Text(_) | Value::Path(_) | Value::List(_) => 0,
    }
}

/// The [`bits`] of an enum's value for a getter, which has room for only an `int`.
pub(super) fn enum_constant(bits: u64) -> Result<u32, optdef_status> {
    i32::try_from(bits.cast_signed()).map(i32::cast_unsigned).or(Err(optdef_status::BadValue))
}
