//! A setting's name and text, read the same way on every route.

use std::ffi::OsStr;

use crate::common::diagnostic::similar::closest;
use crate::common::diagnostic::{Code, Diagnostic, Location};
use crate::common::text::{is_portable, quoted, trim, trim_start};
use crate::common::value::{Scalar, Value};
use crate::table::data::SettingRow;

/// The value that the text `written` gives a setting. `None` if that text leaves it unset.
pub(super) fn value(
    row: &SettingRow,
    written: &OsStr,
) -> Result<Option<Value<'static>>, Diagnostic> {
    let bytes = written.as_encoded_bytes();
    // Options are handed on as they are, so that the parse which reads them reports any fault in
    // them, with the spans of the variable.
    if row.options.is_some() {
        return Ok(Some(Value::Text(written.to_owned().into())));
    }
    if !is_portable(bytes) {
        return Err(Diagnostic::new(
            Code::NotUnicode,
            format!("{} is not valid Unicode", row.name),
        ));
    }
    let text = trim(written);
    if text.is_empty() && row.scalar != Scalar::Text {
        return Ok(None);
    }
    row.scalar.parse_setting(text.into()).map(|value| Some(value.into_owned())).map_err(|_| {
        let start = bytes.len() - trim_start(bytes).len();
        let message = format!("invalid value {} for {}", quoted(text.as_encoded_bytes()), row.name);
        Diagnostic::new(Code::InvalidValue, message)
            .at(Location::new(row.name, bytes, start..start + text.len()))
            .suggest(row.scalar.correct(text))
            .advise(format!("expected {}", row.scalar.allowed()))
    })
}

pub(super) fn position(rows: &[SettingRow], name: &str) -> Result<usize, Diagnostic> {
    rows.iter().position(|row| row.name == name).ok_or_else(|| {
        Diagnostic::new(Code::UnknownSetting, format!("unknown setting {}", quoted(name)))
            .suggest(similar(rows, name))
    })
}

pub(super) fn unknown_variable(rows: &[SettingRow], name: &OsStr) -> Diagnostic {
    let message = format!("unknown environment variable {}", quoted(name.as_encoded_bytes()));
    Diagnostic::new(Code::UnknownVariable, message)
        .suggest(name.to_str().and_then(|name| similar(rows, name)))
}

fn similar(rows: &[SettingRow], name: &str) -> Option<&'static str> {
    let names = || rows.iter().map(|row| row.name);
    let ending = format!("_{}", name.to_ascii_uppercase());
    let lacks_prefix = |known: &&str| known.to_ascii_uppercase().ends_with(&ending);
    closest(name, names()).or_else(|| names().filter(lacks_prefix).min_by_key(|known| known.len()))
}
