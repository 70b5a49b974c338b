//! `optdef explain --compile-commands`

mod command;
pub(in crate::cli) mod entry;
mod findings;

use std::io::{self, Write};
use std::path::Path;

use serde_json::Value as Json;

use super::Options;
use super::document::JsonWriter;
use crate::cli::json;
use crate::cli::outcome::{Failure, Out, print_with, shown};
use crate::{Diagnostic, Diagnostics, Parser, Quoting, Table};
use entry::{CompileCommand, DatabaseEntry, DatabasePlace, entries};
use findings::{Findings, warnings};

/// The size of the largest database that is read.
pub const MOST_BYTES: usize = 1 << 30;

/// A compilation database, and how its commands are parsed.
pub struct Database<'d> {
    pub path: &'d Path,

    pub table: Table,
    pub parser: Parser<Table>,
    /// Whether the parser's mode holds for every entry. Otherwise each selects its own.
    pub has_fixed_mode: bool,
}

/// What became of an entry that is not bad.
struct ParsedEntry {
    file: Option<String>,
    options: Result<Options, Diagnostics>,
}

impl Database<'_> {
    /// Prints one report on the whole build.
    pub fn report(&self, text: &mut String) -> Result<(), Failure> {
        let name = shown(&self.path.to_string_lossy());
        let at = |place: DatabasePlace| format!("{name}:{}:{}", place.line, place.column);
        let entries = entries(text, self.table).map_err(|(problem, place)| {
            Failure::Failed(format!("{}: {}", at(place), problem.message()))
        })?;
        let mut findings = Findings::default();
        for (number, DatabaseEntry { command, place }) in (1..).zip(entries) {
            match command.map(|command| self.parse(command)) {
                Ok(ParsedEntry { file, options }) => {
                    findings.add(&file.unwrap_or_else(|| format!("entry {number}")), &options);
                }
                Err(problem) => findings.add_bad_entry(&at(place), problem.message().to_owned()),
            }
        }
        print_with(|out| findings.write(out))?;
        if findings.are_all_accepted() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Prints a line of JSON for each entry.
    pub fn documents(&self, text: &mut String) -> Result<(), Failure> {
        let entries = match entries(text, self.table) {
            Ok(entries) => entries,
            Err((problem, place)) => return json::finish(&self.refusal(problem, &place)),
        };
        let (writer, mut are_all_accepted) = (JsonWriter::new(self.table), true);
        let mut write = |out: &mut Out, entry: DatabaseEntry| -> io::Result<()> {
            let (mut refusal, file) = match entry.command.map(|command| self.parse(command)) {
                Ok(ParsedEntry { file, options: Ok(options) }) => {
                    let mut head = json::report(&warnings(&options));
                    head["file"] = file.into();
                    return writer.write(out, &head, &options);
                }
                Ok(ParsedEntry { file, options: Err(refusal) }) => (json::report(&refusal), file),
                Err(problem) => (self.refusal(problem, &entry.place), None),
            };
            are_all_accepted = false;
            refusal["file"] = file.into();
            writeln!(out, "{refusal}")
        };
        print_with(|out| entries.into_iter().try_for_each(|entry| write(out, entry)))?;
        if are_all_accepted { Ok(()) } else { Err(Failure::Reported) }
    }

    /// The document of a refusal, with `problem` as its one error.
    fn refusal(&self, problem: Diagnostic, place: &DatabasePlace) -> Json {
        let DatabasePlace { span, line, column } = place;
        let mut document = json::report(&problem.into());
        let error = &mut document["errors"][0];
        error["source"] = self.path.to_string_lossy().into();
        for (key, number) in
            [("start", span.start), ("end", span.end), ("line", *line), ("column", *column)]
        {
            error[key] = number.into();
        }
        document
    }

    fn parse(&self, command: CompileCommand) -> ParsedEntry {
        let CompileCommand { file, directory, is_windows, line } = command;
        let directory = self.path.parent().unwrap_or(self.path).join(directory);
        let parser = self.parser.clone().response_files_in(directory);
        let parser = if is_windows { parser.quoting(Quoting::Windows) } else { parser };
        let options = match self.has_fixed_mode {
            true => parser.parse_args(line.arguments()),
            false => parser.parse_command_line(&line),
        };
        ParsedEntry { file, options }
    }
}
