//! A second parse, of the arguments that the compiler only passes on.

use std::path::{Path, PathBuf};

use optdef::Diagnostics;

use crate::cc::{self, Id};
use table::{Mode, Options, Stage};

mod table {
    optdef::include_table!("passed");
}

#[derive(Clone, Debug)]
pub struct Passed {
    preprocessor: Options<'static>,
    front_end: Options<'static>,
    linker: Options<'static>,
    /// How many response files the outer parse read. A second parse lists those first.
    outer_files: usize,
}

impl Passed {
    /// An error points at the user's own words, inside the `-Wl,` or whatever else held them.
    pub fn read(outer: &cc::Options<'static>, directory: &Path) -> Result<Self, Diagnostics> {
        // Each of these tools reads response files itself, as in `-Wl,@objects`.
        let parser = |mode| table::parser().mode(mode).response_files_in(directory);
        let for_preprocessor = [Id::PreprocessorArgs, Id::PassedDependencies];
        Ok(Self {
            preprocessor: parser(Mode::Preprocessor).parse_values(outer, for_preprocessor)?,
            front_end: parser(Mode::FrontEnd).parse_values(outer, Id::ClangArg)?,
            linker: parser(Mode::Linker).parse_values(outer, Id::LinkerArgs)?,
            outer_files: outer.response_files().len(),
        })
    }

    pub fn dependency_file(&self) -> Option<&Path> {
        self.for_compiling().find_map(|it| it.variables().dependency_file.as_deref())
    }

    pub fn hides_file_names(&self) -> bool {
        self.for_compiling().any(|it| it.variables().no_line_markers)
    }

    /// The outer key has only the name of a response file that is passed on, so that counts too.
    pub fn files(&self, stage: cc::Stage, directory: &Path) -> Vec<PathBuf> {
        let linker = Some(&self.linker).filter(|_| stage == cc::Stage::Link);
        let mut files = Vec::new();
        for options in self.for_compiling().chain(linker) {
            files.extend(options.files(Stage::Tool).iter().map(|file| directory.join(file)));
            files.extend(options.response_files().iter().skip(self.outer_files).cloned());
        }
        files
    }

    fn for_compiling(&self) -> impl Iterator<Item = &Options<'static>> {
        [&self.front_end, &self.preprocessor].into_iter()
    }
}
