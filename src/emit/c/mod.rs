//! From a table to C and C++ sources, which work with the library of the feature `capi`.
//!
//! ```
//! use optdef::codegen::TableFile;
//! use optdef::generate::{Language, Sources};
//!
//! let text = "format = 1\noption.jobs = { spell = '-j<n>', type = 'u32', help = 'Jobs.' }";
//! let sources = Sources::new(&TableFile::parse("toy.toml", text)?, Language::C)?;
//!
//! let (name, header) = sources.files().next().unwrap();
//! assert_eq!(name, "toy_options.h");
//! assert!(header.contains("uint32_t jobs;"));
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

// `interface` decides every name and type. `c99` and `cpp` only lay them out.
mod c99;
mod clr;
mod cpp;
mod interface;
mod names;
mod origin;
mod text;

use std::fs;
use std::path::Path;

use strum::{Display, EnumString, VariantNames};

use crate::common::diagnostic::{Diagnostic, Diagnostics};
use crate::emit::files::{FileWriter, WriteFailure};
use crate::read::toml::TableFile;
use interface::Interface;
use origin::Provenance;

/// What to generate. It parses from, and displays as, the word that `--lang` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[non_exhaustive]
pub enum Language {
    /// `NAME_options.h` and `NAME_options.c`, in C99.
    #[strum(serialize = "c")]
    C,
    /// Those two, and `NAME_options.hpp` in C++17.
    #[strum(serialize = "c++")]
    Cpp,
    /// `options.hpp` and `options.cpp`, which replace those of AMD's clr runtime. The table is the
    /// OpenCL table, or one that extends it.
    #[strum(serialize = "clr")]
    Clr,
}

/// The generated files of one table.
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<(String, String)>,
    writer: FileWriter,
    /// `None` for clr's files, whose names do not depend on the table's.
    origin: Option<Provenance>,
}

impl Sources {
    /// Generates the sources. The same table always gives the same text.
    ///
    /// # Errors
    ///
    /// If the table lacks something that the language needs. C and C++ take any table.
    pub fn new(file: &TableFile, language: Language) -> Result<Self, Diagnostics> {
        let interface = Interface::new(file);
        let named = |extension, text| (format!("{}.{extension}", interface.stem()), text);
        let c =
            || vec![named("h", c99::header(&interface)), named("c", c99::source(&interface, file))];
        let files = match language {
            Language::C => c(),
            Language::Cpp => [c(), vec![named("hpp", cpp::header(&interface))]].concat(),
            Language::Clr => clr::files(file)?,
        };
        let mut writer = FileWriter::default();
        writer.protect(file.files());
        Ok(Self {
            files,
            writer,
            origin: (language != Language::Clr).then(|| Provenance::of(file)),
        })
    }

    /// The name and the text of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// Writes the files to `folder`, which is made if it is missing.
    ///
    /// # Errors
    ///
    /// If any of them cannot be written, or would replace a file of the table or the sources of
    /// another table with the same name. The files that were there are then as they were.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder).map_err(|cause| WriteFailure { path: folder.into(), cause })?;
        self.origin.iter().try_for_each(|origin| origin.check(folder))?;
        let mark = self.origin.as_ref().and_then(|origin| origin.mark(folder));
        let mark =
            mark.iter().map(|(path, way)| (path.clone(), way.as_os_str().as_encoded_bytes()));
        let files = self.files().map(|(name, text)| (folder.join(name), text.as_bytes()));
        Ok(self.writer.write_all(&Vec::from_iter(files.chain(mark)))?)
    }
}
