//! A table together with what C needs of it: the numbers of its names, and the layout of its struct.

use super::boundary::optdef_status;
use super::environment::Initials;
use super::index::Index;
use super::layout::{Layout, optdef_field};
use super::value::bits;
use crate::common::value::{Scalar, Value};
use crate::table::data::RowIndex;
use crate::table::image::number::{Numbering, number, numbered};
use crate::table::opencl::OpenClRows;
use crate::table::select::Selector;
use crate::table::{Descriptor, Key, Mode, Sink, Stage, Table};

/// Which header a program has a table's constants from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeaderKind {
    Bundled,
    Generated { format: u32 },
}

pub(super) struct Catalog {
    pub table: Table,
    pub origin: HeaderKind,
    pub options: Index,
    pub modes: Index,
    pub sinks: Index,
    pub stages: Index,
    pub families: Index,
    pub tags: Index,
    pub initials: Initials,
    pub layout: Layout,
    /// Present for the OpenCL table and those that extend it.
    pub opencl: Option<OpenClRows>,
}

impl Catalog {
    /// `None` if the `fields` do not fit the table and a struct of `size` bytes.
    pub fn new(
        table: Table,
        origin: HeaderKind,
        fields: &[optdef_field],
        size: usize,
    ) -> Option<Self> {
        let [options, modes, sinks, stages, families, tags] =
            numbered(table).map(|it| Index::new(it.numbers));
        Some(Self {
            table,
            origin,
            layout: Layout::new(table, &options, origin.numbering(), fields, size)?,
            options,
            modes,
            sinks,
            stages,
            families,
            tags,
            initials: Initials::new(table),
            opencl: OpenClRows::of(table),
        })
    }

    /// The row of OpenCL's `-h`.
    #[inline]
    pub fn show_help(&self) -> Option<RowIndex> {
        self.opencl?.show_help
    }

    /// The number that C knows `option` by.
    #[inline]
    pub fn id(&self, option: Descriptor) -> u32 {
        self.options.numbers[option.index()]
    }

    #[inline]
    pub fn descriptor(&self, id: u32) -> Result<Descriptor, optdef_status> {
        Ok(Descriptor::new(self.table, self.options.position(id)?))
    }

    /// The option, family or tag that has this number.
    #[inline]
    pub fn selector(&self, key: u32) -> Result<Selector, optdef_status> {
        let option = self.options.position(key).map(|at| Selector::Option(at as u16));
        option
            .or_else(|_| self.families.position(key).map(|at| Selector::Family(at as u16)))
            .or_else(|_| self.tags.position(key).map(|at| Selector::Tag(at as u8)))
    }

    pub fn mode(&self, mode: u32) -> Result<Mode, optdef_status> {
        self.table.modes().nth(self.modes.position(mode)?).ok_or(optdef_status::UnknownId)
    }

    pub fn sink(&self, sink: u32) -> Result<Sink, optdef_status> {
        self.table.sinks().nth(self.sinks.position(sink)?).ok_or(optdef_status::UnknownId)
    }

    pub fn stage(&self, stage: u32) -> Result<Stage, optdef_status> {
        self.table.stages().nth(self.stages.position(stage)?).ok_or(optdef_status::UnknownId)
    }

    /// The bits that stand for `value`, which is of type `scalar`, in a C variable.
    pub fn bits(&self, scalar: Scalar, value: &Value<'_>) -> u64 {
        bits(self.origin.numbering(), scalar, value)
    }
}

impl HeaderKind {
    fn numbering(self) -> Numbering {
        match self {
            Self::Bundled => Numbering::Declared,
            Self::Generated { format } => Numbering::of_format(format),
        }
    }
}

/// The constant that `optdef.h` gives to a value of a bundled option. It is a hash, since a compiled
/// program meets the tables of later libraries. Generated sources carry their own table.
pub(super) fn bundled_value_number(table: &str, option: &str, value: &str) -> u32 {
    number(&[table, "value", option, value])
}
