//! From a table of LLVM's `OptTable` to one that parses alike.
//!
//! The input is what `llvm-tblgen --dump-json` prints for the table's `.td` file. `docs/guides/llvm.md`
//! tells what becomes of each part of it.
//!
//! ```
//! use optdef::codegen::TableFile;
//! use optdef::import::llvm::{self, Switches};
//!
//! let dump = br#"{
//!     "!instanceof": { "Option": ["O"], "OptionKind": ["KIND_JOINED"] },
//!     "O": { "Prefixes": ["-", "/"], "Name": "O", "Kind": { "def": "KIND_JOINED" } }
//! }"#;
//! let import = llvm::parse("options.json", dump, Switches::IGNORE_CASE)?;
//!
//! let table = TableFile::parse("options.def.toml", import.toml())?.table();
//! let options = optdef::Parser::new(table).parse("-O1 /o2")?;
//! assert_eq!(options.last_value(table.option("o").unwrap()).unwrap(), "2");
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

mod clang;
mod dump;
mod ids;
pub(crate) mod json;
mod order;
mod pattern;
mod row;
mod switches;
mod table;

use std::ffi::OsString;
use std::path::Path;

use super::Import;
use super::report::Report;
use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::{ReadError, read_text, read_text_file};
use crate::read::toml::TableFile;
use dump::Dump;
pub use switches::Switches;

/// Imports the dump at `path`. It may have a byte-order mark, or be UTF-16.
///
/// The table is checked by loading it, so each import keeps some memory, as a [`TableFile`] does.
///
/// # Errors
///
/// Why the file cannot be read or is no dump of an option table, or every fault in its records. It
/// may not be larger than [`limits::TABLEGEN_BYTES`].
pub fn read(path: impl AsRef<Path>, switches: Switches) -> Result<Import, Diagnostics> {
    let path = path.as_ref();
    import(&path.display().to_string(), read_text_file(path, limits::TABLEGEN_BYTES), switches)
}

/// Imports the bytes of a dump. Diagnostics call it `file_name`.
///
/// # Errors
///
/// As for [`read`].
pub fn parse(file_name: &str, text: &[u8], switches: Switches) -> Result<Import, Diagnostics> {
    import(file_name, read_text(text, limits::TABLEGEN_BYTES), switches)
}

fn import(
    file_name: &str,
    text: Result<OsString, ReadError>,
    switches: Switches,
) -> Result<Import, Diagnostics> {
    let text = text.and_then(|text| text.into_string().or(Err(ReadError::Encoding("not UTF-8"))));
    let text = text.map_err(|error| Diagnostic::unreadable(file_name, &error))?;
    let mut report = Report::new(file_name, text.as_bytes());
    let toml =
        Dump::read(&text, &mut report).map(|dump| table::write(&dump, switches, &mut report));
    let (notes, toml) = (report.finish()?, toml.unwrap_or_default());
    // The remaining limits, such as that on a table's bytes, are left to the check that all tables get.
    TableFile::parse("<the imported table>", &toml)?;
    Ok(Import { toml, notes })
}
