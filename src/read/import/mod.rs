//! From clr's `OPTIONS.def` to a table. For LLVM's tables there is `llvm`, with the feature of that
//! name.
//!
//! The table passes every check as it stands. What the macro file cannot say, or says in a way that
//! a table cannot hold, is a `# REVIEW:` comment in the table and one of the [`Import::notes`].
//!
//! For clr's own file or a fork of it, use [`read_extending`]: the options that the OpenCL table
//! knows then keep what clr does for them in C++ code.
//!
//! ```
//! use optdef::codegen::TableFile;
//!
//! let macros = br#"
//!     OPTION(OT_BOOL, OA_RUNTIME|OVA_DISALLOWED|OFA_PREFIX_F, "bin-exe", NULL,
//!            BinEXE, true, 0, 0, NULL, "Keep the executable.")
//! "#;
//! let import = optdef::import::parse("OPTIONS.def", macros)?;
//! assert!(import.notes().is_empty());
//!
//! let table = TableFile::parse("options.def.toml", import.toml())?.table();
//! assert_eq!(table.option("bin_exe").unwrap().patterns(), ["-f[no-]bin-exe"]);
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

mod clr;
#[cfg(feature = "llvm")]
pub mod llvm;
mod report;
mod write;

use std::ffi::OsString;
use std::path::Path;

use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::{ReadError, read_text, read_text_file};

/// A table made from a macro file or a TableGen dump.
#[derive(Clone, Debug)]
pub struct Import {
    toml: String,
    notes: Diagnostics,
}

impl Import {
    /// The text of the table file.
    pub fn toml(&self) -> &str {
        &self.toml
    }

    /// What needs a person's decision, as warnings with their places in the imported file.
    ///
    /// Past [`limits::DIAGNOSTICS`] they are only counted. The table has a comment for every one.
    pub fn notes(&self) -> &Diagnostics {
        &self.notes
    }
}

/// Imports the macro file at `path`. It may have a byte-order mark, or be UTF-16. No other file is
/// opened, whatever it includes.
///
/// # Errors
///
/// Every fault in the file, or why it cannot be read. Neither the file nor its table may be larger
/// than [`limits::TABLE_BYTES`].
pub fn read(path: impl AsRef<Path>) -> Result<Import, Diagnostics> {
    let path = path.as_ref();
    import(&path.display().to_string(), read_text_file(path, limits::TABLE_BYTES), None)
}

/// Imports the bytes of a macro file. Diagnostics call it `file_name`.
///
/// # Errors
///
/// As for [`read`].
pub fn parse(file_name: &str, text: &[u8]) -> Result<Import, Diagnostics> {
    import(file_name, read_text(text, limits::TABLE_BYTES), None)
}

/// Like [`read`], but the table extends `base` and holds only what differs from that.
///
/// `base` is the value of `extends`: `"opencl"`, or the path of a table that extends it. A relative
/// path is read from the current directory, so the new table belongs there.
///
/// # Errors
///
/// As for [`read`], or the faults of the base.
pub fn read_extending(path: impl AsRef<Path>, base: &str) -> Result<Import, Diagnostics> {
    let path = path.as_ref();
    import(&path.display().to_string(), read_text_file(path, limits::TABLE_BYTES), Some(base))
}

/// Like [`parse`], with a `base` as for [`read_extending`].
///
/// ```
/// use optdef::codegen::TableFile;
///
/// let macros = br#"FLAG(OT_UINT32, OVIS_PUBLIC, "waves", MaxWaves, 8, "Limit the waves.")"#;
/// let import = optdef::import::parse_extending("OPTIONS.def", macros, "opencl")?;
///
/// let table = TableFile::parse("fork.toml", import.toml())?.table();
/// assert!(optdef::Parser::new(table).parse("-waves=4 -cl-std=CL2.0").is_ok());
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
///
/// # Errors
///
/// As for [`read_extending`].
pub fn parse_extending(file_name: &str, text: &[u8], base: &str) -> Result<Import, Diagnostics> {
    import(file_name, read_text(text, limits::TABLE_BYTES), Some(base))
}

fn import(
    file_name: &str,
    text: Result<OsString, ReadError>,
    base: Option<&str>,
) -> Result<Import, Diagnostics> {
    let text = text.map_err(|error| Diagnostic::unreadable(file_name, &error))?;
    let (toml, notes) = clr::translate(file_name, text.into_encoded_bytes(), base)?;
    Ok(Import { toml, notes })
}
