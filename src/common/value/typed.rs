//! Values of a type of the user's own.

use std::ffi::OsStr;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::{FieldType, Value};

/// The variable of an option with a `rust_type`: the value that `FromStr` gave, with its text.
///
/// It derefs to the value. Equality and cache keys go by the text, so `T` needs neither `Eq` nor
/// `Display`, and `4K` differs from `4096`.
#[derive(Clone)]
pub struct Typed<T> {
    value: T,
    text: Box<str>,
}

impl<T> Typed<T> {
    /// The text that the value was parsed from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value itself.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// A default from the table. If it does not parse, every parse is refused with an error that
    /// says so; `T::default()` only fills the field until then.
    #[doc(hidden)]
    pub fn from_table(text: &str) -> Self
    where
        T: FromStr + Default,
    {
        Self { value: text.parse().unwrap_or_default(), text: text.into() }
    }
}

#[doc(hidden)]
pub fn check_user_type<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<(), String> {
    text.parse::<T>().map(drop).map_err(|error| error.to_string())
}

impl<T> Deref for Typed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> PartialEq for Typed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Eq for Typed<T> {}

impl<T: fmt::Debug> fmt::Debug for Typed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<'a, T: FromStr> FieldType<'a> for Typed<T> {
    fn to_value(&self) -> Value<'_> {
        Value::Text(OsStr::new(self.text()).into())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        let Value::Text(text) = value else { return None };
        let text = text.to_str()?;
        Some(Self { value: text.parse().ok()?, text: text.into() })
    }
}
