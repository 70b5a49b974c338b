//! The struct of variables that generated C declares, and how the library fills one.
//!
//! The C compiler decides where each field lies, and the generated source passes that on as a list
//! of [`Field`]s. A struct starts as a copy of the defaults, and only the variables that the parse
//! changed are written. A large struct is not even copied: one that has been freed is used again.

use std::ffi::c_void;
use std::sync::Mutex;

use strum::FromRepr;

use super::boundary::{Status, caught};
use super::handle::Handle;
use super::index::Index;
use super::pool::{Pool, address};
use super::table::{Source, catalog};
use crate::common::value::Value;
use crate::options::Options;
use crate::table::image::number::value_number;
use crate::table::{Descriptor, LoadedVariables, Table};

const POINTER: usize = size_of::<usize>();

/// Copying a struct of up to this size costs less than keeping one for later.
const SMALL_STRUCT_BYTES: usize = 4096;

/// `optdef_field`
#[repr(C)]
pub(super) struct Field {
    id: u32,
    form: u32,
    offset: u32,
    size: u32,
}

/// `OPTDEF_FIELD_*`
#[derive(Clone, Copy, FromRepr)]
#[repr(u32)]
enum Form {
    /// Whether the variable has a value.
    Present = 1,
    Number = 2,
    Text = 3,
    /// A pointer to numbers, and then their count.
    Numbers = 4,
    /// A pointer to strings, and then their count.
    Texts = 5,
}

/// A [`Field`] that has been checked.
#[derive(Clone, Copy)]
struct Slot {
    form: Form,
    offset: usize,
    /// The bytes of a number, or of each number in a list.
    size: usize,
}

pub(super) struct Layout {
    /// Sorted by the position of their option, which is the first of each pair.
    slots: Vec<(usize, Slot)>,
    /// For each option, its first place in `slots`.
    starts: Vec<usize>,
    defaults: Vec<u8>,
    /// What the defaults point to.
    _default_texts: Pool,
    /// The memory of a freed struct, which holds the defaults again.
    spare: Mutex<Option<Vec<u8>>>,
}

/// A filled struct, with the strings and arrays that it points to.
pub(super) struct Filled {
    /// The struct starts at the first aligned address.
    bytes: Vec<u8>,
    _pool: Pool,
    /// If the struct is large: its layout, and the rows whose fields were written.
    reusable: Option<(&'static Layout, Vec<usize>)>,
}

impl Layout {
    pub fn new(table: Table, ids: Index, fields: &[Field], size: usize) -> Result<Self, String> {
        let checked = |field: &Field| {
            let slot = Slot::new(field).filter(|slot| slot.offset + slot.width() <= size);
            let pair = ids.position(field.id).ok().zip(slot);
            pair.ok_or("its struct does not fit its options; generate the sources again")
        };
        let slots = fields.iter().map(checked).collect::<Result<Vec<_>, _>>()?;
        if !slots.is_sorted_by_key(|&(row, _)| row) {
            return Err("its fields are out of order; generate the sources again".into());
        }
        let (mut defaults, mut pool) = (vec![0; size], Pool::default());
        for &(row, slot) in &slots {
            let default = Descriptor::new(table, row).default_value().unwrap_or(Value::Absent);
            slot.write(&default, &mut defaults, &mut pool);
        }
        let start = |row| slots.partition_point(|&(earlier, _)| earlier < row);
        let starts = (0..=table.options().len()).map(start).collect();
        Ok(Self { slots, starts, defaults, _default_texts: pool, spare: Mutex::default() })
    }

    pub fn fill(&'static self, options: &Options<'static, LoadedVariables<'static>>) -> Filled {
        let is_large = self.defaults.len() > SMALL_STRUCT_BYTES;
        let spare = is_large.then(|| self.spare.try_lock().ok()?.take()).flatten();
        let (mut bytes, mut pool) =
            (spare.unwrap_or_else(|| self.copy_defaults()), Pool::default());
        let (start, changed) = (start_of(bytes.as_ptr()), options.variables().changed());
        for (row, value) in changed {
            for slot in self.slots_of(usize::from(*row)) {
                slot.write(value, &mut bytes[start..], &mut pool);
            }
        }
        let rows = || changed.iter().map(|&(row, _)| row.into()).collect();
        Filled { bytes, _pool: pool, reusable: is_large.then(|| (self, rows())) }
    }

    fn copy_defaults(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.defaults.len() + size_of::<u64>());
        bytes.resize(start_of(bytes.as_ptr()), 0);
        bytes.extend_from_slice(&self.defaults);
        bytes
    }

    fn slots_of(&self, row: usize) -> impl Iterator<Item = Slot> {
        self.slots[self.starts[row]..self.starts[row + 1]].iter().map(|&(_, slot)| slot)
    }
}

/// Where the struct starts in memory that begins at `first`.
fn start_of(first: *const u8) -> usize {
    first.align_offset(size_of::<u64>())
}

impl Filled {
    pub fn as_ptr(&self) -> *const c_void {
        self.bytes.as_ptr().wrapping_add(start_of(self.bytes.as_ptr())).cast()
    }
}

impl Drop for Filled {
    fn drop(&mut self) {
        let Some((layout, rows)) = &self.reusable else { return };
        let start = start_of(self.bytes.as_ptr());
        for slot in rows.iter().flat_map(|&row| layout.slots_of(row)) {
            let place = slot.offset..slot.offset + slot.width();
            self.bytes[start..][place.clone()].copy_from_slice(&layout.defaults[place]);
        }
        // If another thread is at the spare, this struct is simply freed.
        if let Ok(mut spare) = layout.spare.try_lock() {
            *spare = Some(std::mem::take(&mut self.bytes));
        }
    }
}

impl Slot {
    fn new(field: &Field) -> Option<Self> {
        let (offset, size) = (field.offset as usize, field.size as usize);
        let slot = Self { form: Form::from_repr(field.form)?, offset, size };
        matches!(size, 1 | 2 | 4 | 8).then_some(slot)
    }

    /// The bytes that it takes in the struct.
    fn width(self) -> usize {
        match self.form {
            Form::Present | Form::Number => self.size,
            Form::Text => POINTER,
            Form::Numbers | Form::Texts => 2 * POINTER,
        }
    }

    fn write(self, value: &Value<'_>, variables: &mut [u8], pool: &mut Pool) {
        let place = &mut variables[self.offset..][..self.width()];
        let items = if let Value::List(items) = value { &items[..] } else { &[] };
        let is_present = *value != Value::Absent;
        let array = match self.form {
            Form::Present => return write_number(is_present.into(), place),
            Form::Number => return write_number(number(value), place),
            Form::Text => {
                let text = pool.optional_text(is_present.then(|| value.to_text()));
                return place.copy_from_slice(&address(text));
            }
            Form::Numbers => {
                let mut array = vec![0; items.len() * self.size];
                for (item, place) in items.iter().zip(array.chunks_exact_mut(self.size)) {
                    write_number(number(item), place);
                }
                address(pool.aligned(&array))
            }
            Form::Texts => address(pool.texts(items.iter().map(Value::to_text)).0),
        };
        place.copy_from_slice([array, items.len().to_ne_bytes()].as_flattened());
    }
}

/// The bits that stand for a value in a C variable. They are zero while it is absent.
fn number(value: &Value<'_>) -> u64 {
    match *value {
        Value::Bool(value) => value.into(),
        Value::Signed(value) => value.cast_unsigned(),
        Value::Unsigned(value) | Value::Mask(value) => value,
        Value::Char(value) => value.into(),
        Value::Enum(choice) => value_number(choice.index()).into(),
        Value::Absent | Value::Text(_) | Value::Path(_) | Value::List(_) => 0,
    }
}

fn write_number(number: u64, place: &mut [u8]) {
    let unused = if cfg!(target_endian = "big") { size_of::<u64>() - place.len() } else { 0 };
    place.copy_from_slice(&number.to_ne_bytes()[unused..][..place.len()]);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_variables(options: Option<&Handle>, table: Option<&Source>) -> *const c_void {
    let filled = || -> Result<_, Status> {
        Ok(options.ok_or(Status::Null)?.variables(catalog(table)?)?.as_ptr())
    };
    caught(filled).and_then(Result::ok).unwrap_or(std::ptr::null())
}
