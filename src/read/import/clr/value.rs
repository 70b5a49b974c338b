//! A row's type, range, default and bare value.

use std::ops::RangeInclusive;

use super::row::MacroRow;
use super::spelling::Spelled;
use crate::common::text::quoted;
use crate::read::import::report::{Remark, Spanned};
use crate::read::import::write::{TomlRow, TomlValue};
use crate::table::InfoType;

pub(super) fn add_keys(row: &MacroRow, spelled: &Spelled, entry: &mut TomlRow) {
    let name = row.of;
    let unstated = if spelled.has_value { InfoType::String } else { InfoType::Bool };
    if row.has_variable() {
        entry.add("type", TomlValue::string(name));
    } else if row.of != unstated {
        entry.add("value", TomlValue::string(name));
    }

    let default = match stated_range(row, &mut entry.notes) {
        Some(range) => number(row, range, entry),
        None => switch_or_string(row, &mut entry.notes),
    };
    if let Some(text) = row.default_string.value.as_ref().filter(|_| row.of != InfoType::String) {
        let message =
            format!("the type is {name}, so the default string {} is dropped", quoted(text));
        entry.notes.push(Remark::new(row.default_string.span, message, "check the type"));
    }
    match default {
        Some(default) if row.has_variable() => entry.add("default", default),
        Some(default) if row.default.value != 0 || row.of == InfoType::String => {
            entry.notes.push(Remark::new(
                row.default.span,
                format!("the option has no variable, so its default {default} is dropped"),
                "to keep it, give the option a 'type' and a 'default'",
            ));
        }
        _ => {}
    }
    if row.has_variable() && spelled.has_flag {
        bare(row, spelled, entry);
    }
}

/// The default, unless it is what a table assumes anyway.
fn switch_or_string(row: &MacroRow, notes: &mut Vec<Remark>) -> Option<TomlValue> {
    if let Some(Spanned { value: (min, max), span }) = row.bounds
        && !matches!((min, max), (0, 0 | 1))
    {
        let message =
            format!("only a number has a range, so the bounds {min} and {max} are dropped");
        notes.push(Remark::new(span, message, "check the type"));
    }
    let Spanned { value: number, span } = row.default;
    if row.of == InfoType::Bool {
        return (number != 0).then_some(TomlValue::Bool(true));
    }
    if number != 0 {
        let message = format!("the type is string, so the default {number} is dropped");
        notes.push(Remark::new(span, message, "check the type"));
    }
    row.default_string.value.clone().map(TomlValue::String)
}

/// Adds the `range` if it is narrower than the type's, and returns the default if it lies within.
fn number(row: &MacroRow, range: RangeInclusive<i128>, entry: &mut TomlRow) -> Option<TomlValue> {
    let (min, max) = (*range.start(), *range.end());
    if row.of.numbers().is_some_and(|whole| whole != range) {
        entry.add("range", TomlValue::pair((min, max)));
    }

    let (default, span) = (stated_default(row), row.default.span);
    if range.contains(&default) || !row.has_variable() {
        return Some(constant(row.of, default));
    }
    entry.notes.push(Remark::new(
        span,
        format!("the default {default} is outside the range {min} to {max}, and is left out"),
        "the variable is absent until the option is given; or widen 'range' and add a 'default'",
    ));
    None
}

/// The default of a row that is not a string, as C++ would store it.
pub(super) fn stated_default(row: &MacroRow) -> i128 {
    let written = row.default.value;
    match row.of.numbers() {
        Some(whole) => converted(written, &whole).unwrap_or(written),
        None => (written != 0).into(),
    }
}

/// The range of a row whose type has one.
pub(super) fn stated_range(
    row: &MacroRow,
    notes: &mut Vec<Remark>,
) -> Option<RangeInclusive<i128>> {
    let whole = row.of.numbers()?;
    Some(row.bounds.as_ref().map_or(whole.clone(), |bounds| range(bounds, &whole, notes)))
}

/// `number` as a table writes a value of this type.
pub(super) fn constant(of: InfoType, number: i128) -> TomlValue {
    match (of, u8::try_from(number)) {
        (InfoType::Bool, _) => TomlValue::Bool(number != 0),
        (InfoType::Char, Ok(code)) if code.is_ascii_graphic() => {
            TomlValue::string(char::from(code))
        }
        _ => TomlValue::Number(number),
    }
}

fn range(
    bounds: &Spanned<(i128, i128)>,
    whole: &RangeInclusive<i128>,
    notes: &mut Vec<Remark>,
) -> RangeInclusive<i128> {
    let ((min, max), (lowest, highest)) = (bounds.value, whole.clone().into_inner());
    // As the upper bound of an unsigned type, -1 is the usual way to write the greatest value.
    let top = if max < min && max < 0 { converted(max, whole).unwrap_or(max) } else { max };
    // The lower bound of a signed type may be written as its bits, as in 0x80000000.
    let bottom = if top < min { converted(min, whole).unwrap_or(min) } else { min };

    let range = bottom.max(lowest)..=top.min(highest);
    if range.is_empty() || (min, max) == (0, 0) {
        notes.push(Remark::new(
            bounds.span,
            format!(
                "the bounds {min} and {max} leave no choice, so the type's whole range is allowed"
            ),
            "add a 'range' if there should be one",
        ));
        return whole.clone();
    }
    if range != (bottom..=top) {
        notes.push(Remark::new(
            bounds.span,
            format!("the bounds {min} and {max} are cut to what the type can hold"),
            "use a wider type if the other values are needed",
        ));
    }
    range
}

/// The value with the same bits in a type of this `whole` range. `None` if bits would be lost.
fn converted(number: i128, whole: &RangeInclusive<i128>) -> Option<i128> {
    let size = whole.end() - whole.start() + 1;
    // `~0UL` has all 64 bits set, and stands for -1 too.
    let number = u64::try_from(number).map_or(number, |bits| (bits as i64).into());
    let wrapped = (number - whole.start()).rem_euclid(size) + whole.start();
    (-size / 2..size).contains(&number).then_some(wrapped)
}

/// Chooses what an option stores without a value. clr has that in its C++ code, not in the file.
fn bare(row: &MacroRow, spelled: &Spelled, entry: &mut TomlRow) {
    let stored = match row.of {
        InfoType::Bool if !spelled.has_value => return,
        InfoType::Bool => "true",
        _ => {
            entry.add("bare", TomlValue::string("{default}"));
            "the default"
        }
    };
    entry.notes.push(Remark::new(
        row.attributes.span,
        format!(
            "the file cannot say what the option stores without a value, so it stores {stored}"
        ),
        "set 'bare' to the value that your C++ code gives it",
    ));
}
