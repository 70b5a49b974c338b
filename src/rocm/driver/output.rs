//! Writing a file whole or not at all: the output, a dump or the log.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many symbolic links as Linux follows.
const LINKS: usize = 40;

/// Renames a finished file into place. Another name of the file that was there keeps its content.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(mut draft) = draft(path)? else {
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    draft.as_file_mut().write_all(bytes)?;
    draft.persist(resolved(path)).map(drop).map_err(|failure| failure.error)
}

/// A file to be renamed to `path`. What must not be replaced gets none: a device, a pipe, and a
/// file that a process has open, which is where `/dev/stdout` leads.
pub fn draft(path: &Path) -> io::Result<Option<NamedTempFile>> {
    if path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let is_open = hops(path).any(|hop| hop.starts_with("/proc") || hop.starts_with("/dev/fd"));
    if path.try_exists()? && (is_open || !path.is_file()) {
        return Ok(None);
    }
    // Unlike tempfile's own files, this one gets the usual permissions.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().make_in(directory_of(&resolved(path)), create).map(Some)
}

/// Whether both paths lead to one place, where there need not be a file yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a) == resolved(b)
}

fn resolved(path: &Path) -> PathBuf {
    hops(path).last().unwrap_or_default()
}

/// `path`, then the target of each symbolic link in turn, all in their real directories.
fn hops(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(directory_of(link).join(fs::read_link(link).ok()?));
    let real = |path: &Path| Some(directory_of(path).canonicalize().ok()?.join(path.file_name()?));
    let all = std::iter::successors(Some(path.to_owned()), follow).take(LINKS + 1);
    all.map(move |hop| real(&hop).unwrap_or(hop))
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
