//! A table as static data: descriptors, info words and the name index.
//!
//! A [`Table`] is what documentation and tools walk. Parsing starts from a [`Schema`], which ties a
//! table to the Rust types generated from it.

#[cfg(any(feature = "capi", feature = "generate", feature = "import"))]
pub(crate) mod clr;
pub(crate) mod data;
pub(crate) mod derive;
mod descriptor;
mod dumps;
mod family;
#[cfg(any(feature = "capi", feature = "generate"))]
pub(crate) mod image;
mod info;
pub(crate) mod kind;
mod loaded;
pub(crate) mod names;
mod opencl;
mod row;
pub(crate) mod schema;
pub(crate) mod select;
mod set;
mod spelling;
pub(crate) mod way;

pub use data::{Quoting, Safety, Status};
pub use descriptor::{Descriptor, Heading, Label, SettingDescriptor, ValueType};
pub use dumps::{DumpMask, DumpSchema};
pub use family::{Family, Tag};
pub use info::{Form, Groups, Info, InfoType, Separators, ValueNeed, Visibility};
pub use loaded::LoadedVariables;
pub use opencl::OpenClSchema;
pub use schema::{Key, Schema, Variables};
pub use select::Select;

pub use crate::common::value::Choice;
use data::{LabelRow, TableData};

/// A compiled table. It is a pointer to static data, so copy it freely.
///
/// A `Table` is also a [`Schema`] of its own, whose ids are [`Descriptor`]s. That is how a table
/// loaded at run time is parsed with.
///
/// ```
/// # #[cfg(feature = "opencl")] {
/// let option = optdef::opencl::TABLE.option("cl_std").unwrap();
/// assert_eq!(option.patterns(), ["-cl-std=<version>"]);
/// assert_eq!(option.default_value().unwrap().to_string(), "CL1.2");
/// assert_eq!(option.info().bits(), 0x8443);
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct Table(pub(crate) &'static TableData);

impl Table {
    #[doc(hidden)]
    pub const fn new(data: &'static TableData) -> Self {
        Self(data)
    }

    /// The table's name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What the table is for.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// The version of its program, if the table gives one.
    pub fn version(self) -> Option<&'static str> {
        Some(self.0.version).filter(|version| !version.is_empty())
    }

    /// How a new parser splits command strings into words.
    pub fn quoting(self) -> Quoting {
        self.0.quoting(0)
    }

    /// How a parser in this `mode` splits command strings, unless its caller chooses a quoting.
    pub fn quoting_in(self, mode: Label) -> Quoting {
        self.0.quoting(mode.index)
    }

    /// Every option, in the order of the file.
    pub fn options(self) -> impl ExactSizeIterator<Item = Descriptor> + Clone {
        (0..self.0.rows.len()).map(move |index| Descriptor::new(self, index))
    }

    /// The option with this id.
    pub fn option(self, id: &str) -> Option<Descriptor> {
        self.options().find(|option| option.id() == id)
    }

    /// The options under their headings. Those before the first heading have one without a title.
    pub fn headings(self) -> impl Iterator<Item = Heading> {
        self.0.headings.iter().map(move |row| Heading { table: self, row })
    }

    /// The modes that a parser can be put in. The first is the default.
    pub fn modes(self) -> impl Iterator<Item = Label> {
        labels(self.0.modes)
    }

    /// The sinks that collect arguments for later tools.
    pub fn sinks(self) -> impl Iterator<Item = Label> {
        labels(self.0.sinks)
    }

    /// The stages, in the order that they run.
    pub fn stages(self) -> impl Iterator<Item = Label> {
        labels(self.0.stages)
    }

    /// The environment variables.
    pub fn settings(self) -> impl ExactSizeIterator<Item = SettingDescriptor> {
        self.0.settings.iter().map(SettingDescriptor)
    }
}

fn labels(rows: &'static [LabelRow]) -> impl Iterator<Item = Label> {
    rows.iter().enumerate().map(|(index, row)| Label { index, row })
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Table {}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
