//! The strings that are parsed.

use std::fmt::Write;

use serde_json::Value as Json;

/// A command string, and the same as an argument array.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub words: Vec<String>,
}

pub struct Group {
    pub name: &'static str,
    pub lines: Vec<Line>,
}

impl Group {
    pub fn opencl() -> Vec<Self> {
        let line = |text: String| {
            let options = optdef::opencl::parse(&text).unwrap();
            let words = options.arguments().flat_map(|argument| argument.written_words());
            let words = words.map(|word| word.to_str().unwrap().to_owned()).collect();
            drop(options);
            Line { text, words }
        };
        let all = Vec::from_iter(applications().into_iter().map(line));
        let group = |name, is_member: fn(usize) -> bool| Self {
            name,
            lines: all.iter().filter(|line| is_member(line.text.len())).cloned().collect(),
        };
        vec![
            group("typical", |bytes| bytes < 5000),
            group("short", |bytes| bytes < 64),
            group("all", |_| true),
            Self { name: "macros", lines: vec![line(many_macros())] },
        ]
    }

    /// A string with a typo, and one with options that draw warnings.
    pub fn logs() -> [Self; 2] {
        [
            ("refused", "-cl-std=CL2.0 -cl-mad-enabel -DN=1"),
            ("unread", "-fno-bin-amdil -fno-bin-llvmir -cl-mad-enable"),
        ]
        .map(|(name, text)| Self {
            name,
            lines: vec![Line { text: text.into(), words: Vec::new() }],
        })
    }

    /// The lines for clang's driver and for its front end, and one without words.
    pub fn clang() -> Vec<Self> {
        let cases = include_str!("../../tests/cases/clang-lines.jsonl").lines();
        let cases = cases.map(|line| serde_json::from_str::<Json>(line).unwrap());
        let line = |words: Vec<String>| Line { text: words.join(" "), words };
        let group = |name| {
            let of_mode = cases.clone().filter(|case| case["mode"] == name);
            let words =
                of_mode.map(|mut case| serde_json::from_value(case["args"].take()).unwrap());
            Self { name, lines: words.map(line).collect() }
        };
        vec![group("default"), group("cc1"), Self { name: "empty", lines: vec![line(Vec::new())] }]
    }

    pub fn mean_bytes(&self) -> usize {
        self.lines.iter().map(|line| line.text.len()).sum::<usize>() / self.lines.len()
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

/// 12 kB of 300 macros, as a library passes the parameters of a tuned kernel.
fn many_macros() -> String {
    let definition = |number| format!("-DKERNEL_TUNING_PARAMETER_NUMBER_{number:03}={number:03}");
    Vec::from_iter((0..300).map(definition)).join(" ")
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
