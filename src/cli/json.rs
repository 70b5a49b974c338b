//! The parts that the JSON documents share.

use serde_json::{Value as Json, json};

use crate::cli::outcome::{Failure, print};
use crate::diagnostic::{Location, Severity};
use crate::{Diagnostic, Diagnostics, Value};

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

fn diagnostic(diagnostic: &Diagnostic) -> Json {
    let location = diagnostic.location();
    json!({
        "code": diagnostic.code().to_string(),
        "message": diagnostic.message(),
        "source": location.map(Location::source),
        "start": location.map(|at| at.span().start),
        "end": location.map(|at| at.span().end),
        "line": location.map(Location::line),
        "column": location.map(Location::column),
        "suggestion": diagnostic.suggestion(),
        "help": diagnostic.help(),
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
