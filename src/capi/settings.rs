//! `optdef_settings`: a table's environment variables, with overrides.

use std::ffi::{OsStr, c_char};
use std::sync::Arc;

use clap_lex::OsStrExt;

use super::argv::Argv;
use super::boundary::{
    Lent, Out, Status, Text, answer, answer_array, array, given, os_str, required, status,
};
use super::descriptor::Type;
use super::parser::Setup;
use super::table::{Source, catalog};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::value::Value;
use crate::parse::settings::{Entry, Guard, Origin, Scope, Settings};
use crate::table::image::number::value_number;
use crate::table::{SettingDescriptor, Table};

/// `optdef_settings`
pub(super) struct Store {
    table: Table,
    /// Shared with the guards, so that it does not matter which is freed first.
    settings: Arc<Settings<Table>>,
    names: Argv,
    log: Lent,
}

/// `optdef_guard`
struct OwnedGuard {
    settings: Arc<Settings<Table>>,
    scope: Scope,
}

impl Drop for OwnedGuard {
    fn drop(&mut self) {
        self.settings.end(self.scope);
    }
}

impl From<Diagnostic> for Status {
    fn from(fault: Diagnostic) -> Self {
        if fault.code() == Code::UnknownSetting { Self::UnknownId } else { Self::BadValue }
    }
}

impl Store {
    fn new(table: Table, settings: Settings<Table>) -> Box<Self> {
        let mut report = settings.warnings().clone();
        report.extend(settings.entries().filter_map(|entry| entry.value().err().cloned()));
        let log = Lent::new(if report.is_empty() { String::new() } else { format!("{report}\n") });
        let names = Argv::new(table.settings().map(SettingDescriptor::name));
        Box::new(Self { table, settings: Arc::new(settings), names, log })
    }

    fn guard(&self, guard: Guard<'_>) -> Box<OwnedGuard> {
        Box::new(OwnedGuard { settings: Arc::clone(&self.settings), scope: guard.detach() })
    }
}

fn value_text(text: &Text) -> Result<&OsStr, Status> {
    os_str(text.bytes()).ok_or(Status::BadValue)
}

fn entry(store: Option<&Store>, name: &Text) -> Result<Entry, Status> {
    Ok(required(store)?.settings.entry(&name.lossy())?)
}

/// What `pick` makes of the value of a setting of one of these `types`.
fn read<T>(
    store: Option<&Store>,
    name: &Text,
    types: &[Type],
    pick: impl FnOnce(&Value<'_>) -> Option<T>,
) -> Result<T, Status> {
    let entry = entry(store, name)?;
    if !types.contains(&Type::new(entry.descriptor().value_type())) {
        return Err(Status::WrongType);
    }
    pick(entry.value().map_err(|_| Status::BadValue)?).ok_or(Status::Absent)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_from_env(
    table: Option<&Source>,
    settings: Out<'_, Box<Store>>,
) -> Status {
    answer(settings, || {
        let table = catalog(table)?.table;
        Ok(Store::new(table, Settings::from_env(table)))
    })
}

/// # Safety
///
/// `variables` is null, or points to `count` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_settings_from_vars(
    table: Option<&Source>,
    variables: *const Text,
    count: usize,
    settings: Out<'_, Box<Store>>,
) -> Status {
    // SAFETY: the caller's promise is the same.
    let variables = unsafe { array(variables, count) };
    answer(settings, || {
        let table = catalog(table)?.table;
        let pair = |text| value_text(text)?.split_once("=").ok_or(Status::BadArgument);
        let pairs = required(variables)?.iter().map(pair).collect::<Result<Vec<_>, _>>()?;
        Ok(Store::new(table, Settings::from_vars(table, pairs)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_free(settings: Option<Box<Store>>) {
    drop(settings);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_log(settings: Option<&Store>) -> *const c_char {
    settings.map_or(c"error: the handle is null\n".as_ptr(), |store| store.log.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_names(
    settings: Option<&Store>,
    names: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(names, count, || required(settings).map(|it| it.names.as_array()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_bool(
    settings: Option<&Store>,
    name: Text,
    value: Out<'_, bool>,
) -> Status {
    let pick = |value: &Value<'_>| if let Value::Bool(value) = *value { Some(value) } else { None };
    answer(value, || read(settings, &name, &[Type::Bool], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_int(
    settings: Option<&Store>,
    name: Text,
    value: Out<'_, i64>,
) -> Status {
    let pick = |value: &Value<'_>| if let Value::Signed(it) = *value { Some(it) } else { None };
    answer(value, || read(settings, &name, &[Type::Int], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_uint(
    settings: Option<&Store>,
    name: Text,
    value: Out<'_, u64>,
) -> Status {
    let pick = |value: &Value<'_>| match *value {
        Value::Unsigned(value) | Value::Mask(value) => Some(value),
        Value::Char(value) => Some(value.into()),
        _ => None,
    };
    answer(value, || read(settings, &name, &[Type::Uint, Type::Mask, Type::Char], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_enum(
    settings: Option<&Store>,
    name: Text,
    value: Out<'_, u32>,
) -> Status {
    let pick = |value: &Value<'_>| match *value {
        Value::Enum(choice) => Some(value_number(choice.index())),
        _ => None,
    };
    answer(value, || read(settings, &name, &[Type::Enum], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_string(
    settings: Option<&Store>,
    name: Text,
    value: Out<'_, *const c_char>,
) -> Status {
    let pick = |value: &Value<'_>| (*value != Value::Absent).then(|| given(value.to_text()));
    answer(value, || read(settings, &name, &[Type::String, Type::Enum], pick)?)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_text(
    settings: Option<&Store>,
    name: Text,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || {
        given(required(settings)?.settings.get_text(&name.lossy())?.ok_or(Status::Absent)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_origin(
    settings: Option<&Store>,
    name: Text,
    origin: Out<'_, u32>,
) -> Status {
    answer(origin, || {
        Ok(match entry(settings, &name)?.origin() {
            Origin::Default => 0,
            Origin::Environment => 1,
            Origin::MaskBit(_) => 2,
            Origin::Override => 3,
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_update(settings: Option<&Store>, name: Text, text: Text) -> Status {
    status(|| Ok(required(settings)?.settings.update(&name.lossy(), value_text(&text)?)?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_clear(settings: Option<&Store>, name: Text) -> Status {
    status(|| Ok(required(settings)?.settings.clear(&name.lossy())?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_reset(settings: Option<&Store>, name: Text) -> Status {
    status(|| Ok(required(settings)?.settings.reset(&name.lossy())?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_update(
    settings: Option<&Store>,
    name: Text,
    text: Text,
    guard: Out<'_, Box<OwnedGuard>>,
) -> Status {
    answer(guard, || {
        let store = required(settings)?;
        Ok(store.guard(store.settings.scoped_update(&name.lossy(), value_text(&text)?)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_clear(
    settings: Option<&Store>,
    name: Text,
    guard: Out<'_, Box<OwnedGuard>>,
) -> Status {
    answer(guard, || {
        let store = required(settings)?;
        Ok(store.guard(store.settings.scoped_clear_named(&name.lossy())?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_guard_free(guard: Option<Box<OwnedGuard>>) {
    drop(guard);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_explain(
    settings: Option<&Store>,
    name: Text,
    text: Text,
    message: Out<'_, *const c_char>,
) -> Status {
    answer(message, || {
        let store = required(settings)?;
        let fault = match text.is_null() {
            true => store.settings.get_text(&name.lossy()).err(),
            false => Settings::new(store.table).update(&name.lossy(), value_text(&text)?).err(),
        };
        given(format!("{}\n", fault.ok_or(Status::Absent)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_environment(
    parser: Option<&mut Setup>,
    settings: Option<&Store>,
) -> Status {
    status(|| {
        let (setup, store) = (required(parser)?, required(settings)?);
        if setup.catalog.table != store.table {
            return Err(Status::WrongTable);
        }
        setup.set_environment(&store.settings);
        Ok(())
    })
}
