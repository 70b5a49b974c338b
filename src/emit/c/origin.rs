//! Which table file the sources in a folder came from, so that another table of the same name
//! cannot replace them.
//!
//! A hidden file beside the header holds the path from that folder to the table. The sources
//! themselves have no path, so they are the same wherever they are generated.

use std::fs;
use std::path::{Path, PathBuf};

use super::names::prefix;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::{Visible, os_str};
use crate::emit::files::way_between;
use crate::read::toml::TableFile;

#[derive(Clone, Debug)]
pub(super) struct Provenance {
    /// What the names of the sources start with.
    prefix: String,
    /// The table's real path. A bundled table has none.
    file: Option<PathBuf>,
}

impl Provenance {
    pub fn of(file: &TableFile) -> Self {
        let path = file.files().first().and_then(|path| path.canonicalize().ok());
        Self { prefix: prefix(file.table().name()), file: path }
    }

    /// The path of the hidden file in `folder`, and its new content.
    pub fn mark(&self, folder: &Path) -> Option<(PathBuf, PathBuf)> {
        let way = way_between(&folder.canonicalize().ok()?, self.file.as_ref()?);
        Some((self.mark_in(folder), way))
    }

    /// Fails if `folder` has the sources of another table, which still exists and still has this name.
    pub fn check(&self, folder: &Path) -> Result<(), Diagnostic> {
        let mark = self.mark_in(folder);
        let earlier = fs::read(&mark).and_then(|way| folder.join(os_str(&way)).canonicalize());
        let is_renamed =
            |path| TableFile::read(path).is_ok_and(|it| Self::of(&it).prefix != self.prefix);
        match &earlier {
            Ok(other) if Some(other) != self.file.as_ref() && !is_renamed(other) => {
                let [other, mark] =
                    [other, &mark].map(|it| Visible(it.as_os_str().as_encoded_bytes()));
                let message = format!("the sources would replace those of the table '{other}'");
                let advice = format!(
                    "give one of the two another `name` under [table], or another folder; \
                     to replace the sources, delete '{mark}'"
                );
                Err(Diagnostic::new(Code::UnwritableFile, message).advise(advice))
            }
            _ => Ok(()),
        }
    }

    fn mark_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!(".{}_options.h.from", self.prefix))
    }
}
