//! The entries of a JSON compilation database.

use std::ops::Range;
use std::path::PathBuf;

use serde_json::Map;
use serde_json::value::RawValue;

use super::command::{split_as_windows, split_posix};
use crate::diagnostic::Code;
use crate::read::import::llvm::json::json_error_offset;
use crate::table::Key;
use crate::{CommandLine, Diagnostic, Quoting, Table};

/// The size of the largest entry. No system can start a program with a longer command line.
const ENTRY_BYTES: usize = 8 << 20;

/// One run of a compiler.
pub struct CompileCommand {
    pub file: Option<String>,
    /// A relative one starts at the folder of the database.
    pub directory: PathBuf,
    /// Whether the build ran on Windows, whose rules then split its command and response files.
    pub is_windows: bool,
    pub line: CommandLine,
}

/// An entry, which may be bad, and where it is in the database.
pub struct DatabaseEntry {
    pub command: Result<CompileCommand, Diagnostic>,
    pub place: DatabasePlace,
}

#[derive(Clone)]
pub struct DatabasePlace {
    pub span: Range<usize>,
    pub line: usize,
    pub column: usize,
}

/// Replaces a comma after the last entry by a blank. JSON allows none there, but `clang -MJ` writes
/// one after every entry, and clang's tools accept it.
fn drop_last_comma(text: &mut String) {
    let entries = text.trim_ascii_end().strip_suffix(']').map(str::trim_ascii_end);
    let before_comma = entries.and_then(|entries| entries.strip_suffix(','));
    if let Some(at) = before_comma.filter(|it| it.trim_ascii_end().ends_with('}')).map(str::len) {
        text.replace_range(at..=at, " ");
    }
}

/// Each entry is read when its turn comes, so only one is held at a time.
pub fn entries(
    text: &mut String,
    table: Table,
) -> Result<impl Iterator<Item = DatabaseEntry>, (Diagnostic, DatabasePlace)> {
    drop_last_comma(text);
    let text = &*text;

    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        let at = json_error_offset(text, &error);
        let message = match error.is_data() {
            true => "this JSON is no compilation database, which is an array of entries".to_owned(),
            false => format!("this is not JSON: {error}"),
        };
        (syntax(message), DatabasePlace::START.advanced(text, at..at))
    })?;
    let mut place = DatabasePlace::START;
    Ok(items.into_iter().map(RawValue::get).map(move |item| {
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        place = place.advanced(text, start..start + item.len());
        DatabaseEntry { command: CompileCommand::read(item, table), place: place.clone() }
    }))
}

impl CompileCommand {
    fn read(json: &str, table: Table) -> Result<Self, Diagnostic> {
        if json.len() > ENTRY_BYTES {
            let message =
                format!("the entry is larger than the limit of {} MiB", ENTRY_BYTES >> 20);
            return Err(Diagnostic::new(Code::LimitExceeded, message));
        }
        Self::from_json(json, table).map_err(syntax)
    }

    fn from_json(json: &str, table: Table) -> Result<Self, &'static str> {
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

        // The program's name helps to tell which system wrote the command. Windows' rules keep the
        // backslashes in that name, so the command is split by those first.
        let words = arguments.clone().or_else(|| command.as_deref().map(split_as_windows));
        let words = words.ok_or("the entry has neither 'arguments' nor 'command'")?;
        let command_line = |words| CommandLine::new(words).ok_or("the entry's command is empty");
        let mut line = command_line(words)?;
        let is_windows = is_from_windows(&directory, &line, table);
        if let (None, Some(command), false) = (arguments, command, is_windows) {
            let words = split_posix(&command);
            line =
                command_line(words.ok_or("the entry's 'command' ends in the middle of a quote")?)?;
        }
        Ok(Self { file, directory: directory.into(), is_windows, line })
    }
}

/// clang's tools take a database to be from the system that they run on. This one may be from any,
/// so its paths have to tell. Where they do not, the quoting of the entry's mode does.
fn is_from_windows(directory: &str, line: &CommandLine, table: Table) -> bool {
    let is_windows_path = |path: &[u8]| {
        matches!(path, [_, b':', ..] | [b'\\', b'\\', ..] | [b'/', b'/', ..])
            || path.to_ascii_lowercase().ends_with(b".exe")
    };
    let launchers = line.launcher().iter().take(1).map(|word| word.as_os_str());
    let programs = launchers.chain([line.program()]).map(|word| word.as_encoded_bytes());
    let quoting = table.0.quoting(line.mode(table).map_or(0, Key::index));
    programs.chain([directory.as_bytes()]).any(is_windows_path)
        || (quoting == Quoting::Windows && !directory.starts_with('/'))
}

fn syntax(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message)
}

impl DatabasePlace {
    const START: Self = Self { span: 0..0, line: 1, column: 1 };

    /// The place of a later `span`. Counting goes on from this one, so the text is read only once.
    fn advanced(&self, text: &str, span: Range<usize>) -> Self {
        let (mut line, mut column) = (self.line, self.column);
        for &byte in text.as_bytes().get(self.span.start..span.start).unwrap_or_default() {
            let starts_character = byte & 0xc0 != 0x80;
            (line, column) = match byte {
                b'\n' => (line + 1, 1),
                _ => (line, column + usize::from(starts_character)),
            };
        }
        Self { span, line, column }
    }
}
