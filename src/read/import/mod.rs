//! From clr's `OPTIONS.def` to a table. For LLVM's tables there is `llvm`, with the feature of that
//! name.
//!
//! The table passes every check as it stands. What the macro file cannot say, or says in a way that
//! a table cannot hold, is a `# REVIEW:` comment in the table and one of the [`Import::notes`].
//!
//! For clr's own file or a fork of it, give [`read`] the base `"opencl"`: the options that the
//! OpenCL table knows then keep what clr does for them in C++ code.
//!
//! ```
//! use optdef::codegen::TableFile;
//!
//! let macros = br#"
//!     OPTION(OT_BOOL, OA_RUNTIME|OVA_DISALLOWED|OFA_PREFIX_F, "bin-exe", NULL,
//!            BinEXE, true, 0, 0, NULL, "Keep the executable.")
//! "#;
//! let import = optdef::import::read("OPTIONS.def", &macros[..], None)?;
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

use std::io::Read;

use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::read_text_bytes;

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

/// Imports a macro file, which diagnostics call `file_name`. The `source` may have a byte-order
/// mark, or be UTF-16. No `#include` is followed.
///
/// With a `base`, the table extends that table and holds only what differs from it. `base` is the
/// value of `extends`: `"opencl"`, or the path of a table that extends the OpenCL table. A relative
/// path is read from the current directory, so the new table belongs there.
///
/// ```
/// use optdef::codegen::TableFile;
///
/// let macros = r#"FLAG(OT_UINT32, OVIS_PUBLIC, "waves", MaxWaves, 8, "Limit the waves.")"#;
/// let import = optdef::import::read("OPTIONS.def", macros.as_bytes(), Some("opencl"))?;
///
/// let table = TableFile::parse("fork.toml", import.toml())?.table();
/// assert!(optdef::Parser::new(table).parse("-waves=4 -cl-std=CL2.0").is_ok());
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Every fault in the file or the base, or why one of them cannot be read. Neither the file nor its
/// table may be larger than [`limits::TABLE_BYTES`].
pub fn read(file_name: &str, source: impl Read, base: Option<&str>) -> Result<Import, Diagnostics> {
    let text = read_text_bytes(source, limits::TABLE_BYTES);
    let text = text.map_err(|error| Diagnostic::unreadable(file_name, &error))?;
    let (toml, notes) = clr::translate(file_name, text, base)?;
    Ok(Import { toml, notes })
}
