//! A table in the terms of AMD's clr runtime.

mod known;
mod row;

pub(crate) use row::{ClrRow, check_fits, rows};
