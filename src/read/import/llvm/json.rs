//! The records of a TableGen dump. Each is parsed when it is asked for, and knows its place.

use std::cell::Cell;
use std::collections::HashMap;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark};

const HOW_TO_DUMP: &str = "make it with: llvm-tblgen --dump-json -I INCLUDE Options.td";

type JsonObject<'t> = HashMap<String, &'t RawValue>;

pub(super) struct JsonRecords<'t> {
    text: &'t str,
    by_name: JsonObject<'t>,
    /// The names of each class's records.
    classes: JsonObject<'t>,
    /// Many options can refer to one record, so this can grow past the size of the file.
    bytes_read: Cell<usize>,
}

impl<'t> JsonRecords<'t> {
    pub fn parse(text: &'t str) -> Result<Self, Remark> {
        let whole: &RawValue =
            serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
        let foreign = |message: &str| Remark::new(span(text, whole), message, HOW_TO_DUMP);
        let by_name = members(whole)
            .ok_or_else(|| foreign("this JSON is not an object, so it is no TableGen dump"))?;
        let classes = by_name.get("!instanceof").copied().and_then(members).ok_or_else(|| {
            foreign("this JSON has no object '!instanceof', so it is no TableGen dump")
        })?;
        if let Some(version) = by_name.get("!tablegen_json_version").filter(|it| it.get() != "1") {
            let message = format!("the dump has version {}, and not 1", quoted(version.get()));
            return Err(Remark::new(span(text, version), message, "use a later optdef"));
        }
        match ["Option", "OptionKind"].into_iter().find(|&class| !classes.contains_key(class)) {
            None => Ok(Self { text, by_name, classes, bytes_read: Cell::new(0) }),
            Some(class) => Err(Remark::new(
                span(text, whole),
                format!("this TableGen dump has no class '{class}', so it is no option table"),
                "dump a file that includes llvm/Option/OptParser.td",
            )),
        }
    }

    /// The names of the records of `class`, of which a table can hold only so many.
    pub fn names_of(&self, class: &str, most: usize) -> Result<Vec<String>, Remark> {
        let Some(list) = self.classes.get(class) else { return Ok(Vec::new()) };
        let fault = |problem: &str, advice| {
            let message = format!("the list of the class '{class}' {problem}");
            Remark::new(span(self.text, list), message, advice)
        };
        let mut names: Vec<String> = serde_json::from_str(list.get())
            .map_err(|_| fault("is not one of names", HOW_TO_DUMP))?;
        names.sort_unstable();
        names.dedup();
        if names.len() > most {
            let problem = format!("is longer than the limit of {most}");
            return Err(fault(&problem, "split the table").past_limit());
        }
        Ok(names)
    }

    /// The record `name`, which is listed as one of `class`.
    pub fn record(&self, class: &str, name: &str) -> Result<JsonRecord<'t>, Remark> {
        let raw = self.by_name.get(name).copied();
        let place = raw.or(self.classes.get(class).copied());
        let span = place.map(|it| span(self.text, it)).unwrap_or_default();
        self.bytes_read.update(|bytes| bytes + raw.map_or(0, |raw| raw.get().len()));
        if self.bytes_read.get() > limits::TABLEGEN_BYTES {
            let message = format!("with each use of {}, the dump is past its limit", quoted(name));
            return Err(Remark::new(span, message, "shorten the record").past_limit());
        }
        let fields = raw.and_then(members).ok_or_else(|| {
            Remark::new(span, format!("the {class} {} has no record", quoted(name)), HOW_TO_DUMP)
        })?;
        Ok(JsonRecord { text: self.text, name: name.to_owned(), span, fields })
    }
}

pub(super) struct JsonRecord<'t> {
    text: &'t str,
    pub name: String,
    pub span: FileSpan,
    fields: JsonObject<'t>,
}

impl JsonRecord<'_> {
    /// `None` if the field is unset, or this version of LLVM does not have it.
    pub fn get<T>(&self, field: &str, shape: FieldShape<T>) -> Result<Option<T>, Remark> {
        let Some(raw) = self.fields.get(field).filter(|raw| raw.get() != "null") else {
            return Ok(None);
        };
        let value = (shape.read)(raw.get());
        value.map(Some).ok_or_else(|| self.fault(field, &format!("is not {}", shape.name)))
    }

    pub fn require<T>(&self, field: &str, shape: FieldShape<T>) -> Result<T, Remark> {
        self.get(field, shape)?.ok_or_else(|| self.fault(field, "is missing"))
    }

    pub fn fault(&self, field: &str, problem: &str) -> Remark {
        let span = self.fields.get(field).map_or(self.span, |raw| span(self.text, raw));
        let message = format!("the field '{field}' of {} {problem}", quoted(&self.name));
        Remark::new(span, message, "mend the .td file, and dump it again")
    }
}

/// What a field can hold.
pub(super) struct FieldShape<T> {
    name: &'static str,
    read: fn(&str) -> Option<T>,
}

pub(super) const TEXT: FieldShape<String> =
    FieldShape { name: "a string", read: |json| serde_json::from_str(json).ok() };
pub(super) const TEXTS: FieldShape<Vec<String>> =
    FieldShape { name: "a list of strings", read: |json| serde_json::from_str(json).ok() };
pub(super) const COUNT: FieldShape<u8> =
    FieldShape { name: "a number from 0 to 255", read: |json| serde_json::from_str(json).ok() };
pub(super) const BOOLEAN: FieldShape<bool> =
    FieldShape { name: "true or false", read: |json| serde_json::from_str(json).ok() };
pub(super) const REFERENCE: FieldShape<String> = FieldShape { name: "a record", read: reference };
pub(super) const REFERENCES: FieldShape<Vec<String>> = FieldShape {
    name: "a list of records",
    read: |json| {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        items.into_iter().map(|item| reference(item.get())).collect()
    },
};

/// The name of the record that `json` refers to.
fn reference(json: &str) -> Option<String> {
    serde_json::from_str::<Json>(json).ok()?["def"].as_str().map(str::to_owned)
}

fn members(object: &RawValue) -> Option<JsonObject<'_>> {
    serde_json::from_str(object.get()).ok()
}

/// Where `part` lies in the `text` that it was cut from.
fn span(text: &str, part: &RawValue) -> FileSpan {
    let start = part.get().as_ptr().addr() - text.as_ptr().addr();
    FileSpan { start: start as u32, end: (start + part.get().len()) as u32 }
}

/// The byte of `text` at which serde_json reports `error`.
pub(crate) fn json_error_offset(text: &str, error: &serde_json::Error) -> usize {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1)
}

fn not_json(text: &str, error: &serde_json::Error) -> Remark {
    let at = json_error_offset(text, error);
    let span = FileSpan { start: at as u32, end: at as u32 + 1 };
    Remark::new(span, format!("this is not JSON: {error}"), HOW_TO_DUMP)
}
