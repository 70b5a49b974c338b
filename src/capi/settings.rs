//! `optdef_settings` and `optdef_guard`: a table's environment variables, with overrides.

use std::ffi::c_char;
use std::ptr;
use std::sync::{Arc, Mutex, PoisonError};

use super::argv::Argv;
use super::boundary::{Lent, given, optdef_status};
use super::catalog::Catalog;
use super::setting_cell::{Facts, SettingCell};
use super::value::TypeCode;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::value::Value;
use crate::parse::settings::{Entry, Guard, Origin, OverrideId, Settings};
use crate::table::{SettingDescriptor, Table};

pub(super) struct optdef_settings {
    /// The guards hold it too, so that it does not matter which is freed first.
    pub shared: Arc<SharedSettings>,
    pub names: Argv,
    pub log: Lent,
}

pub(super) struct optdef_guard {
    shared: Arc<SharedSettings>,
    scope: OverrideId,
}

#[repr(C)]
pub(super) struct optdef_setting_value {
    pub number: u64,
    pub text: *const c_char,
    pub origin: u32,
    pub has_value: bool,
}

pub(super) struct SharedSettings {
    pub catalog: &'static Catalog,
    /// Change these only through [`Self::change`].
    pub settings: Settings<Table>,
    /// One for each setting. A cell holds only a number, so it stays empty if the setting is a text.
    cells: Box<[SettingCell]>,
    /// Held from a change until the cells show it.
    changing: Mutex<()>,
}

impl optdef_settings {
    pub fn new(catalog: &'static Catalog, settings: Settings<Table>) -> Box<Self> {
        let mut report = settings.warnings().clone();
        report.extend(settings.entries().filter_map(|entry| entry.value().err().cloned()));
        let log = Lent::new(if report.is_empty() { String::new() } else { format!("{report}\n") });
        let names = Argv::new(catalog.table.settings().map(SettingDescriptor::name));

        let cells = catalog.table.settings().map(|_| SettingCell::default()).collect();
        let shared = SharedSettings { catalog, settings, cells, changing: Mutex::new(()) };
        shared.change(|_| ());
        Box::new(Self { shared: Arc::new(shared), names, log })
    }

    /// Keeps the override that `begin` makes until C frees the result.
    pub fn guard(
        &self,
        begin: impl FnOnce(&Settings<Table>) -> Result<Guard<'_>, Diagnostic>,
    ) -> Result<Box<optdef_guard>, optdef_status> {
        let scope = self.shared.change(|settings| begin(settings).map(Guard::detach))?;
        Ok(Box::new(optdef_guard { shared: Arc::clone(&self.shared), scope }))
    }
}

impl Drop for optdef_guard {
    fn drop(&mut self) {
        self.shared.change(|settings| settings.end(self.scope));
    }
}

impl SharedSettings {
    /// Runs `change`, and then fills every cell again, since a mask variable steers other settings.
    pub fn change<T>(&self, change: impl FnOnce(&Settings<Table>) -> T) -> T {
        let _changing = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&self.settings);
        for (cell, entry) in self.cells.iter().zip(self.settings.entries()) {
            let (value, facts) = resolve(&entry);
            if let Some(number) = self.number(&entry, &value) {
                cell.store(number, facts);
            }
        }
        result
    }

    /// The setting at `position` in the table, unless it is a text or is just being changed.
    #[inline]
    pub fn read_quickly(&self, position: usize) -> Option<(optdef_setting_value, optdef_status)> {
        let (number, facts) = self.cells.get(position)?.load()?;
        Some(for_c(number, ptr::null(), facts))
    }

    /// Any setting. The caller must free its text.
    pub fn read(
        &self,
        entry: &Entry,
    ) -> Result<(optdef_setting_value, optdef_status), optdef_status> {
        let (value, facts) = resolve(entry);
        Ok(match self.number(entry, &value) {
            Some(number) => for_c(number, ptr::null(), facts),
            None if value == Value::Absent => for_c(0, ptr::null(), facts),
            None => for_c(0, given(value.to_text())?, facts),
        })
    }

    /// The value as 64 bits, which are zero while it is absent. `None` if the setting is a text.
    fn number(&self, entry: &Entry, value: &Value<'_>) -> Option<u64> {
        let of = entry.descriptor().value_type();
        (TypeCode::new(of) != TypeCode::String).then(|| self.catalog.bits(of.scalar, value))
    }
}

/// The value that C reads. For a bad variable that is the table's default.
pub(super) fn resolve(entry: &Entry) -> (Value<'static>, Facts) {
    let value = entry.value().map_or_else(|_| entry.descriptor().default_value(), Clone::clone);
    let mut facts = Facts::from_bits_retain(match entry.origin() {
        Origin::Default => 0,
        Origin::Environment => 1,
        Origin::MaskBit(_) => 2,
        Origin::Override => 3,
    });
    facts.set(Facts::HAS_VALUE, value != Value::Absent);
    facts.set(Facts::IS_BAD, entry.value().is_err());
    (value, facts)
}

#[inline]
pub(super) fn status_of(facts: Facts) -> optdef_status {
    match (facts.contains(Facts::IS_BAD), facts.contains(Facts::HAS_VALUE)) {
        (true, _) => optdef_status::BadValue,
        (false, true) => optdef_status::Ok,
        (false, false) => optdef_status::Absent,
    }
}

#[inline]
fn for_c(number: u64, text: *const c_char, facts: Facts) -> (optdef_setting_value, optdef_status) {
    let (origin, has_value) =
        ((facts & Facts::ORIGIN).bits().into(), facts.contains(Facts::HAS_VALUE));
    (optdef_setting_value { number, text, origin, has_value }, status_of(facts))
}

impl From<Diagnostic> for optdef_status {
    fn from(fault: Diagnostic) -> Self {
        if fault.code() == Code::UnknownSetting { Self::UnknownId } else { Self::BadValue }
    }
}
