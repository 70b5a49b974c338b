//! `optdef_descriptor`: what a table says about an option.
//!
//! The caller owns each one, so that no table pays for C strings that nobody asks for.

use std::ffi::c_char;

use super::boundary::{Out, Status, Text, answer, answer_array};
use super::catalog::{self, Catalog};
use super::pool::Pool;
use super::table::{Source, catalog, optdef_bundled_table};
use crate::common::value::{Scalar, Value};
use crate::table::data::Shape;
use crate::table::{self, Descriptor, Key, Label, Tag, ValueType};

/// `OPTDEF_TYPE_*`
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Type {
    None,
    Bool,
    Int,
    Uint,
    String,
    Enum,
    Mask,
    UintList,
    Char,
    BoolList,
    IntList,
    StringList,
    EnumList,
    MaskList,
    CharList,
}

impl Type {
    pub fn of(option: Descriptor) -> Self {
        option.value_type().map_or(Self::None, Self::new)
    }

    pub fn new(of: ValueType) -> Self {
        let (one, several) = match of.scalar {
            Scalar::Bool => (Self::Bool, Self::BoolList),
            Scalar::Integer(integer) if integer.signed => (Self::Int, Self::IntList),
            Scalar::Integer(_) => (Self::Uint, Self::UintList),
            Scalar::Char { .. } => (Self::Char, Self::CharList),
            Scalar::Text | Scalar::Macro | Scalar::Path => (Self::String, Self::StringList),
            Scalar::Enum { .. } => (Self::Enum, Self::EnumList),
            Scalar::Mask(_) => (Self::Mask, Self::MaskList),
        };
        match of.shape {
            Shape::One => one,
            Shape::List | Shape::Array { .. } => several,
        }
    }
}

/// `OPTDEF_STANDING_*`
#[repr(u32)]
enum Standing {
    Current,
    Discouraged,
    Deprecated,
    Ignored,
}

/// `optdef_descriptor`. Only the library allocates one, so a new field can go after the last that C sees.
#[repr(C)]
struct Description {
    id: u32,
    info: u32,
    r#type: Type,
    standing: Standing,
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

impl Description {
    fn new(option: Descriptor, catalog: &Catalog) -> Self {
        let number = |row: usize| catalog.options.numbers[row];
        let mut pool = Pool::default();
        let range = option.value_type().and_then(|of| of.range()).unwrap_or(0..=0);
        Self {
            id: number(option.index()),
            info: option.info().bits(),
            r#type: Type::of(option),
            standing: match option.status() {
                table::Status::Current => Standing::Current,
                table::Status::Discouraged(_) => Standing::Discouraged,
                table::Status::Deprecated(_) => Standing::Deprecated,
                table::Status::Ignored(_) => Standing::Ignored,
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
            alias_of: option.row().alias.map_or(0, |alias| number(alias.target.into())),
            family: option.family().map_or(0, |it| catalog.families.numbers[usize::from(it.index)]),
            tags: pool.texts(option.tags().map(Tag::name)).0,
            pool,
        }
    }
}

fn bundled(number: u32) -> Result<&'static Catalog, Status> {
    catalog(optdef_bundled_table(number)).map_err(|_| Status::BadArgument)
}

impl Catalog {
    fn ids(&self) -> (*const u32, usize) {
        (self.options.numbers.as_ptr(), self.options.numbers.len())
    }

    fn find(&self, name: &Text) -> Result<u32, Status> {
        let option = str::from_utf8(name.bytes()).ok().and_then(|name| self.table.option(name));
        Ok(self.options.numbers[option.ok_or(Status::UnknownId)?.index()])
    }

    fn describe(&self, id: u32) -> Result<*const Description, Status> {
        Ok(Box::into_raw(Box::new(Description::new(self.descriptor(id)?, self))))
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_ids(
    table: u32,
    ids: Out<'_, *const u32>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(ids, count, || Ok(bundled(table)?.ids()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_options(
    table: Option<&Source>,
    ids: Out<'_, *const u32>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(ids, count, || Ok(catalog(table)?.ids()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_find_id(table: u32, name: Text, id: Out<'_, u32>) -> Status {
    answer(id, || bundled(table)?.find(&name))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_find_id(table: Option<&Source>, name: Text, id: Out<'_, u32>) -> Status {
    answer(id, || catalog(table)?.find(&name))
}

/// No two options of the bundled tables have one number, so an id alone names an option.
#[unsafe(no_mangle)]
extern "C" fn optdef_describe(id: u32, descriptor: Out<'_, *const Description>) -> Status {
    answer(descriptor, || catalog::OPENCL.describe(id).or_else(|_| catalog::HIP.describe(id)))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_describe(
    table: Option<&Source>,
    id: u32,
    descriptor: Out<'_, *const Description>,
) -> Status {
    answer(descriptor, || catalog(table)?.describe(id))
}

/// # Safety
///
/// `descriptor` is null, or came from [`Catalog::describe`] and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_descriptor_free(descriptor: *const Description) {
    if !descriptor.is_null() {
        // SAFETY: it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(descriptor.cast_mut()) });
    }
}
