//! The files in `tests/cases`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value as Json;

fn read(file: &str) -> String {
    fs::read_to_string(super::project_file("tests/cases").join(file)).unwrap()
}

pub fn cases(file: &str) -> Vec<Json> {
    read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The lines of the reference list of OpenCL options, by column.
pub fn reference_options() -> Vec<BTreeMap<String, String>> {
    let text = read("opencl-options.tsv");
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let columns = lines.next().unwrap();
    lines.map(|cells| columns.clone().zip(cells).collect()).collect()
}

pub fn strings(array: &Json) -> Vec<&str> {
    array.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}
