//! One option as it was written.

use std::ffi::OsStr;
use std::fmt;
use std::ops::Range;

use crate::parse::Use;
use crate::table::{Descriptor, Key, Table};
use crate::text::{Visible, os_str};

/// One option as it was written, with its values. `Display` shows its text, safely escaped.
#[derive(Clone, Copy)]
pub struct Argument<'o, Id> {
    id: Id,
    pub(crate) used: Use<'o>,
}

impl<'o, Id: Key> Argument<'o, Id> {
    pub(crate) fn new(used: Use<'o>) -> Option<Self> {
        Some(Self { id: Id::from_descriptor(descriptor(&used))?, used })
    }

    /// Which option it is.
    pub fn id(&self) -> Id {
        self.id
    }

    /// What the table says about the option.
    pub fn descriptor(&self) -> Descriptor {
        descriptor(&self.used)
    }

    /// The name that it was written with, such as `-fno-inline`. Empty for an input.
    pub fn name(&self) -> &'static str {
        self.used.spelling.name
    }

    /// Whether it was written with `no-`.
    pub fn is_negated(&self) -> bool {
        self.used.spelling.negated
    }

    /// Its values, without their quotes. A comma list is split into its items.
    pub fn values(&self) -> impl Iterator<Item = &'o OsStr> + use<'o, Id> {
        self.used.values()
    }

    /// Its text as it stands in its source, quotes included.
    pub fn text(&self) -> &'o OsStr {
        os_str(self.used.written())
    }

    /// Where it came from: `options`, `arguments`, `profile`, a variable's name or a file's path.
    pub fn source(&self) -> &'o str {
        self.used.record.texts.store.place(self.used.entry.span).0
    }

    /// Its bytes in that source. The elements of an array count as joined by single spaces.
    pub fn span(&self) -> Range<usize> {
        self.used.record.texts.store.place(self.used.entry.span).1
    }
}

fn descriptor(used: &Use<'_>) -> Descriptor {
    Descriptor::new(Table(used.record.table), used.spelling.row.into())
}

impl<Id> fmt::Display for Argument<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Visible(self.used.written()).to_string())
    }
}

impl<Id: Key> fmt::Debug for Argument<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Argument")
            .field("id", &self.id)
            .field("text", &self.text())
            .field("source", &self.source())
            .field("span", &self.span())
            .finish()
    }
}
