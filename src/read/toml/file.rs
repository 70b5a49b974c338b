//! A table file that has been read and checked.

use std::path::{Path, PathBuf};

use super::bases;
use super::model::{Model, model};
use super::source::TomlFile;
use crate::common::diagnostic::Diagnostics;
use crate::table::Table;

/// A table file that has passed every check.
///
/// Its data is never freed, like that of a generated table. Read a file once, not in a loop.
///
/// ```
/// use optdef::codegen::TableFile;
///
/// let text = r#"
///     format = 1
///
///     [option.jobs]
///     spell = ["-j<n>", "--jobs=<n>"]
///     type  = "u32"
///     help  = "Run this many jobs at once."
/// "#;
/// let table = TableFile::parse("make.toml", text)?.table();
///
/// let options = optdef::Parser::new(table).parse("-j8")?;
/// assert_eq!(options.get(table.option("jobs").unwrap()), Some(optdef::Value::Unsigned(8)));
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Debug)]
pub struct TableFile {
    pub(crate) model: Model,
    files: Vec<PathBuf>,
}

impl TableFile {
    /// A JSON Schema of the table format, with which an editor completes and checks a table's keys.
    /// `optdef schema` prints it.
    pub const SCHEMA: &str = include_str!("schema.json");

    /// Reads and checks the file at `path`. It may have a byte-order mark, or be UTF-16.
    ///
    /// # Errors
    ///
    /// Every fault in the table, or why it cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::new(TomlFile::read(path.as_ref())?)
    }

    /// Checks the `text` of a table. Diagnostics call it `file_name`. If it extends another file,
    /// that one is read, by its path from the folder of `file_name`.
    ///
    /// # Errors
    ///
    /// Every fault in the table, in the order of the text.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Diagnostics> {
        Self::new(TomlFile::new(file_name.to_owned(), Some(file_name.into()), text)?)
    }

    /// One of the tables that come with optdef: `opencl` or `hip`.
    ///
    /// # Errors
    ///
    /// If `name` is neither.
    pub fn bundled(name: &str) -> Result<Self, Diagnostics> {
        Self::new(bases::bundled(name)?)
    }

    fn new(own: TomlFile) -> Result<Self, Diagnostics> {
        let sources = bases::with_bases(own)?;
        let model = model(&sources)?;
        Ok(Self { model, files: sources.into_iter().filter_map(|source| source.path).collect() })
    }

    /// The files that the table was made from, for a build system to watch: its own, and then those
    /// that it extends. A bundled base has no file.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What is valid in the table, but probably not what was meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.model.warnings
    }

    /// The table, to document or to parse with. It runs on the same engine as generated code.
    pub fn table(&self) -> Table {
        Table(self.model.data)
    }
}
