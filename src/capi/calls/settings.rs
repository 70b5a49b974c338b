//! Reading and overriding settings.

use std::ffi::c_char;

use clap_lex::OsStrExt;

use crate::capi::boundary::{
    CText, Out, answer, answer_array, array, given, optdef_status, required, status,
};
use crate::capi::parser::optdef_parser;
use crate::capi::setting_cell::Facts;
use crate::capi::settings::{
    optdef_guard, optdef_setting_value, optdef_settings, resolve, status_of,
};
use crate::capi::table::{catalog, optdef_table};
use crate::capi::value::{TypeCode, enum_constant};
use crate::parse::settings::{Entry, Settings};

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_from_env(
    table: Option<&optdef_table>,
    settings: Out<'_, Box<optdef_settings>>,
) -> optdef_status {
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
    variables: *const CText,
    count: usize,
    settings: Out<'_, Box<optdef_settings>>,
) -> optdef_status {
    // SAFETY: the caller's promise is the same.
    let variables = unsafe { array(variables, count) };
    answer(settings, || {
        let catalog = catalog(table)?;
        let texts = Vec::from_iter(required(variables)?.iter().map(CText::text));
        let pairs = texts.iter().map(|text| text.split_once("=").ok_or(optdef_status::BadArgument));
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
    settings.map_or(c"error: the handle is null\n".as_ptr(), |settings| settings.log.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_names(
    settings: Option<&optdef_settings>,
    names: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(names, count, || required(settings).map(|it| it.names.as_array()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_environment(
    parser: Option<&mut optdef_parser>,
    settings: Option<&optdef_settings>,
) -> optdef_status {
    status(|| {
        let (parser, shared) = (required(parser)?, &required(settings)?.shared);
        if parser.catalog.table != shared.catalog.table {
            return Err(optdef_status::WrongTable);
        }
        parser.set_environment(&shared.settings);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_read(
    settings: Option<&optdef_settings>,
    position: usize,
    value: Out<'_, optdef_setting_value>,
) -> optdef_status {
    let (Some(settings), Some(value)) = (settings, value) else { return optdef_status::Null };
    let Some((read, status)) = settings.shared.read_quickly(position) else {
        return read_slowly(settings, position, Some(value));
    };
    value.write(read);
    status
}

#[inline(never)]
fn read_slowly(
    settings: &optdef_settings,
    position: usize,
    value: Out<'_, optdef_setting_value>,
) -> optdef_status {
    status(|| {
        let entry = settings.shared.settings.entry_by_position(position);
        let (read, status) = settings.shared.read(&entry.ok_or(optdef_status::UnknownId)?)?;
        required(value)?.write(read);
        Err(status)
    })
}

fn entry(settings: Option<&optdef_settings>, name: &CText) -> Result<Entry, optdef_status> {
    Ok(required(settings)?.shared.settings.entry(&name.lossy())?)
}

/// The entry of a setting, which must have one of these `types`.
fn typed_entry(
    settings: Option<&optdef_settings>,
    name: &CText,
    types: &[TypeCode],
) -> Result<Entry, optdef_status> {
    let entry = entry(settings, name)?;
    let fits = types.contains(&TypeCode::new(entry.descriptor().value_type()));
    if fits { Ok(entry) } else { Err(optdef_status::WrongType) }
}

/// Writes any value that the setting has, even the default that stands in for a bad one.
fn get_number<T>(
    settings: Option<&optdef_settings>,
    name: &CText,
    types: &[TypeCode],
    value: Out<'_, T>,
    narrow: fn(u64) -> Result<T, optdef_status>,
) -> optdef_status {
    status(|| {
        let (value, entry) = (required(value)?, typed_entry(settings, name, types)?);
        let (read, status) = required(settings)?.shared.read(&entry)?;
        if read.has_value {
            value.write(narrow(read.number)?);
        }
        Err(status)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_bool(
    settings: Option<&optdef_settings>,
    name: CText,
    value: Out<'_, bool>,
) -> optdef_status {
    get_number(settings, &name, &[TypeCode::Bool], value, |number| Ok(number != 0))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_int(
    settings: Option<&optdef_settings>,
    name: CText,
    value: Out<'_, i64>,
) -> optdef_status {
    get_number(settings, &name, &[TypeCode::Int], value, |number| Ok(number.cast_signed()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_uint(
    settings: Option<&optdef_settings>,
    name: CText,
    value: Out<'_, u64>,
) -> optdef_status {
    get_number(settings, &name, &[TypeCode::Uint, TypeCode::Mask, TypeCode::Char], value, Ok)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_enum(
    settings: Option<&optdef_settings>,
    name: CText,
    value: Out<'_, u32>,
) -> optdef_status {
    get_number(settings, &name, &[TypeCode::Enum], value, enum_constant)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_string(
    settings: Option<&optdef_settings>,
    name: CText,
    value: Out<'_, *const c_char>,
) -> optdef_status {
    status(|| {
        let value = required(value)?;
        let (read, facts) =
            resolve(&typed_entry(settings, &name, &[TypeCode::String, TypeCode::Enum])?);
        if facts.contains(Facts::HAS_VALUE) {
            value.write(given(read.to_text())?);
        }
        Err(status_of(facts))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_get_text(
    settings: Option<&optdef_settings>,
    name: CText,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || {
        let text = required(settings)?.shared.settings.get_text(&name.lossy())?;
        given(text.ok_or(optdef_status::Absent)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_origin(
    settings: Option<&optdef_settings>,
    name: CText,
    origin: Out<'_, u32>,
) -> optdef_status {
    answer(origin, || Ok((resolve(&entry(settings, &name)?).1 & Facts::ORIGIN).bits().into()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_explain(
    settings: Option<&optdef_settings>,
    name: CText,
    text: CText,
    message: Out<'_, *const c_char>,
) -> optdef_status {
    answer(message, || {
        let shared = &required(settings)?.shared;
        let fault = match text.is_null() {
            true => shared.settings.get_text(&name.lossy()).err(),
            false => Settings::new(shared.catalog.table).update(&name.lossy(), text.text()).err(),
        };
        given(format!("{}\n", fault.ok_or(optdef_status::Absent)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_update(
    settings: Option<&optdef_settings>,
    name: CText,
    text: CText,
) -> optdef_status {
    status(|| Ok(required(settings)?.shared.change(|it| it.update(&name.lossy(), text.text()))?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_clear(
    settings: Option<&optdef_settings>,
    name: CText,
) -> optdef_status {
    status(|| Ok(required(settings)?.shared.change(|it| it.clear(&name.lossy()))?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_reset(
    settings: Option<&optdef_settings>,
    name: CText,
) -> optdef_status {
    status(|| Ok(required(settings)?.shared.change(|it| it.reset(&name.lossy()))?))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_reset_all(settings: Option<&optdef_settings>) -> optdef_status {
    status(|| required(settings).map(|it| it.shared.change(Settings::reset_all)))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_update(
    settings: Option<&optdef_settings>,
    name: CText,
    text: CText,
    guard: Out<'_, Box<optdef_guard>>,
) -> optdef_status {
    answer(guard, || required(settings)?.guard(|it| it.scoped_update(&name.lossy(), text.text())))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_settings_scoped_clear(
    settings: Option<&optdef_settings>,
    name: CText,
    guard: Out<'_, Box<optdef_guard>>,
) -> optdef_status {
    answer(guard, || required(settings)?.guard(|it| it.scoped_clear_named(&name.lossy())))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_guard_free(guard: Option<Box<optdef_guard>>) {
    drop(guard);
}
