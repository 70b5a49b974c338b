//! A table together with what C needs of it: the numbers of its names, and the layout of its struct.

use std::ffi::OsString;

use super::boundary::Status;
use super::environment::Initials;
use super::handle::{Accepted, Handle, Refusal};
use super::index::{Index, index_of};
use super::layout::Layout;
use super::parser::Setup;
use crate::options::Options;
use crate::parse::source::Word;
use crate::rocm::{hip, opencl};
use crate::table::data::OpenClRows;
use crate::table::image::number::{Numbers, number, value_number};
use crate::table::select::Selector;
use crate::table::{Choice, Descriptor, Key, Label, Table};

pub(super) struct Catalog {
    pub table: Table,
    pub options: Index,
    pub modes: Index,
    pub sinks: Index,
    pub stages: Index,
    pub families: Index,
    pub tags: Index,
    pub initials: Initials,
    /// Parses a text: as these elements of an array, or else as a command string. It is a function
    /// so that a program links the bundled tables only if it names them.
    pub parse: fn(&Setup, OsString, Option<&[Word]>) -> Box<Handle>,
    /// `None` for a bundled table.
    pub generated: Option<Generated>,
}

/// What only a generated table has.
pub(super) struct Generated {
    pub layout: Layout,
    /// Present if the table extends the OpenCL one.
    pub opencl: Option<OpenClRows>,
}

/// A [`Catalog::parse`] that gives this variant of [`Accepted`].
macro_rules! parse_as {
    ($variant:ident, $schema:expr) => {
        |setup, text, elements| {
            let (schema, request) = (($schema)(setup.catalog.table), &setup.parser.request);
            // The options are made in their box and filled there, which saves two large copies.
            let place = Box::new_uninit();
            let record = request.record(request.texts(text.into(), elements.is_some()));
            let blank = Accepted::$variant(Options::blank(schema, record));
            let mut handle = Box::write(place, Handle::new(Ok((blank, setup.catalog)), None));
            if let Ok((Accepted::$variant(options), _)) = &mut handle.outcome
                && let Err(report) = options.fill(schema, request, elements)
            {
                handle.outcome = Err(Refusal::Input(report));
            }
            handle
        }
    };
}

macro_rules! bundled {
    ($module:ident, $variant:ident) => {
        Catalog {
            table: $module::TABLE,
            options: index_of!($module::TABLE, "id", rows.id),
            modes: index_of!($module::TABLE, "mode", modes.name),
            sinks: index_of!($module::TABLE, "sink", sinks.name),
            stages: index_of!($module::TABLE, "stage", stages.name),
            families: index_of!($module::TABLE, "family", families.name),
            tags: index_of!($module::TABLE, "tag", tags.name),
            initials: Initials::new($module::TABLE),
            parse: parse_as!($variant, |_| $module::Schema),
            generated: None,
        }
    };
}

pub(super) static OPENCL: Catalog = bundled!(opencl, OpenCl);
pub(super) static HIP: Catalog = bundled!(hip, Hip);

impl Catalog {
    /// The catalog of a generated table. `layout` is given the index of its options.
    pub fn generated(
        table: Table,
        layout: impl FnOnce(Index) -> Result<Layout, String>,
    ) -> Result<Self, String> {
        let Numbers { options, modes, sinks, stages, families, tags } = Numbers::new(table);
        let options = Index::leak(options);
        let generated = Generated { layout: layout(options)?, opencl: OpenClRows::of(table) };
        Ok(Self {
            table,
            options,
            modes: Index::leak(modes),
            sinks: Index::leak(sinks),
            stages: Index::leak(stages),
            families: Index::leak(families),
            tags: Index::leak(tags),
            initials: Initials::new(table),
            parse: parse_as!(Generated, |table| table),
            generated: Some(generated),
        })
    }

    #[inline]
    pub fn descriptor(&self, id: u32) -> Result<Descriptor, Status> {
        Ok(Descriptor::new(self.table, self.options.position(id)?))
    }

    #[inline]
    pub fn id<Id: Key>(&self, id: u32) -> Result<Id, Status> {
        Id::from_descriptor(self.descriptor(id)?).ok_or(Status::UnknownId)
    }

    /// The option, family or tag that has this number.
    #[inline]
    pub fn selector(&self, key: u32) -> Result<Selector, Status> {
        let option = self.options.position(key).map(|at| Selector::Option(at as u16));
        option
            .or_else(|_| self.families.position(key).map(|at| Selector::Family(at as u16)))
            .or_else(|_| self.tags.position(key).map(|at| Selector::Tag(at as u8)))
    }

    pub fn mode<Mode: Key>(&self, mode: u32) -> Result<Mode, Status> {
        key(self.table.modes().nth(self.modes.position(mode)?))
    }

    pub fn stage<Stage: Key>(&self, stage: u32) -> Result<Stage, Status> {
        key(self.table.stages().nth(self.stages.position(stage)?))
    }

    /// The constant that the table's header gives to a value of the enum of `option`.
    pub fn value_number(&self, option: Descriptor, choice: Choice) -> u32 {
        match self.generated {
            Some(_) => value_number(choice.index()),
            None => bundled_value_number(self.table.name(), option.id(), choice.name()),
        }
    }
}

/// A hash, since a program that was compiled with `optdef_tables.h` meets the tables of later
/// libraries. Generated sources carry their own table, so there a position will do.
pub(super) fn bundled_value_number(table: &str, option: &str, value: &str) -> u32 {
    number(&[table, "value", option, value])
}

#[inline]
fn key<K: Key>(label: Option<Label>) -> Result<K, Status> {
    label.and_then(K::from_label).ok_or(Status::UnknownId)
}
