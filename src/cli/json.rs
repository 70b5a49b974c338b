//! The parts that the JSON documents share.

use optdef::diagnostic::{Code, Severity};
use optdef::{Diagnostic, Diagnostics, Value};
use serde_json::{Value as Json, json};

use crate::outcome::{Failure, print};

/// JSON cannot hold bytes that are not UTF-8, so they become U+FFFD.
pub fn value(value: &Value<'_>) -> Json {
    match value {
        Value::Absent => Json::Null,
        Value::Bool(value) => json!(value),
        Value::Signed(value) => json!(value),
        Value::Unsigned(value) | Value::Mask(value) => json!(value),
        Value::List(items) => items.iter().map(self::value).collect(),
        text => json!(text.to_text().to_string_lossy()),
    }
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Json {
    let mut json = plain_error(diagnostic.code(), diagnostic.message());
    if let Some(location) = diagnostic.location() {
        json["source"] = json!(location.source());
        json["start"] = json!(location.span().start);
        json["end"] = json!(location.span().end);
        json["line"] = json!(location.line());
        json["column"] = json!(location.column());
    }
    json["suggestion"] = json!(diagnostic.suggestion());
    json["help"] = json!(diagnostic.help());
    json
}

/// An error that has no place and no advice.
pub fn plain_error(code: Code, message: &str) -> Json {
    json!({
        "code": code.to_string(), "message": message, "source": null, "start": null, "end": null,
        "line": null, "column": null, "suggestion": null, "help": null,
    })
}

/// A document with `ok`, and the diagnostics of each severity.
pub fn report(diagnostics: &Diagnostics) -> Json {
    json!({
        "ok": diagnostics.errors().next().is_none(),
        "errors": diagnostics.errors().map(diagnostic).collect::<Json>(),
        "warnings": diagnostics.warnings().map(diagnostic).collect::<Json>(),
        "omitted_errors": diagnostics.omitted(Severity::Error),
        "omitted_warnings": diagnostics.omitted(Severity::Warning),
    })
}

/// Prints a document, and fails if it is not `ok`.
pub fn finish(document: &Json) -> Result<(), Failure> {
    print(format_args!("{document}\n"))?;
    if document["ok"] == false { Err(Failure::Reported) } else { Ok(()) }
}
