//! An option's names, type and constants in C++.

use crate::common::value::Value;
use crate::emit::c::names::Namespace;
use crate::emit::c::text::literal;
use crate::table::clr::{self, ClrField, ClrRow};
use crate::table::{InfoType, Table};

const TYPES: [(InfoType, &str); 7] = [
    (InfoType::Bool, "OT_BOOL_t"),
    (InfoType::I32, "OT_INT32_t"),
    (InfoType::U32, "OT_UINT32_t"),
    (InfoType::String, "OT_CSTRING_t"),
    (InfoType::Char, "OT_UCHAR_t"),
    (InfoType::I64, "OT_INT64_t"),
    (InfoType::U64, "OT_UINT64_t"),
];

/// An option that has an `OID_`, and perhaps a field.
pub(super) struct Member {
    pub row: ClrRow,
    /// The row's name, changed if C++ cannot have it.
    pub name: String,
}

impl Member {
    /// In the order of `OptionIdentifier`.
    pub fn all(table: Table) -> Vec<Self> {
        let types = TYPES.map(|(_, name)| name);
        let mut scope = Namespace::reserving(["LAST", "OptionVariables"].into_iter().chain(types));
        let member = |row: ClrRow| {
            let name = match row.name {
                // clr's `OID_false` has no field, so the keyword does no harm.
                name if name != row.option.c_name() => name.to_owned(),
                name if name.starts_with(|c: char| c.is_ascii_digit()) => {
                    scope.claim(&format!("_{name}"))
                }
                name => scope.claim(name),
            };
            Self { row, name }
        };
        clr::rows(table).into_iter().filter(|row| !row.is_addition()).map(member).collect()
    }

    pub fn identifier(&self) -> String {
        format!("OID_{}", self.name)
    }

    /// `None` if it has no field.
    pub fn field_type(&self) -> Option<InfoType> {
        self.row.field.map(|_| self.row.option.info().value_type())
    }

    pub fn c_type(&self) -> Option<&'static str> {
        let of = self.field_type()?;
        TYPES.into_iter().find(|&(known, _)| known == of).map(|(_, name)| name)
    }

    pub fn offset(&self) -> String {
        self.row.field.map_or("0".to_owned(), |_| format!("OFFSET({})", self.name))
    }

    /// `value` as the field holds it. `None` if there is no field that holds the variable.
    pub fn constant(&self, value: &Value<'_>) -> Option<String> {
        let number = ClrField::number(value);
        Some(match (self.row.field?, self.field_type()?) {
            (ClrField::AsWritten, _) => return None,
            (ClrField::Text, _) => {
                nullable(ClrField::text(value).as_deref().and_then(|text| text.to_str()))
            }
            (ClrField::Number, InfoType::Bool) => (number != 0).to_string(),
            (ClrField::Number, InfoType::U32 | InfoType::U64) => format!("{number}u"),
            (
                ClrField::Number,
                InfoType::I32 | InfoType::I64 | InfoType::Char | InfoType::String,
            ) => signed(number),
        })
    }
}

pub(super) fn nullable(text: Option<&str>) -> String {
    text.map_or("nullptr".to_owned(), literal)
}

/// The nearest `int64_t`. The least has no literal, since its digits alone are too large.
pub(super) fn signed(number: i128) -> String {
    match i64::try_from(number) {
        Ok(i64::MIN) => "INT64_MIN".to_owned(),
        Ok(number) => number.to_string(),
        Err(_) => "INT64_MAX".to_owned(),
    }
}
