//! The lists of clr's options and fields, and the conformance cases.

use std::collections::HashMap;

use serde_json::Value as Json;

use crate::client::read;

pub type Line = HashMap<String, String>;

fn lines(file: &str) -> Vec<Line> {
    let text = read(&format!("tests/cases/{file}"));
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let columns = lines.next().unwrap();
    lines.map(|cells| columns.clone().zip(cells).collect()).collect()
}

/// The options that clr has, in its order.
pub fn options() -> Vec<Line> {
    lines("opencl-options.tsv").into_iter().filter(|line| line["status"] != "added").collect()
}

pub fn fields() -> Vec<Line> {
    lines("clr-variables.tsv")
}

/// `reference.inc`: a `FIELD` for each field, and an `IDENTIFIER` for each option.
pub fn macros() -> String {
    let fields = fields().into_iter().map(|it| format!("FIELD({}, {})\n", it["field"], it["type"]));
    let identifiers = options().into_iter().map(|it| {
        format!("IDENTIFIER({}, {:?})\n", it["clr_name"].replace('-', "false"), it["id"])
    });
    fields.chain(identifiers).collect()
}

pub fn cases() -> Vec<Json> {
    let files = ["each-option", "combinations", "applications", "corrections"];
    let text = files.map(|name| read(&format!("tests/cases/{name}.jsonl"))).concat();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
