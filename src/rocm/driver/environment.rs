//! The settings that say where the tools are.

mod table {
    crate::include_table!("driver");
}

pub use table::{Schema, TABLE, setting};
