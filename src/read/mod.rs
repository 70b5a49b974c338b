//! From a file to a table. `toml` reads the table format, and `import` translates other formats
//! into it.

#[cfg(feature = "import")]
pub mod import;
pub(crate) mod toml;
