//! A table in the terms of AMD's clr runtime. The importer, the generator of `options.hpp` and the
//! C interface behind that file all go by it.

mod field;
#[cfg(feature = "codegen")]
mod known;
#[cfg(feature = "codegen")]
mod row;

pub(crate) use field::{Field, SINKS, work_group_size};
#[cfg(feature = "codegen")]
pub(crate) use row::{ClrRow, check_fits, lacks, rows};
