//! What is amiss in a whole build, with each distinct finding once.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use crate::cli::explain::Options;
use crate::cli::explain::text::shortened;
use crate::cli::outcome::{Out, shown};
use crate::diagnostic::{Code, Severity};
use crate::{Cause, Diagnostic, Diagnostics};

/// The sections, in the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum FindingKind {
    BadEntries,
    Unknown,
    Errors,
    Deprecated,
    Overridden,
    Warnings,
}

impl FindingKind {
    fn of(diagnostic: &Diagnostic) -> Self {
        match (diagnostic.code(), diagnostic.severity()) {
            (Code::UnknownOption | Code::UnrecognizedOption, _) => Self::Unknown,
            (Code::DeprecatedOption, _) => Self::Deprecated,
            (_, Severity::Error) => Self::Errors,
            _ => Self::Warnings,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::BadEntries => "Bad entries",
            Self::Unknown => "Unknown",
            Self::Errors => "Other errors",
            Self::Deprecated => "Deprecated",
            Self::Overridden => "Overridden",
            Self::Warnings => "Other warnings",
        }
    }
}

struct Finding {
    /// The advice and the place are those of the first entry with this finding.
    advice: String,
    place: String,
    entries: usize,
    /// The number of the last entry with this finding, so that no entry counts twice.
    last_entry: usize,
}

/// The warnings of an accepted entry, with one for each response file that it lacks.
///
/// Like LLVM, a table may keep `@file` as a word if there is no such file. That may be meant in an
/// option's value, as in `-rpath @loader_path`. A word of its own, though, stands for options that
/// the report would miss.
pub fn warnings(options: &Options) -> Diagnostics {
    let mut warnings = options.warnings();
    warnings.extend(options.arguments().filter_map(|argument| {
        let word = argument.written_words().next()?;
        let [b'@', name @ ..] = word.as_encoded_bytes() else { return None };
        let name = shortened(String::from_utf8_lossy(name).into_owned());
        let warning = argument.warning(format_args!("the response file '{name}' does not exist"));
        (!name.is_empty()).then_some(warning)
    }));
    warnings
}

#[derive(Default)]
pub struct Findings {
    found: HashMap<(FindingKind, String), Finding>,
    entries: usize,
    refused: usize,
    bad: usize,
}

impl Findings {
    pub fn add(&mut self, file: &str, parsed: &Result<Options, Diagnostics>) {
        self.entries += 1;
        match parsed {
            Ok(options) => {
                // A repeated option is listed under "Overridden", so its warning is left out.
                let warnings = warnings(options);
                let new = warnings.iter().filter(|warning| warning.code() != Code::RepeatedOption);
                self.add_diagnostics(file, &warnings, new);
                self.add_overridden(file, options);
            }
            Err(refusal) => {
                self.refused += 1;
                self.add_diagnostics(file, refusal, refusal.iter());
            }
        }
    }

    pub fn add_bad_entry(&mut self, place: &str, message: String) {
        (self.entries, self.bad) = (self.entries + 1, self.bad + 1);
        self.count(FindingKind::BadEntries, message, place, String::new);
    }

    pub fn are_all_accepted(&self) -> bool {
        self.refused + self.bad == 0
    }

    fn add_diagnostics<'d>(
        &mut self,
        file: &str,
        all: &Diagnostics,
        wanted: impl Iterator<Item = &'d Diagnostic>,
    ) {
        for diagnostic in wanted {
            let advice = || {
                let suggestion =
                    diagnostic.suggestion().map(|it| format!("did you mean '{}'?", shown(it)));
                suggestion.or(diagnostic.help().map(shown)).unwrap_or_default()
            };
            self.count(FindingKind::of(diagnostic), diagnostic.message().to_owned(), file, advice);
        }
        for (severity, section) in
            [(Severity::Error, FindingKind::Errors), (Severity::Warning, FindingKind::Warnings)]
        {
            if all.omitted(severity) > 0 {
                let message = format!("more {severity}s than are kept for one command");
                self.count(section, message, file, String::new);
            }
        }
    }

    fn add_overridden(&mut self, file: &str, options: &Options) {
        for assignment in options.assignments() {
            if let (Cause::Argument(loser), Some(winner)) =
                (assignment.cause(), assignment.overridden_by())
            {
                let variable = assignment.variable().id();
                let advice = || format!("it loses {variable} to {}", shortened(winner.to_string()));
                let message = format!("'{}'", shortened(loser.to_string()));
                self.count(FindingKind::Overridden, message, file, advice);
            }
        }
    }

    fn count(
        &mut self,
        section: FindingKind,
        message: String,
        place: &str,
        advice: impl FnOnce() -> String,
    ) {
        let finding = self.found.entry((section, message)).or_insert_with(|| Finding {
            advice: advice(),
            place: shortened(shown(place)),
            entries: 0,
            last_entry: 0,
        });
        finding.entries += usize::from(finding.last_entry != self.entries);
        finding.last_entry = self.entries;
    }

    /// In each section, what most entries have comes first.
    pub fn write(&self, out: &mut Out) -> io::Result<()> {
        let Self { entries, refused, bad, .. } = *self;
        let accepted = entries - refused - bad;
        writeln!(out, "{}: {accepted} accepted, {refused} refused, {bad} bad", count(entries))?;

        let mut found: Vec<_> = self.found.iter().collect();
        found.sort_unstable_by_key(|&((section, message), it)| {
            (section, Reverse(it.entries), message)
        });
        let mut current = None;
        for ((section, message), Finding { advice, place, entries, .. }) in found {
            if current.replace(section) != Some(section) {
                writeln!(out, "\n{}", section.title())?;
            }
            let separator = if advice.is_empty() { "" } else { ": " };
            let such_as = if *entries == 1 { ":" } else { ", such as" };
            writeln!(out, "  {message}{separator}{advice}")?;
            writeln!(out, "    in {}{such_as} {place}", count(*entries))?;
        }
        Ok(())
    }
}

fn count(entries: usize) -> String {
    format!("{entries} {}", if entries == 1 { "entry" } else { "entries" })
}
