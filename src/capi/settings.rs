//! `optdef_settings`: a table's environment variables, with overrides.

use std::ffi::c_char;
use std::sync::Arc;

use clap_lex::OsStrExt;

use super::argv::Argv;
use super::boundary::{
    Lent, Out, Status, Text, answer, answer_array, array, given, required, status,
};
use super::catalog::Catalog;
use super::parser::optdef_parser;
use super::table::{catalog, optdef_table};
use super::value::Type;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::value::Value;
use crate::parse::settings::{Entry, Guard, Origin, Scope, Settings};
use crate::table::{SettingDescriptor, Table};

pub(super) struct optdef_settings {
    catalog: &'static Catalog,
    /// Shared with the guards, so that it does not matter which is freed first.
    settings: Arc<Settings<Table>>,
    names: Argv,
    log: Lent,
}

struct optdef_guard {
    settings: Arc<Settings<Table>>,
    scope: Scope,
}

impl Drop for optdef_guard {
    fn drop(&mut self) {
        self.settings.end(self.scope);
    }
}

impl From<Diagnostic> for Status {
    fn from(fault: Diagnostic) -> Self {
        if fault.code() == Code::UnknownSetting { Self::UnknownId } else { Self::BadValue }
    }
}

impl optdef_settings {
    fn new(catalog: &'static Catalog, settings: Settings<Table>) -> Box<Self> {
        let mut report = settings.warnings().clone();
        report.extend(settings.entries().filter_map(|entry| entry.value().err().cloned()));
        let log = Lent::new(if report.is_empty() { String::new() } else { format!("{report}\n") });
        let names = Argv::new(catalog.table.settings().map(SettingDescriptor::name));
        Box::new(Self { catalog, settings: Arc::new(settings), names, log })
    }

    fn guard(&self, guard: Guard<'_>) -> Box<optdef_guard> {
        Box::new(optdef_guard { settings: Arc::clone(&self.settings), scope: guard.detach() })
    }
}

fn entry(store: Option<&optdef_settings>, name: &Text) -> Result<Entry, Status> {
    Ok(required(store)?.settings.entry(&name.lossy())?)
}

/// What `pick` makes of the value of a setting of one of these `types`.
fn read<T>(
    store: Option<&optdef_settings>,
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
    table: Option<&optdef_table>,
    settings: Out<'_, Box<optdef_settings>>,
) -> Status {
    answer(settings, || {
        let catalog = catalog(table)?;
        Ok(optdef_settings::new(catalog, Settings::from_env(catalog.table)))
    })
}

/// # Safety
///
/// `variables` is null, or points to `count` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_settings_from_vars(
    table: Option<&optdef_table>,
    variables: *const Text,
    count: usize,
    settings: Out<'_, Box<optdef_settings>>,
) -> Status {
    // SAFETY: the caller's promise is the same.
    let variables = unsafe { array(variables, count) };
    answer(settings, || {
        let catalog = catalog(table)?;
        let texts = Vec::from_iter(required(variables)?.iter().map(Text::text));
        let pairs = texts.iter().map(|text| text.split_once("=").ok_or(Status::BadArgument));
        let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
        Ok(optdef_settings::new(catalog, Settings::from_vars(catalog.table, pairs)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_free(settings: Option<Box<optdef_settings>>) {
    drop(settings);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_log(settings: Option<&optdef_settings>) -> *const c_char {
    settings.map_or(c"error: the handle is null\n".as_ptr(), |store| store.log.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_names(
    settings: Option<&optdef_settings>,
    names: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(names, count, || required(settings).map(|it| it.names.as_array()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_bool(
    settings: Option<&optdef_settings>,
    name: Text,
    value: Out<'_, bool>,
) -> Status {
    let pick = |value: &Value<'_>| if let Value::Bool(value) = *value { Some(value) } else { None };
    answer(value, || read(settings, &name, &[Type::Bool], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_int(
    settings: Option<&optdef_settings>,
    name: Text,
    value: Out<'_, i64>,
) -> Status {
    let pick = |value: &Value<'_>| if let Value::Signed(it) = *value { Some(it) } else { None };
    answer(value, || read(settings, &name, &[Type::Int], pick))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_uint(
    settings: Option<&optdef_settings>,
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
    settings: Option<&optdef_settings>,
    name: Text,
    value: Out<'_, u32>,
) -> Status {
    let pick = |value: &Value<'_>| match *value {
        Value::Enum(choice) => Some(choice),
        _ => None,
    };
    answer(value, || {
        let choice = read(settings, &name, &[Type::Enum], pick)?;
        let scalar = entry(settings, &name)?.descriptor().value_type().scalar;
        required(settings)?.catalog.value_number(scalar, choice)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_string(
    settings: Option<&optdef_settings>,
    name: Text,
    value: Out<'_, *const c_char>,
) -> Status {
    let pick = |value: &Value<'_>| (*value != Value::Absent).then(|| given(value.to_text()));
    answer(value, || read(settings, &name, &[Type::String, Type::Enum], pick)?)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_text(
    settings: Option<&optdef_settings>,
    name: Text,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || {
        given(required(settings)?.settings.get_text(&name.lossy())?.ok_or(Status::Absent)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_origin(
    settings: Option<&optdef_settings>,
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
extern "C" fn optdef_settings_update(
    settings: Option<&optdef_settings>,
    name: Text,
    text: Text,
) -> Status {
    status(|| Ok(required(settings)?.settings.update(&name.lossy(), &text.text())?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_clear(settings: Option<&optdef_settings>, name: Text) -> Status {
    status(|| Ok(required(settings)?.settings.clear(&name.lossy())?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_reset(settings: Option<&optdef_settings>, name: Text) -> Status {
    status(|| Ok(required(settings)?.settings.reset(&name.lossy())?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_update(
    settings: Option<&optdef_settings>,
    name: Text,
    text: Text,
    guard: Out<'_, Box<optdef_guard>>,
) -> Status {
    answer(guard, || {
        let store = required(settings)?;
        Ok(store.guard(store.settings.scoped_update(&name.lossy(), &text.text())?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_clear(
    settings: Option<&optdef_settings>,
    name: Text,
    guard: Out<'_, Box<optdef_guard>>,
) -> Status {
    answer(guard, || {
        let store = required(settings)?;
        Ok(store.guard(store.settings.scoped_clear_named(&name.lossy())?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_guard_free(guard: Option<Box<optdef_guard>>) {
    drop(guard);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_explain(
    settings: Option<&optdef_settings>,
    name: Text,
    text: Text,
    message: Out<'_, *const c_char>,
) -> Status {
    answer(message, || {
        let store = required(settings)?;
        let fault = match text.is_null() {
            true => store.settings.get_text(&name.lossy()).err(),
            false => Settings::new(store.catalog.table).update(&name.lossy(), &text.text()).err(),
        };
        given(format!("{}\n", fault.ok_or(Status::Absent)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_environment(
    parser: Option<&mut optdef_parser>,
    settings: Option<&optdef_settings>,
) -> Status {
    status(|| {
        let (setup, store) = (required(parser)?, required(settings)?);
        if setup.catalog.table != store.catalog.table {
            return Err(Status::WrongTable);
        }
        setup.set_environment(&store.settings);
        Ok(())
    })
}
