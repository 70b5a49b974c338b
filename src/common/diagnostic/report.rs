//! All the diagnostics of one pass.

use super::code::{Code, Severity};
use super::problem::Diagnostic;
use super::similar::closest;
use crate::common::limits;

/// The errors and warnings of one pass, up to [`limits::DIAGNOSTICS`] of each.
///
/// `Display` renders them as plain text for a build log, with a count of those left out.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// How many were reported, kept or not, by severity.
    reported: [usize; 2],
}

impl Diagnostics {
    /// Errors and warnings together, in the order reported.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.kept.iter()
    }

    /// The errors.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// The warnings.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.severity() == Severity::Warning)
    }

    /// Whether there is nothing to report.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// How many of this severity were past the limit, and only counted.
    pub fn omitted(&self, severity: Severity) -> usize {
        self.reported[severity as usize].saturating_sub(limits::DIAGNOSTICS)
    }

    /// Adds the diagnostics of another pass.
    pub fn append(&mut self, other: Self) {
        let omitted = [Severity::Error, Severity::Warning].map(|of| (of, other.omitted(of)));
        self.extend(other.kept);
        for (severity, count) in omitted {
            self.reported[severity as usize] += count;
        }
    }

    /// Reports an error. Past the limit it is not even built, which bounds the cost of bad input.
    #[cold]
    pub(crate) fn error(&mut self, build: impl FnOnce() -> Diagnostic) {
        self.report(Severity::Error, build);
    }

    /// Reports a warning, as lazily as [`Self::error`].
    pub(crate) fn warn(&mut self, build: impl FnOnce() -> Diagnostic) {
        self.report(Severity::Warning, build);
    }

    pub(crate) fn report(&mut self, severity: Severity, build: impl FnOnce() -> Diagnostic) {
        if self.count(severity) {
            self.keep(build());
        }
    }

    /// Counts one more diagnostic, and gives whether there is room to [`keep`](Self::keep) it.
    pub(crate) fn count(&mut self, severity: Severity) -> bool {
        let reported = &mut self.reported[severity as usize];
        *reported += 1;
        *reported <= limits::DIAGNOSTICS
    }

    pub(crate) fn keep(&mut self, counted: Diagnostic) {
        self.kept.push(counted);
    }

    /// Suggests one of these further `names` for each unknown option that has no suggestion yet.
    pub(crate) fn suggest_among(&mut self, names: &[String]) {
        let suggest = |error: Diagnostic| {
            let is_open = error.code() == Code::UnknownOption && error.suggestion().is_none();
            let word = error.location().filter(|_| is_open).map(|at| &at.excerpt.marked);
            match word.and_then(|word| closest(word, names.iter().map(String::as_str))) {
                Some(name) => error.suggest(Some(name)),
                None => error,
            }
        };
        self.kept = std::mem::take(&mut self.kept).into_iter().map(suggest).collect();
    }

    /// Orders the diagnostics of a single file by their place in it.
    #[cfg_attr(not(feature = "codegen"), allow(dead_code))]
    pub(crate) fn sort(&mut self) {
        self.kept.sort_by_key(|diagnostic| diagnostic.location().map(|at| at.span().start));
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.report(diagnostic.severity(), || diagnostic);
        }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Self::default();
        report.extend([diagnostic]);
        report
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl std::error::Error for Diagnostics {}
