//! The handle by which users hold a table.

use super::data::{Quoting, TableData};

/// A compiled table. It is a pointer to static data, so copy it freely.
///
/// A `Table` is also a [`Schema`](super::Schema) of its own, whose ids are [`Descriptor`](super::Descriptor)s. That is how a table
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
