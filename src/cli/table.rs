//! The flags that choose a table.

use std::path::PathBuf;

use optdef::codegen::TableFile;
use optdef::{Diagnostics, Table, hip, opencl};

use crate::line::Line;
use crate::outcome::Failure;

#[derive(Default, PartialEq)]
pub enum TableChoice {
    #[default]
    OpenCl,
    Hip,
    File(PathBuf),
}

impl TableChoice {
    /// Takes `--hip` or `--table FILE`, if that is next.
    pub fn take(&mut self, line: &mut Line) -> Result<bool, Failure> {
        let chosen = match line.value("table")? {
            Some(path) => Self::File(path.into()),
            None if line.flag("hip") => Self::Hip,
            None => return Ok(false),
        };
        if ![&Self::OpenCl, &chosen].contains(&&*self) {
            return Err(Failure::Usage("choose one table, with --hip or --table".into()));
        }
        *self = chosen;
        Ok(true)
    }

    pub fn load(&self) -> Result<Table, Diagnostics> {
        match self {
            Self::OpenCl => Ok(opencl::TABLE),
            Self::Hip => Ok(hip::TABLE),
            Self::File(path) => TableFile::read(path).map(|file| file.table()),
        }
    }
}
