//! The files that a table is read from: its own, and those of the tables that it extends.
//!
//! The files are laid end to end, the first base first, and every span counts from the start of
//! that whole. So a value that has been merged into another file's document still tells which file
//! it came from, and the rows of a base stand before those of a table that extends it.

use std::cell::RefCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics, Location, Severity};
use crate::common::limits;
use crate::common::text::{ReadError, read_file_bytes};

/// The text of one table file.
pub(super) struct TomlFile {
    /// What diagnostics call it.
    pub name: String,
    /// `None` for a bundled table.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let bytes = read_file_bytes(path, limits::TABLE_BYTES);
        let bytes = &bytes.map_err(|error| unreadable(&name, &error))?;
        let text = str::from_utf8(bytes).map_err(|error| {
            let at = error.valid_up_to();
            Diagnostic::new(Code::NotUnicode, "the table is not UTF-8")
                .at(Location::new(&name, bytes, at..at + 1))
                .advise("save it as UTF-8".to_owned())
        })?;
        Self::new(name, Some(path.to_owned()), text)
    }

    pub fn new(name: String, path: Option<PathBuf>, text: &str) -> Result<Self, Diagnostic> {
        if text.len() > limits::TABLE_BYTES {
            return Err(unreadable(&name, &ReadError::TooLarge(limits::TABLE_BYTES)));
        }
        // TOML keeps the line ends inside a string as they are. Without this, the generated code
        // would differ between a checkout with CRLF and one with LF.
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        Ok(Self { name, path, text })
    }

    /// The TOML document, with spans that count from the start of this file.
    pub fn document(&self) -> Result<DeTable<'_>, Diagnostic> {
        let (document, errors) = DeTable::parse_recoverable(&self.text);
        // Only the first error is reported. After it the TOML parser has to guess, so later errors
        // may not be real.
        match errors.iter().min_by_key(|error| error.span().map(|span| span.start)) {
            Some(error) => {
                Err(syntax::fault(error, &self.text).at(self.at(error.span().unwrap_or(0..0))))
            }
            None => Ok(document.into_inner()),
        }
    }

    pub fn at(&self, span: Range<usize>) -> Location {
        Location::new(&self.name, self.text.as_bytes(), span)
    }
}

fn unreadable(name: &str, error: &ReadError) -> Diagnostic {
    let hint = matches!(error, ReadError::TooLarge(_)).then(|| "split the table".to_owned());
    Diagnostic::unreadable(name, error).advise(hint)
}

/// The files of one table, and the faults that have been found in each.
pub(super) struct Files<'f>(Vec<Part<'f>>);

struct Part<'f> {
    source: &'f TomlFile,
    start: usize,
    faults: RefCell<Diagnostics>,
}

impl Part<'_> {
    fn keep(&self, span: Range<usize>, fault: Diagnostic) {
        let place = self.source.at(span.start - self.start..span.end - self.start);
        self.faults.borrow_mut().keep(fault.at(place));
    }
}

impl<'f> Files<'f> {
    pub fn new(sources: impl Iterator<Item = &'f TomlFile>) -> Self {
        let mut end = 0;
        let parts = sources.map(|source| {
            let start = end;
            // The extra byte keeps the end of one file apart from the start of the next.
            end += source.text.len() + 1;
            Part { source, start, faults: RefCell::default() }
        });
        Self(parts.collect())
    }

    /// Moves the spans of `document`, which is that of the file at `index`, to their place in the
    /// whole. The span of the result is the start of that file.
    pub fn place(&self, index: usize, document: DeTable<'f>) -> Spanned<DeValue<'f>> {
        let document = Spanned::new(0..0, DeValue::Table(document));
        match self.0[index].start {
            0 => document,
            start => moved(document, start),
        }
    }

    /// Whether `position` lies in a base, and not in the table's own file.
    pub fn is_in_base(&self, position: usize) -> bool {
        self.0.last().is_some_and(|own| position < own.start)
    }

    /// The file that has this `position` of the whole.
    pub fn index_of(&self, position: usize) -> usize {
        self.0.iter().rposition(|part| part.start <= position).unwrap_or(0)
    }

    /// Each of these rising `positions` as `file:line`. The file has no folder, so that generated
    /// code is the same wherever it is built.
    pub fn places(&self, positions: impl Iterator<Item = usize>) -> Vec<String> {
        let (mut counted_to, mut line) = (0, 1);
        let place = |position| {
            let Part { source, start, .. } = self.0[self.index_of(position)];
            if counted_to < start {
                (counted_to, line) = (start, 1);
            }
            line += source.text[counted_to - start..position - start].matches('\n').count();
            counted_to = position;
            let name = Path::new(&source.name).file_name().unwrap_or_default();
            format!("{}:{line}", name.display())
        };
        positions.map(place).collect()
    }

    pub fn report(&self, span: Range<usize>, build: impl FnOnce() -> Diagnostic) {
        self.report_as(Severity::Error, span, build);
    }

    pub fn report_as(
        &self,
        severity: Severity,
        span: Range<usize>,
        build: impl FnOnce() -> Diagnostic,
    ) {
        // Only these lines are compiled for each of the reader's many faults.
        if let Some(part) = self.count(severity, span.start) {
            part.keep(span, build());
        }
    }

    /// Counts a fault at `position`. Gives its file, if that has room for it.
    fn count(&self, severity: Severity, position: usize) -> Option<&Part<'f>> {
        let part = self.0.get(self.index_of(position))?;
        part.faults.borrow_mut().count(severity).then_some(part)
    }

    /// Takes the faults, in the order of the files and of the text.
    pub fn faults(&self) -> Diagnostics {
        let mut all = Diagnostics::default();
        for part in &self.0 {
            let mut faults = part.faults.take();
            faults.sort();
            all.append(faults);
        }
        all
    }
}

/// Shifts every span in `value`. The TOML parser limits nesting, which bounds the recursion.
fn moved(value: Spanned<DeValue<'_>>, by: usize) -> Spanned<DeValue<'_>> {
    let shift = |span: Range<usize>| span.start + by..span.end + by;
    let span = shift(value.span());
    let value = match value.into_inner() {
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| moved(item, by)).collect())
        }
        DeValue::Table(entries) => {
            let entries = entries.into_iter().map(|(key, value)| {
                (Spanned::new(shift(key.span()), key.into_inner()), moved(value, by))
            });
            DeValue::Table(entries.collect())
        }
        plain => plain,
    };
    Spanned::new(span, value)
}
