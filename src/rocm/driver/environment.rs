//! The settings that say where the tools are.

crate::include_table!("driver");
