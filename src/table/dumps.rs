//! What a table declares about its dumps, and the traits that give them their types.

#![allow(missing_docs, reason = "the record is public only for generated code")]

use std::fmt::Debug;

use super::row::{Row, Shape};
use super::spelling::RowIndex;
use super::{Descriptor, Schema, Table};
use crate::common::value::Scalar;

/// The keys under `[dumps]`.
#[derive(Clone, Copy, Debug)]
pub struct DumpRow {
    /// The option whose mask selects the dumps.
    pub mask: RowIndex,
    /// The option whose text starts each dump's name.
    pub prefix: Option<RowIndex>,
    /// The start of the names while no option gives one.
    pub default_prefix: &'static str,
    /// The bits that an encrypted build may dump.
    pub encrypted: u64,
}

impl DumpRow {
    /// The dumps of a table or image without `[dumps]`. Format 1 lets such a table have them by
    /// naming its options `dump_flags` and `dump_prefix`, and then fixes the rest as below.
    pub(crate) fn undeclared(rows: &[Row]) -> Option<Self> {
        let find = |id: &str, fits: fn(Scalar) -> bool| {
            let holds_one = |row: &Row| row.variable.is_some_and(|it| it.shape == Shape::One);
            let at = rows.iter().position(|row| row.id == id && holds_one(row) && fits(row.scalar));
            at.map(|at| at as RowIndex)
        };
        Some(Self {
            mask: find("dump_flags", |scalar| matches!(scalar, Scalar::Mask(_)))?,
            prefix: find("dump_prefix", |scalar| scalar == Scalar::Path),
            default_prefix: "_hip_",
            encrypted: 0x90,
        })
    }
}

impl Table {
    /// The option that selects the table's dumps, and any that gives their names a prefix.
    pub fn dump_options(self) -> Option<(Descriptor, Option<Descriptor>)> {
        let option = |row: RowIndex| Descriptor::new(self, row.into());
        self.0.dumps.map(|dumps| (option(dumps.mask), dumps.prefix.map(option)))
    }
}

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
