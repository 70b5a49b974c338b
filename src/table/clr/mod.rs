//! A table in the terms of AMD's clr runtime. The importer, the generator of `options.hpp` and the
//! C interface behind that file all go by it.

#![cfg_attr(
    not(all(feature = "generate", feature = "import")),
    allow(dead_code, unused_imports, reason = "each of those three uses only a part")
)]

mod field;
mod known;
mod row;

pub(crate) use field::{ClrField, SINKS, work_group_size};
pub(crate) use row::{ClrRow, check_fits, lacks, rows};
