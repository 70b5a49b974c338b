//! The tables that the tests document.

use optdef::codegen::TableFile;
use optdef::doc::{Audience, Manual};
use optdef::{Table, hip, opencl};

pub const AUDIENCES: [Audience; 4] =
    [Audience::Public, Audience::Support, Audience::Product, Audience::Internal];

pub fn load(text: &str) -> Table {
    TableFile::parse("test.toml", text).unwrap_or_else(|faults| panic!("{faults}")).table()
}

/// A small table that has every kind of fact.
pub fn toy() -> Table {
    load(include_str!("toy.def.toml"))
}

pub fn linker() -> Table {
    load(include_str!("../../../examples/linker/ld.def.toml"))
}

pub fn settings_only() -> Table {
    load("format = 1\n[setting.JOBS]\ntype = 'u32'\nrange = [1, 64]\ndefault = 4\nhelp = 'Jobs.'")
}

/// The manuals of the bundled tables and of those above, for every audience.
pub fn manuals() -> impl Iterator<Item = Manual> {
    let tables = [opencl::TABLE, hip::TABLE, toy(), settings_only(), load("format = 1")];
    tables.into_iter().flat_map(|table| AUDIENCES.map(|each| Manual::new(table).audience(each)))
}

/// Layout apart: every run of blanks becomes one space.
pub fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
