//! From a table file to Rust code, or to a table that is ready at run time.
//!
//! In `build.rs`:
//!
//! ```no_run
//! optdef::codegen::build("options.def.toml");
//! ```
//!
//! Then [`include_table!`](crate::include_table) puts the code in a module of your choice.
//! `docs/tutorial.md` walks through both, and `docs/table-format.md` describes every key.

mod emit;
mod out_dir;
mod read;
mod rust_name;

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Location};
use crate::limits;
use crate::table::Table;
use crate::text::{ReadError, read_text_file};
use read::Model;

/// Generates the code for the table at `path`. Call it from a build script, once for each table.
///
/// A faulty table fails the build, with the file, line and column of every fault.
pub fn build(path: impl AsRef<Path>) {
    let path = path.as_ref();
    println!("cargo::rerun-if-changed={}", path.display());
    if let Err(faults) = TableFile::read(path).and_then(|file| out_dir::write(&file, path)) {
        for line in faults.to_string().lines().filter(|line| !line.is_empty()) {
            println!("cargo::error={line}");
        }
    }
}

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
pub struct TableFile(Model);

impl TableFile {
    /// Reads and checks the file at `path`. It may have a byte-order mark, or be UTF-16.
    ///
    /// # Errors
    ///
    /// Every fault in the table, or why it cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let text =
            read_text_file(path, limits::TABLE_BYTES).map_err(|error| unreadable(&name, &error))?;
        let bytes = text.as_encoded_bytes();
        let text = str::from_utf8(bytes).map_err(|error| {
            let at = error.valid_up_to();
            Diagnostic::new(Code::NotUnicode, "the table is not UTF-8")
                .at(Location::new(&name, bytes, at..at + 1))
                .advise("save it as UTF-8".to_owned())
        })?;
        Self::parse(&name, text)
    }

    /// Checks the `text` of a table. Diagnostics call it `file_name`.
    ///
    /// # Errors
    ///
    /// Every fault in the table, in the order of the text.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Diagnostics> {
        if text.len() > limits::TABLE_BYTES {
            return Err(unreadable(file_name, &ReadError::TooLarge(limits::TABLE_BYTES)).into());
        }
        // TOML keeps the line ends inside a string, and the code must not depend on the checkout.
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        read::model(file_name, &text).map(Self)
    }

    /// The table, to document or to parse with. It runs on the same engine as generated code.
    pub fn table(&self) -> Table {
        Table(self.0.data)
    }

    /// The code that [`build`] writes, for [`include_table!`](crate::include_table) to include.
    pub fn to_rust(&self) -> String {
        emit::module(&self.0)
    }
}

fn unreadable(name: &str, error: &ReadError) -> Diagnostic {
    let hint = matches!(error, ReadError::TooLarge(_)).then(|| "split the table".to_owned());
    Diagnostic::unreadable(name, error).advise(hint)
}
