//! `optdef explain`

mod database;
mod document;
mod shell;
mod text;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use optdef::settings::Settings;
use optdef::table::LoadedVariables;
use optdef::text::{read_text, read_text_file};
use optdef::{Diagnostic, Diagnostics, Parser, Table, Value, limits, opencl};

use crate::json;
use crate::line::Line;
use crate::outcome::{Failure, print, print_with, report};
use crate::table::TableChoice;
use database::Database;
use document::Writer;

/// Every table is explained through its descriptors, so that one from a file is no special case.
type Options = optdef::Options<'static, LoadedVariables<'static>>;

#[derive(Default)]
struct Flags {
    table: TableChoice,
    mode: Option<OsString>,
    internal: bool,
    untrusted: bool,
    response_files: bool,
    json: bool,
    file: Option<OsString>,
    compile_commands: Option<OsString>,
}

enum Input {
    String(OsString),
    Array(Vec<OsString>),
}

pub fn run(mut line: Line) -> Result<(), Failure> {
    let flags = Flags::read(&mut line)?;
    if let Some(path) = &flags.compile_commands {
        if flags.file.is_some() {
            return Err(Failure::Usage("give either --file or --compile-commands".into()));
        }
        return line.finish().and_then(|()| explain_database(&flags, path.as_ref()));
    }
    let input = match &flags.file {
        None => input_from(line)?,
        Some(path) => {
            match line.finish().map(|()| read_file(path.as_ref(), limits::INPUT_BYTES))? {
                Ok(text) => Input::String(text),
                Err(error) => return flags.refuse(error.into()),
            }
        }
    };
    explain(&flags, input)
}

fn explain(flags: &Flags, input: Input) -> Result<(), Failure> {
    let table = match flags.table.load() {
        Ok(table) => table,
        Err(faults) => return flags.refuse(faults),
    };

    let settings = Settings::from_env(table);
    let source = match (&input, &flags.file) {
        (_, Some(path)) if !is_standard_input(path.as_ref()) => path.to_string_lossy(),
        (Input::String(_), _) => "options".into(),
        (Input::Array(_), _) => "arguments".into(),
    };
    let parser = flags.parser(table)?.environment(&settings).source_name(&*source);
    let parsed = match input {
        Input::String(text) => parser.parse_owned(text),
        Input::Array(arguments) => parser.parse_args(arguments),
    };
    let mut diagnostics = parsed.as_ref().map_or_else(Diagnostics::clone, Options::warnings);
    diagnostics.append(settings.warnings().clone());
    match parsed {
        Err(_) => flags.refuse(diagnostics),
        Ok(options) if flags.json => {
            print_with(|out| Writer::new(table).write(out, &json::report(&diagnostics), &options))
        }
        Ok(options) => {
            report(&diagnostics);
            print_with(|out| text::write(out, &options, &source))?;
            requested_help(&options, flags).map_or(Ok(()), |help| print(format_args!("\n{help}")))
        }
    }
}

/// The build had an environment of its own, so this one adds no options.
fn explain_database(flags: &Flags, path: &Path) -> Result<(), Failure> {
    let text = read_file(path, limits::DATABASE_BYTES).map_err(Diagnostics::from);
    let (text, table) = match text.and_then(|text| Ok((text, flags.table.load()?))) {
        Ok(both) => both,
        Err(refusal) => return flags.refuse(refusal),
    };
    let parser = flags.parser(table)?.source_name("arguments");
    let database = Database { path, text: &text.to_string_lossy(), table, parser };
    if flags.json { database.documents() } else { database.report() }
}

/// `text` with whatever would act on a terminal escaped.
fn shown(text: &str) -> String {
    Value::Text(OsStr::new(text).into()).to_string()
}

/// What OpenCL's `-h` puts in the options log. Only the typed options know that.
fn requested_help(options: &Options, flags: &Flags) -> Option<String> {
    let is_asked =
        options.table() == opencl::TABLE && options.is_seen(opencl::Id::ShowHelp.descriptor());
    let parser = if flags.internal { opencl::parser().internal() } else { opencl::parser() };
    is_asked.then(|| parser.parse_args(options.to_args()).ok()?.help())?
}

fn input_from(mut line: Line) -> Result<Input, Failure> {
    let is_escaped = line.escape();
    match <[_; 1]>::try_from(line.collect::<Vec<_>>()) {
        Ok([word]) if is_escaped => Ok(Input::Array(vec![word])),
        Ok([word]) => Ok(Input::String(word)),
        Err(words) if is_escaped || !words.is_empty() => Ok(Input::Array(words)),
        Err(_) => Err(Failure::Usage(
            "there is nothing to explain; try: optdef explain '-O2 -D N=4'".into(),
        )),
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

impl Flags {
    /// The input starts at the first word that is none of these.
    fn read(line: &mut Line) -> Result<Self, Failure> {
        let mut flags = Self::default();
        loop {
            if line.flag("link") {
                flags.mode = Some("link".into());
            } else if let Some(mode) = line.value("mode")? {
                flags.mode = Some(mode);
            } else if line.flag("internal") {
                flags.internal = true;
            } else if line.flag("untrusted") {
                flags.untrusted = true;
            } else if line.flag("response-files") {
                flags.response_files = true;
            } else if line.flag("json") {
                flags.json = true;
            } else if let Some(path) = line.value("file")? {
                if flags.file.replace(path).is_some() {
                    return Err(Failure::Usage("give --file only once".into()));
                }
            } else if let Some(path) = line.value("compile-commands")? {
                if flags.compile_commands.replace(path).is_some() {
                    return Err(Failure::Usage("give --compile-commands only once".into()));
                }
            } else if !flags.table.take(line)? {
                return Ok(flags);
            }
        }
    }

    fn parser(&self, table: Table) -> Result<Parser<Table>, Failure> {
        let mut parser = Parser::new(table);
        if let Some(name) = &self.mode {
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
        if self.internal {
            parser = parser.internal();
        }
        if self.untrusted {
            parser = parser.untrusted();
        }
        Ok(if self.response_files { parser.response_files() } else { parser })
    }

    fn refuse(&self, refusal: Diagnostics) -> Result<(), Failure> {
        if self.json { json::finish(&json::report(&refusal)) } else { Err(refusal.into()) }
    }
}
