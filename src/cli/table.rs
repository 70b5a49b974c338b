//! The flags that choose a table.

use std::path::PathBuf;

use crate::cli::flags::{Flags, Id};
use crate::cli::outcome::Failure;
use crate::codegen::TableFile;
use crate::{Diagnostics, Table, hip, opencl};

#[derive(Default, PartialEq)]
pub enum TableChoice {
    #[default]
    OpenCl,
    Hip,
    File(PathBuf),
}

impl TableChoice {
    /// The same choice may be made twice, but not two different ones.
    pub fn of(flags: &Flags) -> Result<Self, Failure> {
        let mut choices = flags.all([Id::Hip, Id::Table]).map(|flag| match flag.values().next() {
            // As in `extends`, a bundled table's name is never taken for a file's.
            Some(name) if name == "opencl" => Self::OpenCl,
            Some(path) if path != "hip" => Self::File(path.into()),
            _ => Self::Hip,
        });
        let first = choices.next().unwrap_or_default();
        if choices.any(|other| other != first) {
            return Err(Failure::Usage("choose one table, with --hip or --table".into()));
        }
        Ok(first)
    }

    /// The table as the generators need it.
    pub fn read(&self) -> Result<TableFile, Diagnostics> {
        match self {
            Self::OpenCl => TableFile::bundled("opencl"),
            Self::Hip => TableFile::bundled("hip"),
            Self::File(path) => TableFile::read(path),
        }
    }

    /// The table to parse with. A bundled one is compiled in, and need not be read.
    pub fn load(&self) -> Result<Table, Diagnostics> {
        match self {
            Self::OpenCl => Ok(opencl::TABLE),
            Self::Hip => Ok(hip::TABLE),
            Self::File(path) => TableFile::read(path).map(|file| file.table()),
        }
    }
}
