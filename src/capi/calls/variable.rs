//! The variables: one by its id, or all as the struct of generated sources.

use std::ffi::{c_char, c_void};

use crate::capi::boundary::{Lent, Out, answer, caught, copy_out, optdef_status, required};
use crate::capi::catalog::{HeaderKind, bundled_value_number};
use crate::capi::handle::{accepted, optdef_options};
use crate::capi::layout::Filled;
use crate::capi::loans::Loan;
use crate::capi::table::{catalog, optdef_table};
use crate::capi::value::{TypeCode, enum_constant};
use crate::common::value::Value;
use crate::table::Descriptor;

#[unsafe(no_mangle)]
extern "C" fn optdef_variables(
    options: Option<&optdef_options>,
    table: Option<&optdef_table>,
) -> *const c_void {
    let filled = || accepted(options).and(required(options))?.variables(catalog(table)?);
    caught(filled).and_then(Result::ok).map_or(std::ptr::null(), Filled::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_variables_to_read(
    options: Option<&optdef_options>,
    table: Option<&optdef_table>,
    id: u32,
    variables: Out<'_, *const c_void>,
) -> optdef_status {
    answer(variables, || {
        let handle = required(options)?;
        let filled = handle.variables(catalog(table)?)?;
        handle.variable(id).map(|_| filled.as_ptr())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_seen(
    options: Option<&optdef_options>,
    id: u32,
    seen: Out<'_, bool>,
) -> optdef_status {
    answer(seen, || {
        let (options, catalog) = accepted(options)?;
        Ok(options.is_seen(catalog.descriptor(id)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_written(
    options: Option<&optdef_options>,
    id: u32,
    written: Out<'_, bool>,
) -> optdef_status {
    answer(written, || {
        let (options, catalog) = accepted(options)?;
        Ok(options.is_written(catalog.descriptor(id)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_bool(
    options: Option<&optdef_options>,
    id: u32,
    value: Out<'_, bool>,
) -> optdef_status {
    answer(value, || match required(options)?.variable(id)? {
        (_, Value::Bool(value)) => Ok(value),
        other => Err(mismatch(other, &[TypeCode::Bool])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_int(
    options: Option<&optdef_options>,
    id: u32,
    value: Out<'_, i64>,
) -> optdef_status {
    answer(value, || match required(options)?.variable(id)? {
        (_, Value::Signed(value)) => Ok(value),
        other => Err(mismatch(other, &[TypeCode::Int])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_uint(
    options: Option<&optdef_options>,
    id: u32,
    value: Out<'_, u64>,
) -> optdef_status {
    answer(value, || match required(options)?.variable(id)? {
        (_, Value::Unsigned(value) | Value::Mask(value)) => Ok(value),
        (_, Value::Char(value)) => Ok(value.into()),
        other => Err(mismatch(other, &[TypeCode::Uint, TypeCode::Mask, TypeCode::Char])),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_enum(
    options: Option<&optdef_options>,
    id: u32,
    value: Out<'_, u32>,
) -> optdef_status {
    answer(value, || {
        let handle = required(options)?;
        let (option, choice) = match handle.variable(id)? {
            (option, Value::Enum(choice)) => (option, choice),
            other => return Err(mismatch(other, &[TypeCode::Enum])),
        };
        let catalog = handle.catalog()?;
        match (catalog.origin, catalog.table.name()) {
            (HeaderKind::Bundled, name) => {
                Ok(bundled_value_number(name, option.id(), choice.name()))
            }
            // Such a table has the ids of `optdef.h` but constants of its own for the values, and the
            // call cannot tell which of the two the program will compare with.
            (HeaderKind::Generated { .. }, "opencl" | "hip") => Err(optdef_status::WrongTable),
            (HeaderKind::Generated { .. }, _) => {
                enum_constant(catalog.bits(option.row().scalar, &Value::Enum(choice)))
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_get_string(
    options: Option<&optdef_options>,
    id: u32,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || match required(options)?.variable(id)? {
        (_, value @ (Value::Text(_) | Value::Path(_) | Value::Enum(_))) => {
            let loans = required(options)?.loans();
            loans.lend_text(Loan::Text { id }, || Ok(Lent::new(value.to_text())))
        }
        other => Err(mismatch(other, &[TypeCode::String, TypeCode::Enum])),
    })
}

/// # Safety
///
/// `items` is null, or has room for `capacity` numbers.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_get_uint_list(
    options: Option<&optdef_options>,
    id: u32,
    items: *mut u64,
    capacity: usize,
    count: Out<'_, usize>,
) -> optdef_status {
    answer(count, || match required(options)?.variable(id)? {
        (option, Value::List(values)) if TypeCode::of(option) == TypeCode::UintList => {
            let number = |it: &Value<'_>| if let Value::Unsigned(n) = *it { Some(n) } else { None };
            // SAFETY: the caller's promise is the same.
            unsafe { copy_out(values.iter().filter_map(number), items, capacity) }
        }
        other => Err(mismatch(other, &[TypeCode::UintList])),
    })
}

/// Why a getter of these types has no answer. The wrong getter fails even while there is no value,
/// so that the mistake does not wait for a user who writes the option.
fn mismatch((option, value): (Descriptor, Value<'_>), types: &[TypeCode]) -> optdef_status {
    let fits = types.contains(&TypeCode::of(option));
    if value == Value::Absent && fits { optdef_status::Absent } else { optdef_status::WrongType }
}
