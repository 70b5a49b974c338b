//! Calls on settings for the C interface, which has neither typed keys nor lifetimes.

use super::by_name::Entry;
use super::snapshot::Settings;
use super::state::{Guard, OverrideId};
use crate::common::diagnostic::Diagnostic;
use crate::table::Table;

impl Settings<Table> {
    pub(crate) fn entry(&self, name: &str) -> Result<Entry, Diagnostic> {
        Ok(self.entry_at(self.position(name)?))
    }

    pub(crate) fn entry_by_position(&self, position: usize) -> Option<Entry> {
        (position < self.state.rows.len()).then(|| self.entry_at(position))
    }

    pub(crate) fn scoped_clear_named(&self, name: &str) -> Result<Guard<'_>, Diagnostic> {
        Ok(self.state.push(self.position(name)?, None))
    }

    /// Ends the override of a guard that was detached.
    pub(crate) fn end(&self, scope: OverrideId) {
        self.state.end(scope);
    }
}
