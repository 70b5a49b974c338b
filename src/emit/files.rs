//! Writing the files that a command makes: whole, and never over a file that it has read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::Visible;

/// As many symbolic links as Linux follows.
const LINKS: usize = 40;

/// Writes the files of one command, and knows which files that command has read.
///
/// A file is written under another name and then renamed, so it is whole or absent. It keeps the
/// permissions of the file that it replaces. A device or a pipe is appended to.
#[derive(Clone, Debug, Default)]
pub struct FileWriter {
    read: Vec<PathBuf>,
}

/// Why a file was not written.
#[derive(Debug)]
pub struct WriteFailure {
    /// The file.
    pub path: PathBuf,
    /// What the system said, or why the writer refused.
    pub cause: io::Error,
}

impl FileWriter {
    /// Notes files that the command has read or will read. None of them is written afterwards.
    pub fn protect(&mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) {
        self.read.extend(paths.into_iter().map(Into::into));
    }

    /// Whether `path` leads to a file that has been read, under whatever name.
    #[cfg(feature = "driver")]
    pub fn is_protected(&self, path: &Path) -> bool {
        self.read_as(path).is_some()
    }

    /// Fails as [`Self::write`] would, unless the disk is full. It changes nothing.
    #[cfg(feature = "driver")]
    pub fn check(&self, path: &Path) -> Result<(), WriteFailure> {
        self.draft(path).map(drop).map_err(failure_at(path))
    }

    /// Writes one file.
    #[cfg(feature = "driver")]
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), WriteFailure> {
        self.write_all(&[(path.to_owned(), bytes)])
    }

    /// Writes files that belong together. If one is refused or does not fit, none is changed.
    pub fn write_all(&self, files: &[(PathBuf, &[u8])]) -> Result<(), WriteFailure> {
        let mut drafts = Vec::new();
        for (at, (path, bytes)) in files.iter().enumerate() {
            if files[..at].iter().any(|(earlier, _)| is_same_file(earlier, path)) {
                return Err(failure_at(path)(refusal("two outputs lead to it".to_owned())));
            }
            let mut draft = self.draft(path).map_err(failure_at(path))?;
            if let Some(draft) = &mut draft {
                draft.as_file_mut().write_all(bytes).map_err(failure_at(path))?;
            }
            drafts.push(draft);
        }
        for ((path, bytes), draft) in files.iter().zip(drafts) {
            let written = match draft {
                Some(draft) => draft.persist(resolved(path)).map(drop).map_err(|it| it.error),
                None => {
                    File::options().append(true).open(path).and_then(|mut f| f.write_all(bytes))
                }
            };
            written.map_err(failure_at(path))?;
        }
        Ok(())
    }

    fn read_as(&self, path: &Path) -> Option<&Path> {
        // Only a regular file has content to lose. A terminal can be both input and output.
        let read = if path.is_file() { &self.read[..] } else { &[] };
        read.iter().map(PathBuf::as_path).find(|read| is_same_file(read, path))
    }

    /// An empty file that can be renamed to `path`. A [stream](is_stream) gets none.
    fn draft(&self, path: &Path) -> io::Result<Option<NamedTempFile>> {
        if let Some(read) = self.read_as(path) {
            let name = Visible(read.as_os_str().as_encoded_bytes());
            return Err(refusal(format!("it is also an input, as '{name}'")));
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if is_stream(path)? {
            return Ok(None);
        }
        // Unlike tempfile's own files, a new one gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().make_in(directory_of(&resolved(path)), create)?;
        if let Ok(replaced) = fs::metadata(path) {
            draft.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Some(draft))
    }
}

impl From<WriteFailure> for Diagnostic {
    fn from(WriteFailure { path, cause }: WriteFailure) -> Self {
        let path = Visible(path.as_os_str().as_encoded_bytes());
        Self::new(Code::UnwritableFile, format!("cannot write '{path}': {cause}"))
    }
}

/// Whether both paths lead to one file, or to one place where there is no file yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // The comparison opens both files, which would block on a pipe.
    let are_one_file = || same_file::is_same_file(a, b).unwrap_or(false);
    resolved(a) == resolved(b) || (a.is_file() && b.is_file() && are_one_file())
}

/// Whether `path` must be appended to and not replaced: it is a device, a pipe, or a file that a
/// process has open, which is where `/dev/stdout` leads.
pub(crate) fn is_stream(path: &Path) -> io::Result<bool> {
    let is_open = hops(path).any(|hop| hop.starts_with("/proc") || hop.starts_with("/dev/fd"));
    Ok(path.try_exists()? && (is_open || !path.is_file()))
}

/// The directory that holds `path`, which for a bare name is the working directory.
pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The relative path from `folder` to `file`, which are both canonical. It stays right when a
/// project is moved. Between two drives of Windows there is none, and this gives `file`.
#[cfg(feature = "generate")]
pub fn way_between(folder: &Path, file: &Path) -> PathBuf {
    let shared = std::iter::zip(folder, file).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| std::path::Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}

fn refusal(reason: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason)
}

fn failure_at(path: &Path) -> impl FnOnce(io::Error) -> WriteFailure {
    |cause| WriteFailure { path: path.to_owned(), cause }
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
