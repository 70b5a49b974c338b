//! Diagnostics as text, plain or coloured.

use std::fmt;

use super::{Diagnostic, Diagnostics, Severity};
use crate::common::text::{Visible, columns};

/// The escape sequences around each part of a diagnostic.
struct Palette {
    error: &'static str,
    warning: &'static str,
    frame: &'static str,
    bold: &'static str,
    reset: &'static str,
}

const PLAIN: Palette = Palette { error: "", warning: "", frame: "", bold: "", reset: "" };

const ANSI: Palette = Palette {
    error: "\x1b[1;31m",
    warning: "\x1b[1;33m",
    frame: "\x1b[1;34m",
    bold: "\x1b[1m",
    reset: "\x1b[0m",
};

impl Palette {
    fn write(&self, f: &mut fmt::Formatter<'_>, diagnostic: &Diagnostic) -> fmt::Result {
        let Self { frame, bold, reset, .. } = self;
        let (severity, code) = (diagnostic.severity(), diagnostic.code());
        let accent = match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
        };
        let message = Visible(diagnostic.message().as_bytes());
        write!(f, "{accent}{severity}[{code}]{reset}: {bold}{message}{reset}")?;

        if let Some(location) = diagnostic.location() {
            let source = Visible(location.source().as_bytes());
            let (line, column, excerpt) = (location.line(), location.column(), &location.excerpt);
            let indent = " ".repeat(columns(&excerpt.before));
            let carets = "^".repeat(columns(&excerpt.marked).max(1));
            write!(f, "\n {frame}-->{reset} {source}:{line}:{column}")?;
            write!(f, "\n  {frame}|{reset} {}{}{}", excerpt.before, excerpt.marked, excerpt.after)?;
            write!(f, "\n  {frame}|{reset} {indent}{accent}{carets}{reset}")?;
        }
        if let Some(suggestion) = diagnostic.suggestion() {
            write!(f, "\n  {frame}={reset} did you mean '{}'?", Visible(suggestion.as_bytes()))?;
        }
        if let Some(help) = diagnostic.help() {
            write!(f, "\n  {frame}={reset} help: {}", Visible(help.as_bytes()))?;
        }
        Ok(())
    }

    fn write_all(&self, f: &mut fmt::Formatter<'_>, report: &Diagnostics) -> fmt::Result {
        let mut separator = "";
        for diagnostic in report {
            f.write_str(separator)?;
            self.write(f, diagnostic)?;
            separator = "\n\n";
        }
        for severity in [Severity::Error, Severity::Warning] {
            match report.omitted(severity) {
                0 => {}
                1 => write!(f, "\n\n... and 1 more {severity}")?,
                count => write!(f, "\n\n... and {count} more {severity}s")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PLAIN.write(f, self)
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PLAIN.write_all(f, self)
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` print something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PLAIN.write_all(f, self)
    }
}

impl Diagnostics {
    /// The report with ANSI colours, for a terminal.
    pub fn ansi(&self) -> impl fmt::Display {
        struct Coloured<'a>(&'a Diagnostics);
        impl fmt::Display for Coloured<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                ANSI.write_all(f, self.0)
            }
        }
        Coloured(self)
    }
}
