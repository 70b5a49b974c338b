//! Replacing `@file` by the words of the file.

use std::ffi::OsString;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::allowance::{Allowance, Excess};
use super::{Span, Split, Store, Word, split};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::limits;
use crate::common::text::{ReadError, os_str, quoted, read_text, read_text_file};
use crate::table::Quoting;

type Reader = Box<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync>;

/// Where a parser gets response files from.
#[derive(Clone, Default)]
pub(crate) struct ResponseFiles {
    /// Where a relative path starts. Empty is the working directory.
    pub directory: PathBuf,
    /// `None` is the file system. The wrapper lets a parser go through `catch_unwind` whatever
    /// reader it has.
    reader: Option<Arc<AssertUnwindSafe<Reader>>>,
}

impl ResponseFiles {
    pub fn set_reader(&mut self, reader: Reader) {
        self.reader = Some(Arc::new(AssertUnwindSafe(reader)));
    }

    fn read(&self, path: &Path, limit: usize) -> Result<OsString, ReadError> {
        match &self.reader {
            Some(reader) => read_text(&reader.0(path).map_err(ReadError::Io)?[..], limit),
            None => read_text_file(path, limit),
        }
    }

    /// The canonical path, by which a cycle is found whatever names the file goes by. A pipe has
    /// none, but it cannot be read twice anyway.
    fn identity(&self, path: &Path) -> PathBuf {
        let canonical = self.reader.is_none().then(|| path.canonicalize().ok());
        canonical.flatten().unwrap_or_else(|| path.to_owned())
    }
}

impl fmt::Debug for ResponseFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResponseFiles").field("directory", &self.directory).finish_non_exhaustive()
    }
}

/// The response files of one parse, and what is left of the limits.
pub(crate) struct Expansion<'f> {
    files: &'f ResponseFiles,
    quoting: Quoting,
    keeps_missing: bool,
    allowance: Allowance,
    files_left: usize,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
}

impl<'f> Expansion<'f> {
    pub fn new(
        files: &'f ResponseFiles,
        quoting: Quoting,
        keeps_missing: bool,
        allowance: Allowance,
    ) -> Self {
        let quoting = if quoting == Quoting::Windows { quoting } else { Quoting::Gnu };
        let files_left = limits::RESPONSE_FILES;
        Self { files, quoting, keeps_missing, allowance, files_left, open: Vec::new() }
    }

    /// As in GCC, any word can name a file, even one that is an option's value. An error is final,
    /// since what follows a missing file cannot be understood.
    pub fn expand(
        &mut self,
        words: Split,
        input: &[u8],
        store: &mut Store,
    ) -> Result<Split, Diagnostic> {
        let mut expanded = Split::default();
        self.expand_into(&mut expanded, words, input, store)?;
        Ok(expanded)
    }

    fn expand_into(
        &mut self,
        out: &mut Split,
        words: Split,
        input: &[u8],
        store: &mut Store,
    ) -> Result<(), Diagnostic> {
        out.open_quotes.extend(words.open_quotes);
        let mut line_ends = words.line_ends.into_iter().peekable();
        for (count, word) in (1..).zip(words.words) {
            match self.enter(word, input, store)? {
                Some(inner) => {
                    self.expand_into(out, inner, input, store)?;
                    self.open.pop();
                }
                None => out.words.push(word),
            }
            if line_ends.next_if_eq(&count).is_some() {
                out.line_ends.push(out.words.len());
            }
        }
        Ok(())
    }

    /// Opens the file that `word` names, and gives its words. `None` if `word` names no file.
    fn enter(
        &mut self,
        word: Word,
        input: &[u8],
        store: &mut Store,
    ) -> Result<Option<Split>, Diagnostic> {
        let [b'@', name @ ..] = store.get(input, word.text) else { return Ok(None) };
        if name.is_empty() {
            return Ok(None);
        }
        let path = self.files.directory.join(os_str(name));
        let text = self.read(&path).map_err(|error| error.at(store.locate(input, word.span)))?;
        let Some(text) = text else { return Ok(None) };

        let base = store.add_source(path.display().to_string().into(), &text, self.quoting);
        store.add_file(path);
        let mut inner = split(&text, base, self.quoting, store);
        let breaks_line = |pair: &[Word]| {
            let gap = Span { start: pair[0].span.end, end: pair[1].span.start };
            store.get(input, gap).contains(&b'\n')
        };
        let breaks = (1..).zip(inner.words.windows(2)).filter(|(_, pair)| breaks_line(pair));
        inner.line_ends = breaks.map(|(count, _)| count).chain([inner.words.len()]).collect();
        Ok(Some(inner))
    }

    /// The text of the file, which now counts as open. `None` if it is missing, and the table keeps
    /// the `@word` of a missing file as an ordinary word.
    fn read(&mut self, path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
        let name = quoted(path.as_os_str().as_encoded_bytes());
        let past_limit =
            |what: String| Diagnostic::new(Code::LimitExceeded, format!("with {name}, {what}"));

        let identity = self.files.identity(path);
        if self.open.contains(&identity) {
            let message = format!("the response file {name} includes itself");
            return Err(Diagnostic::new(Code::ResponseFileCycle, message));
        }
        if self.open.len() == limits::RESPONSE_FILE_DEPTH {
            let limit = limits::RESPONSE_FILE_DEPTH;
            return Err(past_limit(format!(
                "response files nest deeper than the limit of {limit}"
            )));
        }
        self.files_left = self.files_left.checked_sub(1).ok_or_else(|| {
            past_limit(format!(
                "more response files are named than the limit of {}",
                limits::RESPONSE_FILES
            ))
        })?;

        let text = match self.files.read(path, self.allowance.bytes) {
            Ok(text) => text.into_encoded_bytes(),
            Err(ReadError::TooLarge(_)) => return Err(past_limit(Excess::Bytes.to_string())),
            Err(ReadError::Io(error)) if self.keeps_missing && is_missing(&error) => {
                return Ok(None);
            }
            Err(error) => {
                let message = format!("cannot read the response file {name}: {error}");
                return Err(Diagnostic::new(Code::UnreadableFile, message));
            }
        };
        self.allowance =
            self.allowance.after_text(&text).map_err(|excess| past_limit(excess.to_string()))?;
        self.open.push(identity);
        Ok(Some(without_crlf(text)))
    }
}

fn is_missing(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename)
}

/// A line break inside quotes, or after a backslash, must not depend on who saved the file.
fn without_crlf(mut text: Vec<u8>) -> Vec<u8> {
    text.dedup_by(|byte, kept| {
        let ends_crlf = (*kept, *byte) == (b'\r', b'\n');
        if ends_crlf {
            *kept = b'\n';
        }
        ends_crlf
    });
    text
}
