//! Settings by the name of their variable, for consoles, tests and tools.

use std::ffi::{OsStr, OsString};

use super::read;
use super::snapshot::Settings;
use super::state::{Guard, Layer, Origin};
use crate::common::diagnostic::Diagnostic;
use crate::common::value::Value;
use crate::table::{Schema, SettingDescriptor};

/// A setting with its value at one moment.
#[derive(Clone, Debug)]
pub struct Entry {
    descriptor: SettingDescriptor,
    value: Result<Value<'static>, Diagnostic>,
    origin: Origin,
}

impl Entry {
    /// What the table says about it.
    pub fn descriptor(&self) -> SettingDescriptor {
        self.descriptor
    }

    /// The value, the default while it is unset, or what is wrong with the variable.
    pub fn value(&self) -> Result<&Value<'static>, &Diagnostic> {
        self.value.as_ref()
    }

    /// Where the value comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }
}

/// Each method that takes a name fails if no setting has it, and then suggests one that does.
impl<S: Schema> Settings<S> {
    /// Every setting, in the order of the table.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.state.rows.len()).map(|index| self.entry_at(index))
    }

    pub(super) fn entry_at(&self, index: usize) -> Entry {
        let (row, (reading, origin)) = (&self.state.rows[index], self.state.read(index));
        let value = reading.map(|value| value.unwrap_or_else(|| row.default.value()));
        Entry { descriptor: SettingDescriptor(row), value, origin }
    }

    /// The normal text of the value, or `None` while it is unset. A bad value is an error.
    pub fn get_text(&self, name: &str) -> Result<Option<OsString>, Diagnostic> {
        let (reading, _) = self.state.read(self.position(name)?);
        Ok(reading?.map(|value| value.to_text().into_owned()))
    }

    /// Overrides the value with `text`, read as if from the environment. A bad one changes nothing.
    pub fn update(&self, name: &str, text: impl AsRef<OsStr>) -> Result<(), Diagnostic> {
        let index = self.position(name)?;
        self.state
            .replace(index, Layer::Override(read::value(&self.state.rows[index], text.as_ref())?));
        Ok(())
    }

    /// Like [`Self::update`], until the guard is dropped.
    pub fn scoped_update(
        &self,
        name: &str,
        text: impl AsRef<OsStr>,
    ) -> Result<Guard<'_>, Diagnostic> {
        let index = self.position(name)?;
        Ok(self.state.push(index, read::value(&self.state.rows[index], text.as_ref())?))
    }

    /// Makes the variable unset, whatever the snapshot holds. Its bit in a mask variable, if it has
    /// one, then counts again.
    pub fn clear(&self, name: &str) -> Result<(), Diagnostic> {
        self.position(name).map(|index| self.state.replace(index, Layer::Override(None)))
    }

    /// Goes back to what the snapshot holds.
    pub fn reset(&self, name: &str) -> Result<(), Diagnostic> {
        self.position(name).map(|index| self.state.replace(index, Layer::Snapshot))
    }

    pub(super) fn position(&self, name: &str) -> Result<usize, Diagnostic> {
        read::position(self.state.rows, name)
    }
}
