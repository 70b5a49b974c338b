//! The strings that are parsed.

use std::fmt::Write;

use serde_json::Value as Json;

pub struct Group {
    pub name: &'static str,
    pub strings: Vec<String>,
}

impl Group {
    /// The first group is all the strings, and the others are parts of it.
    pub fn all() -> Vec<Self> {
        let all = applications();
        let group = |name, is_member: fn(&str) -> bool| Self {
            name,
            strings: all.iter().filter(|text| is_member(text)).cloned().collect(),
        };
        vec![
            group("all", |_| true),
            group("short", |text| text.len() < 64),
            group("flag-only", |text| !text.contains("-D") && !text.contains("-I")),
            group("typical", |text| text.len() < 4096),
            group("very long", |text| text.len() >= 4096),
        ]
    }

    pub fn mean_bytes(&self) -> usize {
        self.strings.iter().map(String::len).sum::<usize>() / self.strings.len()
    }
}

/// The compile strings of applications that clr accepts too.
pub fn applications() -> Vec<String> {
    const REFUSED_BY_CLR: [&str; 2] = ["-cl-no-subgroup-ifp", "INCLUDE_PATH=\""];
    let cases = include_str!("../../tests/cases/applications.jsonl").lines();
    let strings: Vec<_> = cases
        .map(|line| serde_json::from_str::<Json>(line).unwrap())
        .filter(|case| case["mode"] == "compile" && case.get("error").is_none())
        .map(|case| case["options"].as_str().unwrap().to_owned())
        .filter(|text| !REFUSED_BY_CLR.iter().any(|refused| text.contains(refused)))
        .collect();
    assert_eq!(strings.len(), 43);
    strings
}

/// A table of 4,000 options, with names and kinds like those of a large compiler.
pub fn large_table() -> String {
    const WORDS: [&str; 16] = [
        "align", "builtin", "cache", "debug", "emit", "float", "gather", "hoist", "inline", "jump",
        "keep", "loop", "merge", "null", "omit", "peel",
    ];
    let mut table = String::from("format = 1\n[stage]\ncompile = {}\n");
    for index in 0..4000 {
        let name = [index % 16, index / 16 % 16, index / 256].map(|word| WORDS[word]).join("-");
        let (spell, value_type) = match index % 7 {
            0 | 1 => (format!("-f[no-]{name}"), "bool"),
            2 => (format!("-W[no-]{name}"), "bool"),
            3 => (format!("-m{name}"), "bool"),
            4 => (format!("--{name}"), "bool"),
            5 => (format!("-f{name}=<n>"), "u32"),
            _ => (format!("--{name}=<text>"), "string"),
        };
        let id = name.replace('-', "_");
        writeln!(
            table,
            "[option.{id}]\nspell = {spell:?}\ntype = {value_type:?}\nhelp = \"Option {index}.\""
        )
        .unwrap();
    }
    table
}
