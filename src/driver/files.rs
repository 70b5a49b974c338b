//! Reading the inputs, and writing the output whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{Error, quoted};
use super::object::{Language, MAGIC, Object};
use super::target::Target;
use crate::opencl::Unit;
use crate::text::{ReadError, read_text};
use crate::{Diagnostic, Diagnostics};

const INPUT_BYTES: usize = 256 << 20;

impl Language {
    /// The language of a source with this name. Any other input has to be an object or a library.
    pub fn of_source(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "cl" | "clcpp" => Some(Self::OpenCl),
            "hip" => Some(Self::Hip),
            _ => None,
        }
    }
}

pub struct Input<'j> {
    pub path: &'j Path,
    pub language: Language,
    pub content: Content,
}

pub enum Content {
    Source(Source),
    Compiled(Object),
}

pub struct Source {
    pub text: Vec<u8>,
    /// Whether the file has other bytes than `text`, as UTF-16 has.
    pub was_decoded: bool,
}

impl<'j> Input<'j> {
    /// Reads the inputs, and checks that they can be linked for `target`.
    pub fn read_all(paths: &'j [PathBuf], target: &Target) -> Result<Vec<Self>, Error> {
        let mut inputs: Vec<Self> = Vec::new();
        for path in paths {
            let input = Self::read(path)?;
            if let Content::Compiled(object) = &input.content
                && object.target != *target
            {
                let (found, wanted) = (object.target.id(), target.id());
                return Err(Error::input(path, format!("it was built for {found}, not {wanted}")));
            }
            if let Some(first) = inputs.first().filter(|first| first.language != input.language) {
                let (language, name, other) = (input.language, quoted(first.path), first.language);
                return Err(Error::input(path, format!("it is {language}, but {name} is {other}")));
            }
            inputs.push(input);
        }
        Ok(inputs)
    }

    pub fn unit(&self) -> Unit {
        match &self.content {
            Content::Source(_) => Unit::Object,
            Content::Compiled(object) => object.unit,
        }
    }

    /// The error for an object whose options do not parse.
    pub fn refuse_options(&self, refusal: &Diagnostics) -> Error {
        let first = refusal.errors().next().map_or("", Diagnostic::message);
        Error::input(self.path, format!("it carries options that this optdef refuses: {first}"))
    }

    fn read(path: &'j Path) -> Result<Self, Error> {
        let bytes = read_file(path).map_err(|error| Error::input(path, error))?;
        if let Some(language) = Language::of_source(path) {
            let text = read_text(&bytes[..], INPUT_BYTES).map_err(|e| Error::input(path, e))?;
            let text = text.into_encoded_bytes();
            let source = Source { was_decoded: text != bytes, text };
            return Ok(Self { path, language, content: Content::Source(source) });
        }
        if bytes.is_empty() || !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            let problem = "it is neither a source (.cl, .clcpp, .hip) nor an object or library \
                           from --compile-only or -create-library";
            return Err(Error::input(path, problem));
        }
        let object = Object::decode(&bytes).map_err(|problem| Error::input(path, problem))?;
        Ok(Self { path, language: object.language, content: Content::Compiled(object) })
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let metadata = fs::metadata(path).map_err(ReadError::Io)?;
    // clang opens a source again by its name, which a pipe would not survive.
    if !metadata.is_file() {
        return Err(ReadError::Io(io::Error::other("it is not a regular file")));
    }
    if metadata.len() > INPUT_BYTES as u64 {
        return Err(ReadError::TooLarge(INPUT_BYTES));
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(ReadError::Io)?;
    file.take(metadata.len()).read_to_end(&mut bytes).map_err(ReadError::Io)?;
    Ok(bytes)
}

/// A path that could be written to when the build started.
pub struct Output<'j>(&'j Path);

impl<'j> Output<'j> {
    /// Fails now, so that no one waits for a build that cannot be saved.
    pub fn check(path: &'j Path) -> Result<Self, Error> {
        let output = Self(path);
        output.draft().map_err(|cause| output.error(cause))?;
        Ok(output)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.draft().and_then(|draft| {
            let Some(mut draft) = draft else { return fs::write(self.0, bytes) };
            draft.as_file_mut().write_all(bytes)?;
            draft.persist(resolved(self.0)).map(drop).map_err(|failure| failure.error)
        });
        written.map_err(|cause| self.error(cause))
    }

    /// A file to be renamed to the output. A device or a pipe must not be replaced, and gets none.
    fn draft(&self) -> io::Result<Option<NamedTempFile>> {
        let names_directory = self.0.to_string_lossy().ends_with(std::path::is_separator);
        if names_directory || self.0.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if self.0.exists() && !self.0.is_file() {
            return Ok(None);
        }
        // Unlike tempfile's own files, this one gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().make_in(directory_of(&resolved(self.0)), create).map(Some)
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { path: self.0.to_owned(), cause }
    }
}

/// Whether both paths lead to one place, where there need not be a file yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a) == resolved(b)
}

/// `path` without symbolic links, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let in_real_directory =
        || Some(directory_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_directory).unwrap_or_else(|| path.to_owned())
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
