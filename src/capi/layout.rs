//! The struct of variables that generated C declares, and how the library fills one.
//!
//! The C compiler decides where each field lies, and the generated source passes that on as a list
//! of [`optdef_field`]s. A struct starts as a copy of the defaults, and only the variables that the
//! parse changed are written.

use std::ffi::c_void;

use strum::FromRepr;

use super::index::Index;
use super::pool::{Pool, address};
use super::value::bits;
use crate::common::value::{Scalar, Value};
use crate::table::data::RowIndex;
use crate::table::image::number::Numbering;
use crate::table::{Descriptor, Table};

const POINTER: usize = size_of::<usize>();

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub(super) struct optdef_field {
    id: u32,
    form: u32,
    offset: u32,
    size: u32,
}

/// `OPTDEF_FIELD_*`
#[derive(Clone, Copy, FromRepr)]
#[repr(u32)]
enum FieldForm {
    /// Whether the variable has a value.
    Present = 1,
    Number = 2,
    Text = 3,
    /// A pointer to numbers, and then their count.
    Numbers = 4,
    /// A pointer to strings, and then their count.
    Texts = 5,
}

/// An [`optdef_field`] that has been checked.
struct Slot {
    row: usize,
    form: FieldForm,
    offset: usize,
    /// The bytes of a number, or of each number in a list.
    size: usize,
    scalar: Scalar,
    numbering: Numbering,
}

pub(super) struct Layout {
    /// Sorted by row.
    slots: Vec<Slot>,
    /// For each row, its first place in `slots`.
    starts: Vec<usize>,
    defaults: Vec<u8>,
    /// What the defaults point to.
    _default_texts: Pool,
}

/// A filled struct, with the strings and arrays that it points to.
pub(super) struct Filled {
    /// The struct starts at the first aligned address.
    bytes: Vec<u8>,
    _pool: Pool,
}

impl Layout {
    /// `None` if the `fields` are not those of a struct of `size` bytes for this table.
    pub fn new(
        table: Table,
        ids: &Index,
        numbering: Numbering,
        fields: &[optdef_field],
        size: usize,
    ) -> Option<Self> {
        let checked = |field: &optdef_field| {
            let row = ids.position(field.id).ok()?;
            let slot = Slot {
                row,
                form: FieldForm::from_repr(field.form)?,
                offset: field.offset as usize,
                size: field.size as usize,
                scalar: table.0.rows[row].scalar,
                numbering,
            };
            let fits = matches!(slot.size, 1 | 2 | 4 | 8) && slot.offset + slot.width() <= size;
            fits.then_some(slot)
        };
        let slots = fields.iter().map(checked).collect::<Option<Vec<_>>>()?;
        if !slots.is_sorted_by_key(|slot| slot.row) {
            return None;
        }
        let (mut defaults, mut pool) = (vec![0; size], Pool::default());
        for slot in &slots {
            let default = Descriptor::new(table, slot.row).default_value();
            slot.write(&default.unwrap_or(Value::Absent), &mut defaults, &mut pool);
        }
        let start = |row| slots.partition_point(|slot| slot.row < row);
        let starts = (0..=table.options().len()).map(start).collect();
        Some(Self { slots, starts, defaults, _default_texts: pool })
    }

    /// A struct in which all but the `changed` variables have their defaults.
    pub fn fill(&self, changed: &[(RowIndex, Value<'_>)]) -> Filled {
        let mut bytes = Vec::with_capacity(self.defaults.len() + size_of::<u64>());
        let (start, mut pool) = (start_of(bytes.as_ptr()), Pool::default());
        bytes.resize(start, 0);
        bytes.extend_from_slice(&self.defaults);
        for (row, value) in changed {
            let row = usize::from(*row);
            for slot in &self.slots[self.starts[row]..self.starts[row + 1]] {
                slot.write(value, &mut bytes[start..], &mut pool);
            }
        }
        Filled { bytes, _pool: pool }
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

impl Slot {
    /// The bytes that the field takes in the struct.
    fn width(&self) -> usize {
        match self.form {
            FieldForm::Present | FieldForm::Number => self.size,
            FieldForm::Text => POINTER,
            FieldForm::Numbers | FieldForm::Texts => 2 * POINTER,
        }
    }

    #[inline(always)]
    fn write(&self, value: &Value<'_>, variables: &mut [u8], pool: &mut Pool) {
        let place = &mut variables[self.offset..][..self.width()];
        match self.form {
            FieldForm::Present => write_number((!matches!(value, Value::Absent)).into(), place),
            FieldForm::Number => write_number(self.number(value), place),
            FieldForm::Text => write_text(value, place, pool),
            FieldForm::Numbers | FieldForm::Texts => self.write_list(value, place, pool),
        }
    }

    #[inline(never)]
    fn write_list(&self, value: &Value<'_>, place: &mut [u8], pool: &mut Pool) {
        let items = if let Value::List(items) = value { &items[..] } else { &[] };
        let array = if let FieldForm::Texts = self.form {
            address(pool.texts(items.iter().map(Value::to_text)).0)
        } else {
            let mut array = vec![0; items.len() * self.size];
            for (item, place) in items.iter().zip(array.chunks_exact_mut(self.size)) {
                write_number(self.number(item), place);
            }
            address(pool.aligned(&array))
        };
        place.copy_from_slice([array, items.len().to_ne_bytes()].as_flattened());
    }

    #[inline]
    fn number(&self, value: &Value<'_>) -> u64 {
        bits(self.numbering, self.scalar, value)
    }
}

#[inline(never)]
fn write_text(value: &Value<'_>, place: &mut [u8], pool: &mut Pool) {
    let text = (!matches!(value, Value::Absent)).then(|| value.to_text());
    place.copy_from_slice(&address(pool.optional_text(text)));
}

#[inline]
fn write_number(number: u64, place: &mut [u8]) {
    // With its length known, a copy is one instruction and not a call.
    match place.len() {
        1 => place[0] = number as u8,
        2 => place.copy_from_slice(&(number as u16).to_ne_bytes()),
        4 => place.copy_from_slice(&(number as u32).to_ne_bytes()),
        _ => place.copy_from_slice(&number.to_ne_bytes()),
    }
}
