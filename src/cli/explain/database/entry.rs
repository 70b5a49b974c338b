//! The entries of a JSON compilation database.

use std::ops::Range;
use std::path::{Path, PathBuf};

use optdef::diagnostic::Code;
use optdef::{Diagnostics, Parser, Quoting, Table};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json, json};

use crate::explain::Options;

/// One run of a compiler.
pub struct CompileCommand {
    pub file: Option<String>,
    directory: PathBuf,
    /// Whether the build ran on Windows, whose rules then split its command and response files.
    is_windows: bool,
    /// Without the compiler's own name.
    words: Words,
}

enum Words {
    Split(Vec<String>),
    WindowsLine(String),
}

/// Why an entry, or the whole file, cannot be read.
pub struct DatabaseFault {
    pub message: String,
    span: Range<usize>,
    pub line: usize,
    pub column: usize,
}

/// Each entry is parsed when its turn comes, so only one is held at a time. With `is_windows`, all
/// count as from Windows.
pub fn entries(
    text: &str,
    is_windows: bool,
) -> Result<impl Iterator<Item = Result<CompileCommand, DatabaseFault>>, DatabaseFault> {
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = match error.is_data() {
            true => "this JSON is no compilation database, which is an array of entries".to_owned(),
            false => format!("this is not JSON: {error}"),
        };
        EntryPlace::start().fault(text, at..at, message)
    })?;
    let mut place = EntryPlace::start();
    Ok(items.into_iter().map(RawValue::get).map(move |item| {
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        let entry = CompileCommand::read(item, is_windows);
        entry.map_err(|problem| place.fault(text, start..start + item.len(), problem.into()))
    }))
}

impl CompileCommand {
    fn read(json: &str, is_windows: bool) -> Result<Self, &'static str> {
        let mut fields: Map<_, _> =
            serde_json::from_str(json).map_err(|error| match error.is_data() {
                true => "the entry is not an object",
                false => "the entry nests too deep, or has a string or number that cannot be read",
            })?;
        let mut text = |key, problem| {
            serde_json::from_value::<Option<String>>(fields.remove(key).into()).or(Err(problem))
        };
        let file = text("file", "the entry's 'file' is not a string")?;
        let directory = text("directory", "the entry's 'directory' is not a string")?;
        let directory = directory.unwrap_or_default();
        let command = text("command", "the entry's 'command' is not a string")?;
        let arguments: Option<Vec<String>> =
            serde_json::from_value(fields.remove("arguments").into())
                .or(Err("the entry's 'arguments' is not an array of strings"))?;

        let is_windows =
            is_windows || matches!(directory.as_bytes(), [_, b':', ..] | [b'\\', b'\\', ..]);
        let words = match (arguments, command) {
            (Some(arguments), _) => Words::after_first(arguments),
            (None, Some(command)) if is_windows => Words::after_windows_program(&command),
            (None, Some(command)) => Words::after_first(
                shlex::split(&command)
                    .ok_or("the entry's 'command' ends in the middle of a quote")?,
            ),
            (None, None) => return Err("the entry has neither 'arguments' nor 'command'"),
        };
        let words = words.ok_or("the entry's command is empty")?;
        Ok(Self { file, directory: directory.into(), is_windows, words })
    }

    /// A relative `directory` starts at the `folder` of the database.
    pub fn parse(&self, parser: &Parser<Table>, folder: &Path) -> Result<Options, Diagnostics> {
        let parser = parser.clone().response_files_in(folder.join(&self.directory));
        let parser = if self.is_windows { parser.quoting(Quoting::Windows) } else { parser };
        match &self.words {
            Words::Split(words) => parser.parse_args(words),
            Words::WindowsLine(line) => parser.parse_owned(line),
        }
    }
}

impl Words {
    fn after_first(mut words: Vec<String>) -> Option<Self> {
        (!words.is_empty()).then(|| Self::Split(words.split_off(1)))
    }

    /// A program's name has no escapes: it ends at the first blank outside quotes.
    fn after_windows_program(command: &str) -> Option<Self> {
        let command = Some(command.trim_ascii_start()).filter(|it| !it.is_empty())?;
        let mut is_quoted = false;
        let end = command.find(|c: char| {
            is_quoted ^= c == '"';
            c.is_ascii_whitespace() && !is_quoted
        });
        Some(Self::WindowsLine(end.map_or("", |end| &command[end + 1..]).to_owned()))
    }
}

impl DatabaseFault {
    /// The document of a refusal, with this as its one error.
    pub fn document(&self, source: &str) -> Json {
        let mut document = crate::json::report(&Diagnostics::default());
        document["ok"] = false.into();
        document["errors"] = json!([{
            "code": Code::Syntax.to_string(),
            "message": self.message,
            "source": source,
            "start": self.span.start,
            "end": self.span.end,
            "line": self.line,
            "column": self.column,
            "suggestion": null,
            "help": null,
        }]);
        document
    }
}

/// The place of the last fault. Counting goes on from there, so that many cost no more than one.
struct EntryPlace {
    byte: usize,
    line: usize,
    column: usize,
}

impl EntryPlace {
    fn start() -> Self {
        Self { byte: 0, line: 1, column: 1 }
    }

    fn fault(&mut self, text: &str, span: Range<usize>, message: String) -> DatabaseFault {
        for &byte in text.as_bytes().get(self.byte..span.start).unwrap_or_default() {
            let starts_character = byte & 0xc0 != 0x80;
            (self.line, self.column) = match byte {
                b'\n' => (self.line + 1, 1),
                _ => (self.line, self.column + usize::from(starts_character)),
            };
        }
        self.byte = span.start;
        DatabaseFault { message, span, line: self.line, column: self.column }
    }
}
