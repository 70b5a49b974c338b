//! Questions about one option, by id.

use std::ffi::c_char;

use super::boundary::{Out, Status, answer, required};
use super::descriptor::Type;
use super::handle::{Handle, accepted, either};
use crate::common::value::Value;
use crate::table::Descriptor;

#[unsafe(no_mangle)]
extern "C" fn optdef_is_seen(options: Option<&Handle>, id: u32, seen: Out<'_, bool>) -> Status {
    answer(seen, || {
        let (options, catalog) = accepted(options)?;
        Ok(either!(options, it => it.is_seen(catalog.id(id)?)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_written(
    options: Option<&Handle>,
    id: u32,
    written: Out<'_, bool>,
) -> Status {
    answer(written, || {
        let (options, catalog) = accepted(options)?;
        Ok(either!(options, it => it.is_written(catalog.id(id)?)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_bool(options: Option<&Handle>, id: u32, value: Out<'_, bool>) -> Status {
    answer(value, || match variable(options, id)? {
        (_, Value::Bool(value)) => Ok(value),
        other => Err(mismatch(other, &[Type::Bool])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_int(options: Option<&Handle>, id: u32, value: Out<'_, i64>) -> Status {
    answer(value, || match variable(options, id)? {
        (_, Value::Signed(value)) => Ok(value),
        other => Err(mismatch(other, &[Type::Int])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_uint(options: Option<&Handle>, id: u32, value: Out<'_, u64>) -> Status {
    answer(value, || match variable(options, id)? {
        (_, Value::Unsigned(value) | Value::Mask(value)) => Ok(value),
        (_, Value::Char(value)) => Ok(value.into()),
        other => Err(mismatch(other, &[Type::Uint, Type::Mask, Type::Char])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_enum(options: Option<&Handle>, id: u32, value: Out<'_, u32>) -> Status {
    answer(value, || match variable(options, id)? {
        (option, Value::Enum(choice)) => Ok(accepted(options)?.1.value_number(option, choice)),
        other => Err(mismatch(other, &[Type::Enum])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_string(
    options: Option<&Handle>,
    id: u32,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || match variable(options, id)? {
        (_, value @ (Value::Text(_) | Value::Path(_) | Value::Enum(_))) => {
            Ok(required(options)?.lend(id, &value.to_text()))
        }
        other => Err(mismatch(other, &[Type::String, Type::Enum])),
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
        let values = match variable(options, id)? {
            (option, Value::List(values)) if Type::of(option) == Type::UintList => values,
            other => return Err(mismatch(other, &[Type::UintList])),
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

#[inline]
fn variable(options: Option<&Handle>, id: u32) -> Result<(Descriptor, Value<'_>), Status> {
    let (options, catalog) = accepted(options)?;
    let value = either!(options, it => it.get(catalog.id(id)?));
    Ok((catalog.descriptor(id)?, value.ok_or(Status::WrongType)?))
}

/// Why a getter of these types has no answer. The wrong getter fails even while there is no value,
/// so that the mistake does not wait for a user who writes the option.
fn mismatch((option, value): (Descriptor, Value<'_>), types: &[Type]) -> Status {
    let fits = types.contains(&Type::of(option));
    if value == Value::Absent && fits { Status::Absent } else { Status::WrongType }
}
