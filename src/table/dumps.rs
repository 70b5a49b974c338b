//! The traits that give a table's dumps their types.

use std::fmt::Debug;

use super::{Schema, Table};

/// A table that declares dumps. The generator implements it; do not implement it yourself.
#[diagnostic::on_unimplemented(
    message = "this table declares no dumps",
    note = "add [dumps] to the table, with the option that selects them: mask = \"ID\""
)]
pub trait DumpSchema: Schema {
    /// The table's mask of dumps. For a table that is loaded at run time, it is `u64`.
    type Flags: DumpMask;
}

/// A loaded table without `[dumps]` never asks for a dump.
impl DumpSchema for Table {
    type Flags = u64;
}

/// A generated mask, or `u64`. Do not implement it yourself.
pub trait DumpMask: Copy + Debug {
    #[doc(hidden)]
    fn to_u64(self) -> u64;

    #[doc(hidden)]
    fn from_u64(bits: u64) -> Self;
}

impl DumpMask for u64 {
    fn to_u64(self) -> u64 {
        self
    }

    fn from_u64(bits: u64) -> Self {
        bits
    }
}
