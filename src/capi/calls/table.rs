//! What a table says about itself and its options.

use std::ffi::{CStr, c_char};

use crate::capi::boundary::{CText, Out, answer, answer_array, given, optdef_status};
use crate::capi::catalog::Catalog;
use crate::capi::pool::Pool;
use crate::capi::table::{catalog, optdef_table};
use crate::capi::value::TypeCode;
use crate::common::value::Value;
use crate::emit::doc::{Audience, Manual};
use crate::table::{self, Descriptor, Label, Tag};

/// `OPTDEF_STANDING_*`
#[repr(u32)]
enum StandingCode {
    Current,
    Discouraged,
    Deprecated,
    Ignored,
}

/// Only the library allocates one, so a new field can go after the last that C sees. The caller
/// frees it, so that no table pays for C strings that nobody asks for.
#[repr(C)]
struct optdef_descriptor {
    id: u32,
    info: u32,
    r#type: TypeCode,
    standing: StandingCode,
    name: *const c_char,
    help: *const c_char,
    default_value: *const c_char,
    bare_value: *const c_char,
    patterns: *const *const c_char,
    names: *const *const c_char,
    values: *const *const c_char,
    modes: *const *const c_char,
    stages: *const *const c_char,
    min: i64,
    max: u64,
    is_cached: bool,
    is_privileged: bool,
    c_name: *const c_char,
    alias_of: u32,
    family: u32,
    tags: *const *const c_char,
    /// What the pointers lead to. C does not see this.
    pool: Pool,
}

fn text_of(value: Option<Value<'_>>, pool: &mut Pool) -> *const c_char {
    pool.optional_text(value.as_ref().filter(|value| **value != Value::Absent).map(Value::to_text))
}

impl optdef_descriptor {
    fn new(option: Descriptor, catalog: &Catalog) -> Self {
        let mut pool = Pool::default();
        let range = option.value_type().and_then(|of| of.range()).unwrap_or(0..=0);
        Self {
            id: catalog.id(option),
            info: option.info().bits(),
            r#type: TypeCode::of(option),
            standing: match option.status() {
                table::Status::Current => StandingCode::Current,
                table::Status::Discouraged(_) => StandingCode::Discouraged,
                table::Status::Deprecated(_) => StandingCode::Deprecated,
                table::Status::Ignored(_) => StandingCode::Ignored,
            },
            name: pool.text(option.id()),
            help: pool.text(option.help()),
            default_value: text_of(option.default_value(), &mut pool),
            bare_value: text_of(option.bare_value(), &mut pool),
            patterns: pool.texts(option.patterns().iter().copied()).0,
            names: pool.texts(option.names()).0,
            values: pool.texts(option.value_type().into_iter().flat_map(|of| of.names())).0,
            modes: pool.texts(option.modes()).0,
            stages: pool.texts(option.stages().map(Label::name)).0,
            min: i64::try_from(*range.start()).unwrap_or(i64::MAX),
            max: u64::try_from(*range.end()).unwrap_or(0),
            is_cached: option.is_cached(),
            is_privileged: option.is_privileged(),
            c_name: pool.text(option.c_name()),
            alias_of: option.alias_of().map_or(0, |target| catalog.id(target)),
            family: option.family().map_or(0, |it| catalog.families.numbers[it.index]),
            tags: pool.texts(option.tags().map(Tag::name)).0,
            pool,
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_error(table: Option<&optdef_table>) -> *const c_char {
    let fault = table.map_or(Some(c"the table is null"), |table| table.catalog().err());
    fault.map_or(std::ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_options(
    table: Option<&optdef_table>,
    ids: Out<'_, *const u32>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(ids, count, || {
        let numbers = &catalog(table)?.options.numbers;
        Ok((numbers.as_ptr(), numbers.len()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_find_id(
    table: Option<&optdef_table>,
    name: CText,
    id: Out<'_, u32>,
) -> optdef_status {
    answer(id, || {
        let catalog = catalog(table)?;
        Ok(catalog.id(catalog.table.option(&name.lossy()).ok_or(optdef_status::UnknownId)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_describe(
    table: Option<&optdef_table>,
    id: u32,
    descriptor: Out<'_, *const optdef_descriptor>,
) -> optdef_status {
    answer(descriptor, || {
        let catalog = catalog(table)?;
        let described = optdef_descriptor::new(catalog.descriptor(id)?, catalog);
        Ok(Box::into_raw(Box::new(described)).cast_const())
    })
}

/// # Safety
///
/// `descriptor` is null, or came from [`optdef_table_describe`] and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_descriptor_free(descriptor: *const optdef_descriptor) {
    if !descriptor.is_null() {
        // SAFETY: the pointer came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(descriptor.cast_mut()) });
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_help(
    table: Option<&optdef_table>,
    audience: u32,
    columns: usize,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || {
        let audience = match audience {
            0 => Audience::Public,
            1 => Audience::Support,
            2 => Audience::Product,
            3 => Audience::Internal,
            _ => return Err(optdef_status::BadArgument),
        };
        given(Manual::new(catalog(table)?.table).audience(audience).help(columns))
    })
}
