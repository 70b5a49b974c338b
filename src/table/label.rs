//! The modes, sinks, stages, families and tags of a table that has no generated types.

use std::fmt;
use std::marker::PhantomData;

use super::data::LabelRow;
use super::{Descriptor, Table};

/// A mode that a parser can be put in.
pub type Mode = Label<OfMode>;
/// Collects arguments for a later tool.
pub type Sink = Label<OfSink>;
/// A stage that reads options.
pub type Stage = Label<OfStage>;
/// A named set of options, such as all warning flags. A family may be part of another.
pub type Family = Label<OfFamily>;
/// A mark that a table puts on any number of options, for its program to ask about.
pub type Tag = Label<OfTag>;

// These tell the kinds of label apart.
pub enum OfMode {}
pub enum OfSink {}
pub enum OfStage {}
pub enum OfFamily {}
pub enum OfTag {}

/// A [`Mode`], [`Sink`], [`Stage`], [`Family`] or [`Tag`] of a [`Table`]. They are distinct types, so
/// none can be given for another:
///
/// ```compile_fail,E0308
/// fn wrong(table: optdef::Table) {
///     let options = optdef::Parser::new(table).parse("").unwrap();
///     options.sink(table.stages().next().unwrap());
/// }
/// ```
pub struct Label<Kind> {
    pub(super) table: Table,
    pub(crate) index: usize,
    row: LabelRow,
    kind: PhantomData<fn() -> Kind>,
}

impl<Kind> Label<Kind> {
    /// Its id in the table.
    pub fn name(self) -> &'static str {
        self.row.name
    }

    /// What it is.
    pub fn help(self) -> &'static str {
        self.row.help
    }

    /// For `Key::from_label`, where `Other` is always `Kind` but the compiler cannot know that.
    pub(super) fn cast<Other>(self) -> Label<Other> {
        self.table.label(self.index, self.row)
    }
}

impl Family {
    /// The family that it is part of.
    pub fn parent(self) -> Option<Self> {
        Some(self.table.family_at(self.table.0.families[self.index].parent?.into()))
    }
}

impl Table {
    /// The modes that a parser can be put in. The first is the default.
    pub fn modes(self) -> impl Iterator<Item = Mode> {
        self.labels(self.0.modes)
    }

    /// The sinks that collect arguments for later tools.
    pub fn sinks(self) -> impl Iterator<Item = Sink> {
        self.labels(self.0.sinks)
    }

    /// The stages, in the order that they run.
    pub fn stages(self) -> impl Iterator<Item = Stage> {
        self.labels(self.0.stages)
    }

    /// Every family, in the order of the file.
    pub fn families(self) -> impl Iterator<Item = Family> {
        (0..self.0.families.len()).map(move |index| self.family_at(index))
    }

    /// The family with this id.
    pub fn family(self, id: &str) -> Option<Family> {
        self.families().find(|family| family.name() == id)
    }

    /// Every tag, in the order of the file.
    pub fn tags(self) -> impl Iterator<Item = Tag> {
        self.labels(self.0.tags)
    }

    /// The tag with this id.
    pub fn tag(self, id: &str) -> Option<Tag> {
        self.tags().find(|tag| tag.name() == id)
    }

    fn family_at(self, index: usize) -> Family {
        let family = &self.0.families[index];
        self.label(index, LabelRow { name: family.name, help: family.help })
    }

    fn labels<Kind>(self, rows: &'static [LabelRow]) -> impl Iterator<Item = Label<Kind>> {
        rows.iter().enumerate().map(move |(index, &row)| self.label(index, row))
    }

    fn label<Kind>(self, index: usize, row: LabelRow) -> Label<Kind> {
        Label { table: self, index, row, kind: PhantomData }
    }
}

impl Descriptor {
    /// The innermost family that the option belongs to.
    pub fn family(self) -> Option<Family> {
        Some(self.table.family_at(self.row().family?.into()))
    }

    /// The tags that the option has.
    pub fn tags(self) -> impl Iterator<Item = Tag> {
        self.table.tags().filter(move |tag| self.row().tags.contains(tag.index))
    }
}

impl<Kind> Clone for Label<Kind> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Kind> Copy for Label<Kind> {}

impl<Kind> PartialEq for Label<Kind> {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.index) == (other.table, other.index)
    }
}

impl<Kind> Eq for Label<Kind> {}

impl<Kind> fmt::Debug for Label<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Label").field(&self.name()).finish()
    }
}
