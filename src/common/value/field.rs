//! The bridge between [`Value`] and the typed fields of a generated struct.

#![allow(missing_docs, reason = "public only for generated code")]

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::{Constant, Value};

/// A variable whose type the engine does not know.
pub trait Field<'a> {
    fn get(&self) -> Value<'_>;

    /// Like `get() == *value`, but a long list is not copied only to find that it is longer.
    fn holds(&self, value: &Value<'_>) -> bool;

    /// Replaces the value. The table's checks make sure that its type fits.
    fn set(&mut self, value: Value<'a>);

    /// Appends to a list, or ORs into a mask.
    fn add(&mut self, value: Value<'a>);
}

/// A Rust type that variables and settings can have.
pub trait FieldType<'a>: Sized {
    fn to_value(&self) -> Value<'_>;

    fn from_value(value: Value<'a>) -> Option<Self>;

    /// How many items it has, if it is a list that can grow.
    fn list_len(&self) -> Option<usize> {
        None
    }

    fn combine(&mut self, other: Self) {
        *self = other;
    }
}

impl<'a, T: FieldType<'a>> Field<'a> for T {
    fn get(&self) -> Value<'_> {
        self.to_value()
    }

    fn holds(&self, value: &Value<'_>) -> bool {
        self.list_len().is_none_or(|len| Some(len) == value.list_len()) && self.to_value() == *value
    }

    fn set(&mut self, value: Value<'a>) {
        if let Some(value) = T::from_value(value) {
            *self = value;
        }
    }

    fn add(&mut self, value: Value<'a>) {
        if let Some(value) = T::from_value(value) {
            self.combine(value);
        }
    }
}

macro_rules! field_types {
    ($($type:ty: $variant:ident, |$field:ident| $wrap:expr, |$inner:ident| $unwrap:expr;)*) => {$(
        impl<'a> FieldType<'a> for $type {
            #[inline]
            fn to_value(&self) -> Value<'_> {
                let $field = self;
                Value::$variant($wrap)
            }

            #[inline]
            fn from_value(value: Value<'a>) -> Option<Self> {
                match value {
                    Value::$variant($inner) => $unwrap,
                    _ => None,
                }
            }
        }
    )*};
}

field_types! {
    bool: Bool, |field| *field, |value| Some(value);
    char: Char, |field| *field, |value| Some(value);
    i32: Signed, |field| (*field).into(), |value| value.try_into().ok();
    i64: Signed, |field| *field, |value| Some(value);
    u32: Unsigned, |field| (*field).into(), |value| value.try_into().ok();
    u64: Unsigned, |field| *field, |value| Some(value);
    Cow<'a, OsStr>: Text, |field| Cow::Borrowed(field), |text| Some(text);
    Cow<'a, Path>: Path, |field| Cow::Borrowed(field), |path| Some(path);
    OsString: Text, |field| field.into(), |text| Some(text.into_owned());
    PathBuf: Path, |field| field.into(), |path| Some(path.into_owned());
}

impl<'a, T: FieldType<'a>> FieldType<'a> for Option<T> {
    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Absent, T::to_value)
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Absent => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

impl<'a, T: FieldType<'a>> FieldType<'a> for Vec<T> {
    fn to_value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        match value {
            Value::List(items) => items.into_iter().map(T::from_value).collect(),
            _ => None,
        }
    }

    fn list_len(&self) -> Option<usize> {
        Some(self.len())
    }

    fn combine(&mut self, other: Self) {
        self.extend(other);
    }
}

impl<'a, T: FieldType<'a>, const N: usize> FieldType<'a> for [T; N] {
    fn to_value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}

/// The variables of a table that was loaded at run time are plain values.
impl<'a> FieldType<'a> for Value<'a> {
    fn to_value(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            Self::Path(path) => Value::Path(Cow::Borrowed(path)),
            Self::List(items) => items.to_value(),
            other => other.clone(),
        }
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        Some(value)
    }

    fn list_len(&self) -> Option<usize> {
        if let Self::List(items) = self { Some(items.len()) } else { None }
    }

    fn combine(&mut self, other: Self) {
        match (self, other) {
            (Self::List(items), Self::List(more)) => items.extend(more),
            (Self::Mask(bits), Self::Mask(more)) => *bits |= more,
            (this, other) => *this = other,
        }
    }
}

/// A variable of a loaded table that still has its default. It is only ever read.
impl<'a> FieldType<'a> for Constant {
    fn to_value(&self) -> Value<'_> {
        self.value()
    }

    fn from_value(_: Value<'a>) -> Option<Self> {
        None
    }
}

/// A field that can borrow from the input.
pub trait IntoOwned {
    type Owned;

    fn detach(self) -> Self::Owned;
}

impl<T: ToOwned + ?Sized + 'static> IntoOwned for Cow<'_, T> {
    type Owned = Cow<'static, T>;

    fn detach(self) -> Cow<'static, T> {
        Cow::Owned(self.into_owned())
    }
}

impl<T: IntoOwned> IntoOwned for Option<T> {
    type Owned = Option<T::Owned>;

    fn detach(self) -> Self::Owned {
        self.map(T::detach)
    }
}

impl<T: IntoOwned> IntoOwned for Vec<T> {
    type Owned = Vec<T::Owned>;

    fn detach(self) -> Self::Owned {
        self.into_iter().map(T::detach).collect()
    }
}

impl<T: IntoOwned, const N: usize> IntoOwned for [T; N] {
    type Owned = [T::Owned; N];

    fn detach(self) -> Self::Owned {
        self.map(T::detach)
    }
}
