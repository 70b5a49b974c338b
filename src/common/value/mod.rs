//! Typed values, and the one parser that reads them for options, settings and table defaults.

mod choices;
mod field;
mod parse;
mod typed;
mod types;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

pub use field::{Field, FieldType, IntoOwned};
pub(crate) use parse::Invalid;
pub use typed::{Typed, check_user_type};
pub use types::{Constant, EnumType, Integer, MaskType, Matching, Scalar, Variant};

use crate::common::text::Visible;

/// The value of any variable or setting, for code that does not know the table.
///
/// `Display` shows it as a user would write it, with control characters escaped.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
// A tag of a whole machine word lets the compiler move a value as four words, not byte by byte.
#[repr(u64)]
pub enum Value<'a> {
    /// The variable has no default, and was not set.
    Absent,
    /// A `bool`.
    Bool(bool),
    /// An `i32` or `i64`.
    Signed(i64),
    /// A `u32` or `u64`.
    Unsigned(u64),
    /// A `char`.
    Char(char),
    /// A `string` or `macro`.
    Text(Cow<'a, OsStr>),
    /// A `path`.
    Path(Cow<'a, Path>),
    /// One value of an enum.
    Enum(Choice),
    /// The bits of a mask.
    Mask(u64),
    /// Several values of one type.
    List(Vec<Value<'a>>),
}

/// One value of a table's enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    index: u16,
    name: &'static str,
}

impl Choice {
    #[doc(hidden)]
    pub const fn new(index: u16, name: &'static str) -> Self {
        Self { index, name }
    }

    /// Its position among the enum's values.
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// Its spelling in the table.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl Value<'_> {
    /// Copies any text that the value borrows.
    #[inline]
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Absent => Value::Absent,
            Self::Bool(value) => Value::Bool(value),
            Self::Signed(value) => Value::Signed(value),
            Self::Unsigned(value) => Value::Unsigned(value),
            Self::Char(value) => Value::Char(value),
            Self::Text(text) => Value::Text(Cow::Owned(text.into_owned())),
            Self::Path(path) => Value::Path(Cow::Owned(path.into_owned())),
            Self::Enum(choice) => Value::Enum(choice),
            Self::Mask(bits) => Value::Mask(bits),
            Self::List(items) => Value::List(items.into_iter().map(Value::into_owned).collect()),
        }
    }

    /// The normal text of the value, unescaped. A mask is a hexadecimal number, a list has commas
    /// between its items, and an absent value is empty.
    pub fn to_text(&self) -> Cow<'_, OsStr> {
        let owned = |text: String| Cow::Owned(text.into());
        match self {
            Self::Absent => OsStr::new("").into(),
            Self::Bool(value) => OsStr::new(if *value { "true" } else { "false" }).into(),
            Self::Signed(value) => owned(value.to_string()),
            Self::Unsigned(value) => owned(value.to_string()),
            Self::Char(value) => owned(value.to_string()),
            Self::Text(text) => Cow::Borrowed(text),
            Self::Path(path) => path.as_os_str().into(),
            Self::Enum(choice) => OsStr::new(choice.name).into(),
            Self::Mask(bits) => owned(format!("{bits:#x}")),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Value::to_text).collect();
                items.join(OsStr::new(",")).into()
            }
        }
    }
}

impl<'b> PartialEq<Value<'b>> for Value<'_> {
    #[inline]
    fn eq(&self, other: &Value<'b>) -> bool {
        match (self, other) {
            (Self::Absent, Value::Absent) => true,
            (Self::Bool(a), Value::Bool(b)) => a == b,
            (Self::Signed(a), Value::Signed(b)) => a == b,
            (Self::Unsigned(a), Value::Unsigned(b)) | (Self::Mask(a), Value::Mask(b)) => a == b,
            (Self::Char(a), Value::Char(b)) => a == b,
            (Self::Text(a), Value::Text(b)) => a == b,
            // `Path` would call `out/` and `out` equal; as prefixes they are not.
            (Self::Path(a), Value::Path(b)) => a.as_os_str() == b.as_os_str(),
            (Self::Enum(a), Value::Enum(b)) => a == b,
            (Self::List(a), Value::List(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Visible(self.to_text().as_encoded_bytes()).to_string())
    }
}
