//! `optdef explain --compile-commands`

mod entry;
mod findings;

use std::io::{self, Write};
use std::path::Path;

use optdef::{Diagnostics, Parser, Quoting, Table};

use super::document::JsonWriter;
use super::{Options, shown};
use crate::json;
use crate::outcome::{Failure, Out, print_with};
use entry::{CompileCommand, DatabaseFault, entries};
use findings::Findings;

/// A compilation database, and how its commands are parsed.
pub struct Database<'d> {
    pub path: &'d Path,
    pub text: &'d str,
    pub table: Table,
    pub parser: Parser<Table>,
}

impl Database<'_> {
    /// Prints one report on the whole build.
    pub fn report(&self) -> Result<(), Failure> {
        let name = self.path.to_string_lossy();
        let place =
            |fault: &DatabaseFault| format!("{}:{}:{}", shown(&name), fault.line, fault.column);
        let entries = self
            .entries()
            .map_err(|fault| Failure::Failed(format!("{}: {}", place(&fault), fault.message)))?;
        let mut findings = Findings::default();
        for (number, entry) in (1..).zip(entries) {
            match entry {
                Ok(entry) => {
                    let parsed = self.parse(&entry);
                    findings.add(&entry.file.unwrap_or_else(|| format!("entry {number}")), &parsed);
                }
                Err(fault) => findings.add_bad_entry(&place(&fault), fault.message),
            }
        }
        print_with(|out| findings.write(out))?;
        if findings.are_all_accepted() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Prints a line of JSON for each entry.
    pub fn documents(&self) -> Result<(), Failure> {
        let name = self.path.to_string_lossy();
        let entries = match self.entries() {
            Ok(entries) => entries,
            Err(fault) => return json::finish(&fault.document(&name)),
        };
        let (writer, mut are_all_accepted) = (JsonWriter::new(self.table), true);
        let mut write = |out: &mut Out,
                         entry: Result<CompileCommand, DatabaseFault>|
         -> io::Result<()> {
            let (mut refusal, file) = match entry.map(|entry| (self.parse(&entry), entry.file)) {
                Ok((Ok(options), file)) => {
                    let mut head = json::report(&options.warnings());
                    head["file"] = file.into();
                    return writer.write(out, &head, &options);
                }
                Ok((Err(refusal), file)) => (json::report(&refusal), file),
                Err(fault) => (fault.document(&name), None),
            };
            are_all_accepted = false;
            refusal["file"] = file.into();
            writeln!(out, "{refusal}")
        };
        print_with(|out| entries.into_iter().try_for_each(|entry| write(out, entry)))?;
        if are_all_accepted { Ok(()) } else { Err(Failure::Reported) }
    }

    fn entries(
        &self,
    ) -> Result<impl Iterator<Item = Result<CompileCommand, DatabaseFault>>, DatabaseFault> {
        entries(self.text, self.table.quoting() == Quoting::Windows)
    }

    fn parse(&self, entry: &CompileCommand) -> Result<Options, Diagnostics> {
        entry.parse(&self.parser, self.path.parent().unwrap_or(self.path))
    }
}
