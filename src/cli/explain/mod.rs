//! `optdef explain`

pub(super) mod database;
mod document;
mod text;

use std::ffi::OsString;
use std::path::Path;

use crate::cli::flags::{Flags, Id, Mode};
use crate::cli::json;
use crate::cli::outcome::{Failure, print, print_with};
use crate::cli::table::TableChoice;
use crate::common::text::{read_text, read_text_file};
use crate::settings::Settings;
use crate::table::LoadedVariables;
use crate::{Diagnostic, Diagnostics, Parser, Table, limits, opencl};
use database::Database;
use document::JsonWriter;

/// Every table is explained through its descriptors, so that one from a file is no special case.
type Options = crate::Options<'static, LoadedVariables<'static>>;

/// What the flags ask for.
struct Inquiry {
    flags: Flags,
    table: TableChoice,
}

enum Subject {
    String(OsString),
    Array(Vec<OsString>),
}

/// The input starts at the first word that is none of the flags.
pub fn run(words: &[OsString]) -> Result<(), Failure> {
    let (flags, rest) = Flags::parse_leading(Mode::Explain, words)?;
    let request = Inquiry { table: TableChoice::of(&flags)?, flags };
    match (request.flags.once(Id::File)?, request.flags.once(Id::CompileCommands)?, rest) {
        (None, None, _) => explain(&request, input_from(rest)?),
        (Some(_), Some(_), _) => {
            Err(Failure::Usage("give either --file or --compile-commands".into()))
        }
        (_, _, [extra, ..]) => Err(Failure::unexpected(extra)),
        (None, Some(path), []) => explain_database(&request, path.as_ref()),
        (Some(path), None, []) => match read_file(path.as_ref(), limits::INPUT_BYTES) {
            Ok(text) => explain(&request, Subject::String(text)),
            Err(error) => request.refuse(error.into()),
        },
    }
}

fn explain(request: &Inquiry, input: Subject) -> Result<(), Failure> {
    let table = match request.table.load() {
        Ok(table) => table,
        Err(faults) => return request.refuse(faults),
    };

    let settings = Settings::from_env(table);
    let source = match (&input, request.flags.last_value(Id::File)) {
        (_, Some(path)) if !is_standard_input(path.as_ref()) => path.to_string_lossy(),
        (Subject::String(_), _) => "options".into(),
        (Subject::Array(_), _) => "arguments".into(),
    };
    let parser = request.parser(table)?.environment(&settings).source_name(&*source);
    let parsed = match input {
        Subject::String(text) => parser.parse_owned(text),
        Subject::Array(arguments) => parser.parse_args(arguments),
    };
    let mut diagnostics = parsed.as_ref().map_or_else(Diagnostics::clone, Options::warnings);
    diagnostics.append(settings.warnings().clone());
    match parsed {
        Err(_) => request.refuse(diagnostics),
        Ok(options) if request.wants_json() => print_with(|out| {
            JsonWriter::new(table).write(out, &json::report(&diagnostics), &options)
        }),
        Ok(options) => {
            diagnostics.print();
            print_with(|out| text::write(out, &options, &source))?;
            // What OpenCL's `-h` puts in the options log.
            let help = if table == opencl::TABLE { options.help() } else { None };
            help.map_or(Ok(()), |help| print(format_args!("\n{help}")))
        }
    }
}

/// The build had an environment of its own, so this process's variables add no options.
fn explain_database(request: &Inquiry, path: &Path) -> Result<(), Failure> {
    let text = read_file(path, database::MOST_BYTES).map_err(Diagnostics::from);
    let (text, table) = match text.and_then(|text| Ok((text, request.table.load()?))) {
        Ok(both) => both,
        Err(refusal) => return request.refuse(refusal),
    };
    let parser = request.parser(table)?.source_name("arguments").remember_suggestions();
    let mut text = text.into_string().unwrap_or_else(|text| text.to_string_lossy().into_owned());

    let has_fixed_mode = request.flags.variables().mode_name.is_some();
    let database = Database { path, table, parser, has_fixed_mode };
    if request.wants_json() { database.documents(&mut text) } else { database.report(&mut text) }
}

fn input_from(words: &[OsString]) -> Result<Subject, Failure> {
    match words {
        [] => Err(Failure::Usage(
            "there is nothing to explain; try: optdef explain '-O2 -D N=4'".into(),
        )),
        [first, rest @ ..] if first == "--" => Ok(Subject::Array(rest.to_vec())),
        [string] => Ok(Subject::String(string.clone())),
        _ => Ok(Subject::Array(words.to_vec())),
    }
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read_file(path: &Path, limit: usize) -> Result<OsString, Diagnostic> {
    let text = match is_standard_input(path) {
        true => read_text(std::io::stdin().lock(), limit),
        false => read_text_file(path, limit),
    };
    text.map_err(|error| Diagnostic::unreadable(&path.to_string_lossy(), &error))
}

impl Inquiry {
    fn wants_json(&self) -> bool {
        self.flags.variables().json
    }

    fn parser(&self, table: Table) -> Result<Parser<Table>, Failure> {
        let (mut parser, variables) = (Parser::new(table), self.flags.variables());
        if let Some(name) = variables.mode_name.as_deref() {
            let mode = table.modes().find(|mode| name == mode.name()).ok_or_else(|| {
                let known: Vec<_> = table.modes().map(|mode| mode.name()).collect();
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                Failure::Usage(format!(
                    "the table '{}' has no mode {name:?}; it has {known}",
                    table.name()
                ))
            })?;
            parser = parser.mode(mode);
        }
        if variables.internal {
            parser = parser.internal();
        }
        if variables.untrusted {
            parser = parser.untrusted();
        }
        Ok(if variables.response_files { parser.response_files() } else { parser })
    }

    fn refuse(&self, refusal: Diagnostics) -> Result<(), Failure> {
        if self.wants_json() { json::finish(&json::report(&refusal)) } else { Err(refusal.into()) }
    }
}
