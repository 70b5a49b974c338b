//! Settings by generated key.

use std::fmt;
use std::marker::PhantomData;

use super::read;
use super::snapshot::Settings;
use super::state::{Guard, Layer, Origin, Reading};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::value::{FieldType, Value};
use crate::table::Schema;

/// The key of a setting of type `T` in the table `S`. A table's keys are in its `setting` module.
///
/// `Read` is what [`Settings::get`] gives: `T`, or `Option<T>` if the setting has no default.
pub struct Setting<S, T, Read = T> {
    index: usize,
    name: &'static str,
    types: PhantomData<fn(S, T) -> Read>,
}

impl<S, T, Read> Setting<S, T, Read> {
    #[doc(hidden)]
    pub const fn new(index: usize, name: &'static str) -> Self {
        Self { index, name, types: PhantomData }
    }

    /// The name of its environment variable.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl<S, T, Read> Clone for Setting<S, T, Read> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, T, Read> Copy for Setting<S, T, Read> {}

impl<S, T, Read> fmt::Debug for Setting<S, T, Read> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Setting").field(&self.name).finish()
    }
}

impl<S: Schema> Settings<S> {
    /// The value, or the default while it is unset.
    ///
    /// # Errors
    ///
    /// If the snapshot has a bad value for it, and no override hides that.
    pub fn get<T, Read: FieldType<'static>>(
        &self,
        key: Setting<S, T, Read>,
    ) -> Result<Read, Diagnostic> {
        let value = self.state.read(key.index).0?;
        typed(key.name, value.unwrap_or_else(|| self.state.rows[key.index].default.value()))
    }

    /// The value, or `None` while it is unset. It fails as [`Self::get`] does.
    pub fn get_if_set<T: FieldType<'static>, Read>(
        &self,
        key: Setting<S, T, Read>,
    ) -> Result<Option<T>, Diagnostic> {
        self.state.read(key.index).0?.map(|value| typed(key.name, value)).transpose()
    }

    /// Where the value comes from.
    pub fn origin<T, Read>(&self, key: Setting<S, T, Read>) -> Origin {
        self.state.read(key.index).1
    }

    /// Overrides the value. As on every route, text loses the blanks around it.
    ///
    /// # Errors
    ///
    /// If the value is out of the setting's range. Nothing changes then.
    pub fn set<T: FieldType<'static>, Read>(
        &self,
        key: Setting<S, T, Read>,
        value: T,
    ) -> Result<(), Diagnostic> {
        self.state.replace(key.index, Layer::Override(self.checked(key.index, &value)?));
        Ok(())
    }

    /// Overrides the value until the guard is dropped. It fails as [`Self::set`] does.
    pub fn scoped<T: FieldType<'static>, Read>(
        &self,
        key: Setting<S, T, Read>,
        value: T,
    ) -> Result<Guard<'_>, Diagnostic> {
        Ok(self.state.push(key.index, self.checked(key.index, &value)?))
    }

    /// Makes the variable unset until the guard is dropped.
    pub fn scoped_clear<T, Read>(&self, key: Setting<S, T, Read>) -> Guard<'_> {
        self.state.push(key.index, None)
    }

    /// A typed value takes the same route as text, so the same values are allowed on both.
    fn checked(&self, index: usize, value: &impl FieldType<'static>) -> Reading {
        read::value(&self.state.rows[index], &value.to_value().to_text())
    }
}

fn typed<T: FieldType<'static>>(name: &str, value: Value<'static>) -> Result<T, Diagnostic> {
    T::from_value(value).ok_or_else(|| {
        Diagnostic::new(Code::InvalidValue, format!("{name} does not have its key's type"))
    })
}
