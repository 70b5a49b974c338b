//! What generated code needs. None of it is part of the public interface.

use std::fmt::{Debug, Display};
use std::str::FromStr;

pub use bitflags::bitflags;

// A macro cannot import `$crate` itself in every Rust that this crate supports.
pub use crate as library;
pub use crate::common::value::{
    Choice, Constant, EnumType, Field, FieldType, Integer, IntoOwned, MaskType, Matching, Scalar,
    Variant, check_user_type,
};
pub use crate::table::Info;
pub use crate::table::data::*;
pub use crate::table::names::{Bucket, NameIndex};
pub use crate::table::opencl::OpenClRows;
pub use crate::table::schema::Fields;
pub use crate::table::select::Selector;

use crate::table::{Descriptor, Table};

#[inline]
pub fn descriptor(table: Table, index: usize) -> Descriptor {
    Descriptor::new(table, index)
}

/// What a `rust_type` must implement.
pub trait FitsOption: FromStr<Err: Display> + Clone + Debug + Send + Sync {}

impl<T: FromStr<Err: Display> + Clone + Debug + Send + Sync> FitsOption for T {}

/// Gives the type `T`, but only once the length of an array has been worked out.
pub trait Checked<T> {
    /// `T` itself.
    type Type;
}

impl<T, const N: usize> Checked<T> for [(); N] {
    type Type = T;
}

/// Puts the code that `codegen::build` generated for a table in the current
/// module. Give each table a module of its own.
///
/// The argument is the table's `name`, which defaults to its file's name up to the first dot.
///
/// ```text
/// mod options {
///     optdef::include_table!("options");
/// }
/// ```
///
/// The module then has `parse_main`, `parse`, `parse_args`, `parser`, `Options`, `Variables`, `Id`,
/// `Mode`, `Sink`, `Stage`, `Schema`, `TABLE`, the table's enums and masks, and the modules `stage`
/// and `setting` if the table has any. `docs/reference/table-format.md` says how they are named.
#[macro_export]
macro_rules! include_table {
    ($name:literal) => {
        use $crate::__private::library as __optdef;
        include!(concat!(env!("OUT_DIR"), "/", $name, ".optdef.rs"));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __enum_field {
    ($name:ident) => {
        impl<'a> $crate::__private::FieldType<'a> for $name {
            #[inline]
            fn to_value(&self) -> $crate::Value<'_> {
                $crate::Value::Enum($crate::__private::Choice::new(*self as u16, self.name()))
            }

            #[inline]
            fn from_value(value: $crate::Value<'a>) -> ::core::option::Option<Self> {
                match value {
                    $crate::Value::Enum(choice) => Self::ALL.get(choice.index()).copied(),
                    _ => ::core::option::Option::None,
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __mask_field {
    ($name:ident) => {
        impl $crate::table::DumpMask for $name {
            #[inline]
            fn to_u64(self) -> u64 {
                self.bits() as u64
            }

            #[inline]
            fn from_u64(bits: u64) -> Self {
                Self::from_bits_retain(bits as _)
            }
        }

        impl<'a> $crate::__private::FieldType<'a> for $name {
            #[inline]
            fn to_value(&self) -> $crate::Value<'_> {
                $crate::Value::Mask(self.bits() as u64)
            }

            #[inline]
            fn from_value(value: $crate::Value<'a>) -> ::core::option::Option<Self> {
                match value {
                    $crate::Value::Mask(bits) => {
                        ::core::option::Option::Some(Self::from_bits_retain(bits as _))
                    }
                    _ => ::core::option::Option::None,
                }
            }

            #[inline]
            fn combine(&mut self, other: Self) {
                self.insert(other);
            }
        }
    };
}
