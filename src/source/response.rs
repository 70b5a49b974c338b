//! Replacing `@file` by the words of the file.

use std::path::{Path, PathBuf};

use super::{Split, Store, Word, split};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::table::Quoting;
use crate::text::{ReadError, os_str, quoted, read_text_file};

/// The response files of one parse, and what is left of the limits.
pub(crate) struct Expansion {
    quoting: Quoting,
    bytes_left: usize,
    files_left: usize,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
}

impl Expansion {
    pub fn new(quoting: Quoting, bytes_left: usize) -> Self {
        let quoting = if quoting == Quoting::Windows { quoting } else { Quoting::Gnu };
        Self { quoting, bytes_left, files_left: limits::RESPONSE_FILES, open: Vec::new() }
    }

    /// As in GCC, any word can name a file, a value too, and a relative path starts at the working
    /// directory. An error is final: what follows a missing file cannot be understood.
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
        for word in words.words {
            match store.get(input, word.text) {
                [b'@', path @ ..] if !path.is_empty() => {
                    let path = PathBuf::from(os_str(path));
                    let words = self.enter(&path, word, input, store)?;
                    self.expand_into(out, words, input, store)?;
                    self.open.pop();
                }
                _ => out.words.push(word),
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        path: &Path,
        word: Word,
        input: &[u8],
        store: &mut Store,
    ) -> Result<Split, Diagnostic> {
        let text = self.read(path).map_err(|error| error.at(store.locate(input, word.span)))?;
        let base = store.add_source(path.display().to_string(), &text, self.quoting);
        Ok(split(&text, base, self.quoting, store))
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let name = quoted(path.as_os_str().as_encoded_bytes());
        let past_limit =
            |what: String| Diagnostic::new(Code::LimitExceeded, format!("with {name}, {what}"));
        let too_large = || {
            past_limit(format!(
                "the input is larger than the limit of {} MiB",
                limits::INPUT_BYTES >> 20
            ))
        };

        // A pipe has no canonical path, and cannot be read twice anyway.
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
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

        let text = read_text_file(path, self.bytes_left).map_err(|error| match error {
            ReadError::TooLarge(_) => too_large(),
            error => Diagnostic::new(
                Code::UnreadableFile,
                format!("cannot read the response file {name}: {error}"),
            ),
        })?;
        self.bytes_left = self.bytes_left.checked_sub(text.len()).ok_or_else(too_large)?;
        self.open.push(identity);
        Ok(without_crlf(text.as_encoded_bytes()))
    }
}

/// A line break inside quotes, or after a backslash, must not depend on who saved the file.
fn without_crlf(text: &[u8]) -> Vec<u8> {
    let is_kept = |&(at, &byte): &(usize, &u8)| byte != b'\r' || text.get(at + 1) != Some(&b'\n');
    text.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect()
}
