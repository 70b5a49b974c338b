//! Writes the constants at the end of `include/optdef.h`, and fails when they are stale.

use std::collections::HashSet;

use super::catalog::bundled_value_number;
use super::table::{HIP, OPENCL};
use super::value::TypeCode;
use crate::rocm::opencl::{Call, DumpFlags};
use crate::table::Table;
use crate::table::image::number::{Numbered, numbered};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include/optdef.h");
const START: &str = "/* ---- Generated from the tables";
const BLESS: &str = "OPTDEF_BLESS=1 cargo test --features capi --lib bundled_header";

/// Constants under one comment.
struct HeaderSection {
    title: String,
    constants: Vec<HeaderConstant>,
}

struct HeaderConstant {
    name: String,
    value: i64,
    /// How a user writes it.
    note: String,
}

impl HeaderConstant {
    fn new(words: &[&str], value: impl Into<i64>, note: &str) -> Self {
        let name = words.join("_").to_ascii_uppercase().replace('+', "P").replace(['-', '.'], "_");
        Self {
            name: format!("OPTDEF_{name}"),
            value: value.into(),
            note: note.replace("*/", "* /"),
        }
    }

    fn line(&self, width: usize) -> String {
        let Self { name, value, note } = self;
        let value = if *value < 0 { format!("({value})") } else { format!("{value:#010x}u") };
        let note = if note.is_empty() { String::new() } else { format!(" /* {note} */") };
        format!("#define {name:width$} {value}{note}\n")
    }
}

fn table_sections(table: Table) -> Vec<HeaderSection> {
    const TITLES: [&str; 6] = ["options", "modes", "sinks", "stages", "families", "tags"];
    let name = table.name();
    let section = |(Numbered { kind, names, numbers }, title)| {
        let constants = std::iter::zip(names, numbers).map(|(label, number)| {
            let option = table.option(label.name).filter(|_| kind == "id");
            let note = option.map_or("", |option| option.patterns()[0]);
            HeaderConstant::new(&[name, kind, label.name], number, note)
        });
        HeaderSection {
            title: format!("The {title} of the table {name}."),
            constants: constants.collect(),
        }
    };
    let mut sections = Vec::from_iter(std::iter::zip(numbered(table), TITLES).map(section));
    // The long list of options comes after the short ones.
    sections.rotate_left(1);
    for option in table.options().filter(|&option| TypeCode::of(option) == TypeCode::Enum) {
        let (id, values) = (option.id(), option.value_type().unwrap().names());
        let number = |value| bundled_value_number(name, id, value);
        let constant = |value| HeaderConstant::new(&[name, id, value], number(value), value);
        sections.push(HeaderSection {
            title: format!("The values of {id} in the table {name}. Their order means nothing."),
            constants: values.map(constant).collect(),
        });
    }
    sections.retain(|section| !section.constants.is_empty());
    sections
}

/// The constants whose numbers are hashes.
fn hashed_sections() -> Vec<HeaderSection> {
    [&OPENCL, &HIP].into_iter().flat_map(|it| table_sections(it.catalog().unwrap().table)).collect()
}

fn sections() -> Vec<HeaderSection> {
    let dumps = <DumpFlags as bitflags::Flags>::FLAGS
        .iter()
        .map(|flag| HeaderConstant::new(&["dump", flag.name()], flag.value().bits(), ""));
    let errors = [(Call::Build, "build"), (Call::Compile, "compiler"), (Call::Link, "linker")].map(
        |(call, name)| {
            HeaderConstant::new(&["opencl_invalid", name, "options"], call.error_code(), "")
        },
    );
    let fixed = [
        HeaderSection {
            title: "Dump flags, and then sets of them.".into(),
            constants: dumps.collect(),
        },
        HeaderSection {
            title: "What OpenCL's calls return for refused options.".into(),
            constants: errors.into(),
        },
    ];
    fixed.into_iter().chain(hashed_sections()).collect()
}

/// `stored` with its generated part written anew.
fn header(stored: &str) -> String {
    let title = stored.find(START).unwrap();
    let written = &stored[..title + stored[title..].find('\n').unwrap()];
    let section = |HeaderSection { title, constants }: HeaderSection| {
        let width = constants.iter().map(|constant| constant.name.len()).max().unwrap_or(0);
        let lines: String = constants.iter().map(|constant| constant.line(width)).collect();
        format!("/* {title} */\n{lines}\n")
    };
    format!(
        "{written}

/* After a change to a table, run
 *     {BLESS}
 *
 * The number of an option, mode, sink, stage or value is a hash of its name, so it never changes. */

{}#endif /* OPTDEF_H */
",
        sections().into_iter().map(section).collect::<String>()
    )
}

#[test]
fn is_up_to_date() {
    let stored = || std::fs::read_to_string(PATH).unwrap();
    let fresh = header(&stored());
    if std::env::var_os("OPTDEF_BLESS").is_some_and(|bless| bless == "1") {
        std::fs::write(PATH, &fresh).unwrap();
    }
    assert!(stored().lines().eq(fresh.lines()), "{PATH} is stale; run\n    {BLESS}");
}

#[test]
fn no_two_constants_share_a_name() {
    let mut names = HashSet::new();
    for HeaderConstant { name, .. } in sections().into_iter().flat_map(|section| section.constants)
    {
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{name}");
        assert!(names.insert(name.clone()), "{name} is defined twice");
    }
}

/// So a constant of the wrong kind or table is always an error, and so is zero.
#[test]
fn no_two_hashes_are_equal() {
    let mut numbers = HashSet::from([0]);
    for constant in hashed_sections().into_iter().flat_map(|section| section.constants) {
        assert!(numbers.insert(constant.value), "the number of {} is taken", constant.name);
    }
}
