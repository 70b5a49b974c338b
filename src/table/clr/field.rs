//! How clr's `Options` holds what a parse gives.

use std::borrow::Cow;
use std::ffi::OsStr;

use crate::common::value::Value;
use crate::table::{Descriptor, InfoType};

/// The sinks that `Options` has a member for. Their positions are `OPTDEF_CLR_SINK_*`.
pub(crate) const SINKS: [&str; 4] = ["clang", "clc", "llvm", "finalizer"];

/// The name in C of `-wgs`, whose sizes go to a member of their own as well.
const WORK_GROUP_SIZE: &str = "WorkGrpSize";

/// What an option's field in `OptionVariables` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClrField {
    /// Its variable, as [`Self::number`] gives it.
    Number,
    /// Its variable, as [`Self::text`] gives it.
    Text,
    /// Its last value as it was written, whatever the table makes of that.
    AsWritten,
}

impl ClrField {
    /// `None` for an option that has nothing to hold.
    #[inline]
    pub fn of(option: Descriptor) -> Option<Self> {
        if option.info().value_type() != InfoType::String {
            return option.value_type().map(|_| Self::Number);
        }
        match option.c_name() {
            WORK_GROUP_SIZE | "WFComma" | "WBComma" | "WHComma" | "UseCL" | "UseFE" | "UseLLVM"
            | "UseLINK" | "UseCG" | "UseBE" | "UseSC" => Some(Self::AsWritten),
            _ => option.value_type().map(|_| Self::Text),
        }
    }

    /// An absent value is 0. A character is its code, and so is an enum of single characters.
    #[inline]
    pub fn number(value: &Value<'_>) -> i128 {
        match *value {
            Value::Bool(value) => value.into(),
            Value::Signed(value) => value.into(),
            Value::Unsigned(value) | Value::Mask(value) => value.into(),
            Value::Char(value) => u32::from(value).into(),
            Value::Enum(choice) => choice.name().bytes().next().unwrap_or(0).into(),
            Value::Absent | Value::Text(_) | Value::Path(_) | Value::List(_) => 0,
        }
    }

    /// `None` stands for a null string. A list has commas between its items.
    pub fn text<'v>(value: &'v Value<'_>) -> Option<Cow<'v, OsStr>> {
        let is_empty_list = matches!(value, Value::List(items) if items.is_empty());
        (!matches!(value, Value::Absent) && !is_empty_list).then(|| value.to_text())
    }
}

/// What `Options::WorkGroupSize` holds, if `option` is `-wgs` and its `value` has three sizes.
pub(crate) fn work_group_size(option: Descriptor, value: &Value<'_>) -> Option<[i32; 3]> {
    let Value::List(sizes) = value else { return None };
    let [x, y, z] = <&[_; 3]>::try_from(&sizes[..]).ok()?.each_ref().map(ClrField::number);
    let sizes = [x.try_into().ok()?, y.try_into().ok()?, z.try_into().ok()?];
    (option.c_name() == WORK_GROUP_SIZE).then_some(sizes)
}
