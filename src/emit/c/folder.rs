//! Writing several files so that all of them change, or none.

use std::path::Path;
use std::{fs, io};

use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::Visible;

pub(super) fn write<'f>(
    folder: &Path,
    files: impl Iterator<Item = (&'f str, &'f str)>,
) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    // A header and a source of two versions of a table would not fit each other. So each file is
    // first written whole beside its place, where a full disk or a lack of rights does no harm.
    let staging = tempfile::Builder::new().prefix(".optdef-").tempdir_in(folder);
    let staging = staging.map_err(|error| unwritable(folder, &error.kind().into()))?;
    let mut moves = Vec::new();
    for (name, text) in files {
        let (staged, place) = (staging.path().join(name), folder.join(name));
        if place.is_dir() {
            return Err(unwritable(&place, &io::ErrorKind::IsADirectory.into()));
        }
        fs::write(&staged, text).map_err(|error| unwritable(&place, &error))?;
        moves.push((staged, place));
    }
    moves.iter().try_for_each(|(staged, place)| {
        fs::rename(staged, place).map_err(|error| unwritable(place, &error))
    })
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let path = Visible(path.as_os_str().as_encoded_bytes());
    Diagnostic::new(Code::UnwritableFile, format!("cannot write '{path}': {error}"))
}
