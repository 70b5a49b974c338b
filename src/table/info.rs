//! The bit-packed info word, in the bit positions of clr's `OPTIONS.def`.

use std::ops::RangeInclusive;

use bitflags::bitflags;
use strum::{Display, EnumString, FromRepr, VariantNames};

/// A summary of an option in one word.
///
/// | bits  | field                  |
/// |-------|------------------------|
/// | 0-5   | [`InfoType`]           |
/// | 6-7   | [`ValueNeed`]          |
/// | 8-9   | [`Form`]               |
/// | 10-13 | [`Groups`]             |
/// | 14-16 | [`Separators`]         |
/// | 17-18 | [`Visibility`]         |
/// | 19    | [alias](Self::is_alias) |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Info(u32);

/// The C type that would hold an option's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
#[non_exhaustive]
pub enum InfoType {
    /// A boolean, or no value.
    Bool,
    /// A signed 32-bit integer.
    I32,
    /// An unsigned 32-bit integer or mask.
    U32,
    /// Text, a path, a list or an enum.
    String,
    /// A character, or an enum whose values are single characters.
    Char,
    /// A signed 64-bit integer.
    I64,
    /// An unsigned 64-bit integer or mask.
    U64,
}

#[cfg_attr(not(feature = "codegen"), allow(dead_code))]
impl InfoType {
    /// All the numbers that it can hold, if a `range` can narrow them.
    pub(crate) fn numbers(self) -> Option<RangeInclusive<i128>> {
        match self {
            Self::I32 => Some(i32::MIN.into()..=i32::MAX.into()),
            Self::U32 => Some(0..=u32::MAX.into()),
            Self::I64 => Some(i64::MIN.into()..=i64::MAX.into()),
            Self::U64 => Some(0..=u64::MAX.into()),
            Self::Char => Some(0..=u8::MAX.into()),
            Self::Bool | Self::String => None,
        }
    }
}

/// Whether an option is written with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
pub enum ValueNeed {
    /// With or without.
    Optional,
    /// Always.
    Required,
    /// Never.
    Disallowed,
}

/// The family of a negatable option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromRepr)]
#[repr(u32)]
pub enum Form {
    /// None of the three.
    #[strum(to_string = "plain")]
    Plain,
    /// `-f[no-]name`
    #[strum(to_string = "-f")]
    F,
    /// `-m[no-]name`
    #[strum(to_string = "-m")]
    M,
    /// `-W[no-]name`
    #[strum(to_string = "-W")]
    W,
}

#[cfg_attr(not(feature = "codegen"), allow(dead_code))]
impl Form {
    /// What stands before the `[no-]` or the name of an option of this form.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Plain => "-",
            Self::F => "-f",
            Self::M => "-m",
            Self::W => "-W",
        }
    }
}

/// Who an option is meant for. The order is from the widest audience to the narrowest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    FromRepr,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
#[non_exhaustive]
pub enum Visibility {
    /// Everyone.
    Public,
    /// Accepted from everyone, and listed only in the longer help.
    Support,
    /// Refused unless the parser is set up for an internal build.
    Internal,
}

bitflags! {
    /// The parts of a toolchain that take an option.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Groups: u32 {
        /// The runtime, when it compiles.
        const RUNTIME = 1;
        /// The front end alone.
        const FRONT_END = 2;
        /// The link of an executable.
        const LINK_EXECUTABLE = 4;
        /// The link of a library.
        const LINK_LIBRARY = 8;
    }

    /// What may stand between an option's name and its value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Separators: u32 {
        /// Nothing, as in `-Dx`.
        const NONE = 1;
        /// An equals sign, as in `-std=c99`.
        const EQUALS = 2;
        /// The value is the next word.
        const SPACE = 4;
    }
}

/// A field's lowest bit and width.
#[derive(Clone, Copy)]
struct BitField(u32, u32);

const TYPE: BitField = BitField(0, 6);
const NEED: BitField = BitField(6, 2);
const FORM: BitField = BitField(8, 2);
const GROUPS: BitField = BitField(10, 4);
const SEPARATORS: BitField = BitField(14, 3);
const VISIBILITY: BitField = BitField(17, 2);
const ALIAS: BitField = BitField(19, 1);

impl Info {
    /// The word for these bits, if each field holds one of its values.
    pub fn from_bits(bits: u32) -> Option<Self> {
        let info = Self(bits);
        InfoType::from_repr(info.field(TYPE))?;
        ValueNeed::from_repr(info.field(NEED))?;
        Visibility::from_repr(info.field(VISIBILITY))?;
        (bits >> (ALIAS.0 + ALIAS.1) == 0).then_some(info)
    }

    #[cfg_attr(not(feature = "codegen"), allow(dead_code))]
    pub(crate) const fn pack(
        value_type: InfoType,
        need: ValueNeed,
        form: Form,
        groups: Groups,
        separators: Separators,
        visibility: Visibility,
        is_alias: bool,
    ) -> Self {
        Self(
            (value_type as u32) << TYPE.0
                | (need as u32) << NEED.0
                | (form as u32) << FORM.0
                | groups.bits() << GROUPS.0
                | separators.bits() << SEPARATORS.0
                | (visibility as u32) << VISIBILITY.0
                | (is_alias as u32) << ALIAS.0,
        )
    }

    #[doc(hidden)]
    pub const fn packed(bits: u32) -> Self {
        Self(bits)
    }

    /// The packed word.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The type of the value.
    pub fn value_type(self) -> InfoType {
        InfoType::from_repr(self.field(TYPE)).unwrap_or(InfoType::Bool)
    }

    /// Whether a value is written.
    pub fn value_need(self) -> ValueNeed {
        ValueNeed::from_repr(self.field(NEED)).unwrap_or(ValueNeed::Disallowed)
    }

    /// The family of a negatable option.
    pub fn form(self) -> Form {
        Form::from_repr(self.field(FORM)).unwrap_or(Form::Plain)
    }

    /// The parts of a toolchain that take the option.
    pub fn groups(self) -> Groups {
        Groups::from_bits_truncate(self.field(GROUPS))
    }

    /// What may stand between name and value.
    pub fn separators(self) -> Separators {
        Separators::from_bits_truncate(self.field(SEPARATORS))
    }

    /// Who the option is meant for.
    pub fn visibility(self) -> Visibility {
        Visibility::from_repr(self.field(VISIBILITY)).unwrap_or(Visibility::Internal)
    }

    /// clr's alias bit, which is set for an alias and for a shorthand: an option that has no
    /// variable, and sets those of others.
    pub fn is_alias(self) -> bool {
        self.field(ALIAS) != 0
    }

    const fn field(self, BitField(shift, width): BitField) -> u32 {
        self.0 >> shift & ((1 << width) - 1)
    }
}
