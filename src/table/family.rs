//! Families and tags: the table's own ways to name several options at once.

use super::{Descriptor, Table};

/// A named set of options, such as all warning flags. A family may be part of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Family {
    pub(super) table: Table,
    pub(crate) index: u16,
}

impl Family {
    /// Its id in the table.
    pub fn name(self) -> &'static str {
        self.table.0.families[usize::from(self.index)].name
    }

    /// What its options have in common.
    pub fn help(self) -> &'static str {
        self.table.0.families[usize::from(self.index)].help
    }

    /// The family that it is part of.
    pub fn parent(self) -> Option<Self> {
        let index = self.table.0.families[usize::from(self.index)].parent?;
        Some(Self { index, ..self })
    }
}

/// A mark that a table puts on any number of options, for its program to ask about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    pub(super) table: Table,
    pub(crate) index: u8,
}

impl Tag {
    /// Its id in the table.
    pub fn name(self) -> &'static str {
        self.table.0.tags[usize::from(self.index)].name
    }

    /// What it says of an option.
    pub fn help(self) -> &'static str {
        self.table.0.tags[usize::from(self.index)].help
    }
}

impl Table {
    /// Every family, in the order of the file.
    pub fn families(self) -> impl Iterator<Item = Family> {
        (0..self.0.families.len() as u16).map(move |index| Family { table: self, index })
    }

    /// The family with this id.
    pub fn family(self, id: &str) -> Option<Family> {
        self.families().find(|family| family.name() == id)
    }

    /// Every tag, in the order of the file.
    pub fn tags(self) -> impl Iterator<Item = Tag> {
        (0..self.0.tags.len() as u8).map(move |index| Tag { table: self, index })
    }

    /// The tag with this id.
    pub fn tag(self, id: &str) -> Option<Tag> {
        self.tags().find(|tag| tag.name() == id)
    }
}

impl Descriptor {
    /// The innermost family that the option belongs to.
    pub fn family(self) -> Option<Family> {
        Some(Family { table: self.table, index: self.row().family? })
    }

    /// The tags that the option has.
    pub fn tags(self) -> impl Iterator<Item = Tag> {
        self.table.tags().filter(move |tag| self.row().tags.contains(tag.index.into()))
    }
}

impl std::fmt::Debug for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Family").field(&self.name()).finish()
    }
}

impl std::fmt::Debug for Tag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Tag").field(&self.name()).finish()
    }
}
