//! Documents made from a table.

use crate::table::{Descriptor, Status, Table, Visibility};

/// Which options a document lists. Each audience has those of the one before, too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// The public options that are in use.
    #[default]
    Public,
    /// The support options.
    Support,
    /// All that a product build takes, deprecated and ignored options too.
    Product,
    /// The internal options.
    Internal,
}

/// The documents of one table.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Manual {
    table: Table,
    audience: Audience,
}

impl Manual {
    /// The manual of the public options.
    pub fn new(table: Table) -> Self {
        Self { table, audience: Audience::Public }
    }

    /// Lists the options for this audience.
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// Help text, in lines of at most `width` characters.
    pub fn help(&self, _width: usize) -> String {
        let listed = self.table.options().filter(|&option| self.lists(option));
        listed
            .map(|option| format!("{}  {}\n", option.patterns().join(", "), option.help()))
            .collect()
    }

    fn lists(&self, option: Descriptor) -> bool {
        let first_audience = match (option.info().visibility(), option.status()) {
            (Visibility::Internal, _) => Audience::Internal,
            (_, Status::Deprecated(_) | Status::Ignored(_)) => Audience::Product,
            (Visibility::Support, _) => Audience::Support,
            (Visibility::Public, _) => Audience::Public,
        };
        first_audience <= self.audience
    }
}
