//! Questions about one option, by id.

use std::ffi::c_char;

use super::boundary::{Out, Status, answer, required};
use super::descriptor::Type;
use super::handle::{Handle, accepted, either};
use super::number::{Numbered, descriptor, value_number};
use crate::Value;
use crate::table::Key;

#[unsafe(no_mangle)]
extern "C" fn optdef_is_seen(options: Option<&Handle>, id: u32, seen: Out<'_, bool>) -> Status {
    answer(seen, || Ok(either!(accepted(options)?, it => it.is_seen(Numbered::from_number(id)?))))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_written(
    options: Option<&Handle>,
    id: u32,
    written: Out<'_, bool>,
) -> Status {
    answer(written, || {
        Ok(either!(accepted(options)?, it => it.is_written(Numbered::from_number(id)?)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_bool(options: Option<&Handle>, id: u32, value: Out<'_, bool>) -> Status {
    answer(value, || match variable(options, id)?.value {
        Value::Bool(value) => Ok(value),
        other => Err(mismatch(id, &other, &[Type::Bool])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_int(options: Option<&Handle>, id: u32, value: Out<'_, i64>) -> Status {
    answer(value, || match variable(options, id)?.value {
        Value::Signed(value) => Ok(value),
        other => Err(mismatch(id, &other, &[Type::Int])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_uint(options: Option<&Handle>, id: u32, value: Out<'_, u64>) -> Status {
    answer(value, || match variable(options, id)?.value {
        Value::Unsigned(value) | Value::Mask(value) => Ok(value),
        other => Err(mismatch(id, &other, &[Type::Uint, Type::Mask])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_enum(options: Option<&Handle>, id: u32, value: Out<'_, u32>) -> Status {
    answer(value, || match variable(options, id)?.value {
        Value::Enum(choice) => {
            let table = accepted(options)?.table();
            Ok(value_number(table.name(), descriptor(id)?.id(), choice.name()))
        }
        other => Err(mismatch(id, &other, &[Type::Enum])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_string(
    options: Option<&Handle>,
    id: u32,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || match variable(options, id)? {
        Variable {
            position,
            value: value @ (Value::Text(_) | Value::Path(_) | Value::Enum(_)),
        } => Ok(required(options)?.lend(position, &value.to_text())?.as_ptr()),
        other => Err(mismatch(id, &other.value, &[Type::String, Type::Enum])),
    })
}

/// # Safety
///
/// `items` is null, or has room for `capacity` numbers.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_get_uint_list(
    options: Option<&Handle>,
    id: u32,
    items: *mut u64,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    answer(count, || {
        if items.is_null() && capacity > 0 {
            return Err(Status::Null);
        }
        let values = match variable(options, id)?.value {
            Value::List(values) => values,
            other => return Err(mismatch(id, &other, &[Type::UintList])),
        };
        let numbers = values.iter().map(|value| match value {
            Value::Unsigned(number) => Ok(*number),
            _ => Err(Status::WrongType),
        });
        for (at, number) in numbers.take(capacity).enumerate() {
            // SAFETY: `at` is less than `capacity`, so `items` is not null and has room.
            unsafe { items.add(at).write(number?) };
        }
        Ok(values.len())
    })
}

struct Variable<'h> {
    /// The option's, in its table.
    position: usize,
    value: Value<'h>,
}

#[inline]
fn variable(options: Option<&Handle>, id: u32) -> Result<Variable<'_>, Status> {
    either!(accepted(options)?, options => {
        let id = Numbered::from_number(id)?;
        let value = options.get(id).ok_or(Status::WrongType)?;
        Ok(Variable { position: Key::index(id), value })
    })
}

/// Why a getter of these types has no answer. The wrong getter fails even while there is no value,
/// so that the mistake does not wait for a user who writes the option.
fn mismatch(id: u32, value: &Value<'_>, types: &[Type]) -> Status {
    let fits = || descriptor(id).is_ok_and(|option| types.contains(&Type::of(option)));
    if *value == Value::Absent && fits() { Status::Absent } else { Status::WrongType }
}
