//! A table in the terms of AMD's clr runtime. The importer, the generator of `options.hpp` and the
//! C interface behind that file all go by it.

mod field;
#[cfg(any(feature = "generate", feature = "import"))]
mod known;
#[cfg(any(feature = "generate", feature = "import"))]
mod row;

pub(crate) use field::{ClrField, SINKS, work_group_size};
#[cfg(any(feature = "generate", feature = "import"))]
pub(crate) use row::{ClrRow, check_fits, lacks, rows};
