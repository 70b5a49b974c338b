//! The front half of a linker: it takes a command line of GNU ld, and says which files are to be
//! read, in which order and in which way.
//!
//! All that it knows about options is in `ld.def.toml`, and `examples/ld.rs` is its program.
//!
//! ```
//! use linker::Link;
//! use linker::ld::Product;
//!
//! let link = Link::parse(["-pie", "-znow", "a.o", "--push-state", "-static", "-lz", "--pop-state", "-lc"])?;
//! let variables = link.options().variables();
//! assert!(variables.product == Product::Pie && variables.now);
//!
//! let archives_only = link.options().inputs().map(|input| input.state().archives_only);
//! assert!(archives_only.eq([false, true, false]));
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

#![deny(missing_docs)]

mod check;
mod search;
mod values;

use std::ffi::OsStr;
use std::path::PathBuf;

use optdef::{Diagnostic, Diagnostics};

use ld::{Family, Id, Options, State};
pub use values::{Address, BuildId, PageSize, SectionStart};

/// The code that is generated from the table.
pub mod ld {
    optdef::include_table!("ld");
}

/// One call of the linker.
#[derive(Clone, Debug)]
pub struct Link {
    options: Options<'static>,
    warnings: Diagnostics,
}

impl Link {
    /// The link that parsed `options` ask for.
    ///
    /// # Errors
    ///
    /// Each breach of a rule that the table cannot state, such as a group that never started.
    pub fn new(options: Options<'static>) -> Result<Self, Diagnostics> {
        let found = check::all(&options);
        if found.errors().next().is_some() {
            return Err(found);
        }
        Ok(Self { options, warnings: found })
    }

    /// Reads the `arguments` and their response files, for a caller that links in its own process.
    ///
    /// # Errors
    ///
    /// Every error in the arguments.
    pub fn parse(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Self, Diagnostics> {
        Self::new(ld::parser().response_files().parse_args(arguments)?)
    }

    /// The parsed arguments.
    pub fn options(&self) -> &Options<'static> {
        &self.options
    }

    /// The linker's own warnings. Those of the parser are in the [options](Self::options).
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The objects and libraries in order, each with the state that applies to it.
    ///
    /// # Errors
    ///
    /// A `-l` for which no directory of a `-L` has a file.
    pub fn files(&self) -> Result<Vec<(PathBuf, State)>, Diagnostic> {
        let (variables, mut files) = (self.options.variables(), Vec::new());
        for input in self.options.inputs() {
            let state = input.state();
            let path = match (input.id(), input.value()) {
                (Id::File, Some(path)) => search::under_sysroot(path.as_ref(), variables),
                (Id::Library, Some(name)) => search::library(name, &state, variables)
                    .ok_or_else(|| input.argument().error("cannot find this library"))?,
                _ => continue,
            };
            files.push((path, state));
        }
        Ok(files)
    }

    /// The same link with the whole state written before each input, and no `--push-state`. A tool
    /// can then drop or move an input without a change to the others.
    ///
    /// # Errors
    ///
    /// If the longer line is past the parser's limits.
    pub fn spelled_out(&self) -> Result<Options<'static>, Diagnostics> {
        let mut edit = self.options.edit().remove(self.options.all(Family::State));
        for input in self.options.inputs() {
            edit = edit.insert_before(input.argument(), words(&input.state()));
        }
        // The state at the end applies to the libraries that a plug-in adds.
        let end = self.options.variables();
        let end = State {
            archives_only: end.archives_only,
            whole_archive: end.whole_archive,
            as_needed: end.as_needed,
            copy_needed: end.copy_needed,
        };
        edit.append(words(&end)).finish()
    }
}

fn words(state: &State) -> [&'static str; 4] {
    [
        if state.archives_only { "-Bstatic" } else { "-Bdynamic" },
        if state.whole_archive { "--whole-archive" } else { "--no-whole-archive" },
        if state.as_needed { "--as-needed" } else { "--no-as-needed" },
        if state.copy_needed { "--copy-dt-needed-entries" } else { "--no-copy-dt-needed-entries" },
    ]
}
