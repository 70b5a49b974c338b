//! `optdef_descriptor`: what a table says about an option.
//!
//! The caller owns each one. C strings for whole tables would have to be global state.

use std::ffi::c_char;

use super::boundary::{Argv, Lent, Out, Status, Text, answer, answer_array};
use super::number::{self, Numbered};
use crate::table::{self, Descriptor, Key, Label};
use crate::{Table, Value, hip, opencl};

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
}

impl Type {
    /// A test fails if a bundled table gains a type that is missing here.
    pub fn of(option: Descriptor) -> Self {
        let name = option.value_type().map(|of| of.to_string()).unwrap_or_default();
        match name.split_once('[').map_or((&*name, false), |(item, _)| (item, true)) {
            ("bool", false) => Self::Bool,
            ("i32" | "i64", false) => Self::Int,
            ("u32" | "u64", false) => Self::Uint,
            ("string" | "macro" | "path", false) => Self::String,
            ("enum", false) => Self::Enum,
            ("mask", false) => Self::Mask,
            ("u32" | "u64", true) => Self::UintList,
            _ => Self::None,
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

/// Only the library allocates one, so a new field can go after the last that C sees.
#[repr(C)]
struct Description {
    id: u32,
    info: u32,
    value_type: Type,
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
    /// C does not see this.
    store: Store,
}

/// What the pointers of a [`Description`] lead to.
#[derive(Default)]
struct Store {
    texts: Vec<Lent>,
    lists: Vec<Argv>,
}

impl Store {
    fn text(&mut self, text: Lent) -> *const c_char {
        let pointer = text.as_ptr();
        self.texts.push(text);
        pointer
    }

    fn value(&mut self, value: Option<Value<'_>>) -> *const c_char {
        let value = value.filter(|value| *value != Value::Absent);
        value.map_or(std::ptr::null(), |value| self.text(Lent::new(value.to_text())))
    }

    fn list(&mut self, items: impl Iterator<Item = &'static str>) -> *const *const c_char {
        let list = Argv::new(items);
        let pointer = list.as_ptr();
        self.lists.push(list);
        pointer
    }
}

impl Description {
    fn new(id: u32, option: Descriptor) -> Self {
        let mut store = Store::default();
        let range = option.value_type().and_then(|of| of.range()).unwrap_or(0..=0);
        Self {
            id,
            info: option.info().bits(),
            value_type: Type::of(option),
            standing: match option.status() {
                table::Status::Current => Standing::Current,
                table::Status::Discouraged(_) => Standing::Discouraged,
                table::Status::Deprecated(_) => Standing::Deprecated,
                table::Status::Ignored(_) => Standing::Ignored,
            },
            name: store.text(Lent::new(option.id())),
            help: store.text(Lent::new(option.help())),
            default_value: store.value(option.default_value()),
            bare_value: store.value(option.bare_value()),
            patterns: store.list(option.patterns().iter().copied()),
            names: store.list(option.names()),
            values: store.list(option.value_type().into_iter().flat_map(|of| of.names())),
            modes: store.list(option.modes()),
            stages: store.list(option.stages().map(Label::name)),
            min: i64::try_from(*range.start()).unwrap_or(i64::MAX),
            max: u64::try_from(*range.end()).unwrap_or(0),
            is_cached: option.is_cached(),
            store,
        }
    }
}

/// An `OPTDEF_TABLE_*`, with the ids of its options.
fn table(number: u32) -> Result<(Table, &'static [u32]), Status> {
    match number {
        1 => Ok((opencl::TABLE, opencl::Id::NUMBERS)),
        2 => Ok((hip::TABLE, hip::Id::NUMBERS)),
        _ => Err(Status::BadArgument),
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_ids(
    number: u32,
    ids: Out<'_, *const u32>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(ids, count, || table(number).map(|(_, ids)| (ids.as_ptr(), ids.len())))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_find_id(number: u32, name: Text, id: Out<'_, u32>) -> Status {
    answer(id, || {
        let (table, ids) = table(number)?;
        let option = str::from_utf8(name.bytes()).ok().and_then(|name| table.option(name));
        Ok(ids[option.ok_or(Status::UnknownId)?.index()])
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_describe(id: u32, descriptor: Out<'_, Box<Description>>) -> Status {
    answer(descriptor, || Ok(Box::new(Description::new(id, number::descriptor(id)?))))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_descriptor_free(descriptor: Option<Box<Description>>) {
    drop(descriptor);
}
