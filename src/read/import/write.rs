//! TOML as a person would lay it out.

use std::fmt::{self, Write};

use super::report::Remark;
use crate::common::text::{Visible, fill};

/// Comments and help are wrapped to this many characters.
const WIDTH: usize = 100;

#[derive(PartialEq)]
pub(super) enum TomlValue {
    Bool(bool),
    Number(i128),
    String(String),
    /// Text that a table reads as one paragraph, so that its lines may be broken anew.
    Prose(String),
    List(Vec<Self>),
}

impl TomlValue {
    pub fn string(text: impl ToString) -> Self {
        Self::String(text.to_string())
    }

    /// `[min, max]`
    pub fn pair((min, max): (i128, i128)) -> Self {
        Self::List(vec![Self::Number(min), Self::Number(max)])
    }

    /// A table takes a single string for a list of one.
    pub fn one_or_list(items: impl IntoIterator<Item: ToString>) -> Self {
        match <[Self; 1]>::try_from(items.into_iter().map(Self::string).collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(items) => Self::List(items),
        }
    }
}

impl fmt::Display for TomlValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::String(text) => write!(f, "\"{}\"", escaped(text)),
            Self::Prose(text) => {
                Self::String(text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")).fmt(f)
            }
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// A `[header]` with its keys, under the comments for its notes.
pub(super) struct TomlRow {
    header: String,
    keys: Vec<(&'static str, TomlValue)>,
    pub notes: Vec<Remark>,
    pub is_commented_out: bool,
}

impl TomlRow {
    pub fn new(header: impl Into<String>) -> Self {
        Self { header: header.into(), keys: Vec::new(), notes: Vec::new(), is_commented_out: false }
    }

    pub fn add(&mut self, key: &'static str, value: TomlValue) {
        self.keys.push((key, value));
    }

    pub fn insert(&mut self, at: usize, key: &'static str, value: TomlValue) {
        self.keys.insert(at, (key, value));
    }

    /// Puts a `c_name` after the spelling, where the bundled table has it.
    pub fn insert_c_name(&mut self, name: Option<&str>) {
        if let (Some(name), Some(spell)) = (name, self.position("spell")) {
            self.insert(spell + 1, "c_name", TomlValue::string(name));
        }
    }

    pub fn take(&mut self, key: &str) -> Option<TomlValue> {
        Some(self.keys.remove(self.position(key)?).1)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|(own, _)| *own == key)
    }
}

impl fmt::Display for TomlRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = if self.is_commented_out { "# " } else { "" };
        self.notes.iter().try_for_each(|note| f.write_str(&comment(note)))?;
        writeln!(f, "{margin}[{}]", self.header)?;
        let width = self.keys.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        for (key, value) in &self.keys {
            let start = format!("{margin}{key:width$} = ");
            let line = format!("{start}{value}");
            match value {
                TomlValue::Prose(text) if line.chars().count() > WIDTH => {
                    let indent = format!("{margin}    ");
                    let words = text.split_ascii_whitespace().map(escaped);
                    let lines = wrapped(words, &indent);
                    writeln!(f, "{start}\"\"\"\n{lines}{indent}\"\"\"")?;
                }
                _ => writeln!(f, "{line}")?,
            }
        }
        Ok(())
    }
}

/// The lines that stand for `note` in the table.
pub(super) fn comment(note: &Remark) -> String {
    let text = Visible(format!("{}; {}.", note.message, note.advice).as_bytes()).to_string();
    let words = ["REVIEW:"].into_iter().chain(text.split(' ')).map(str::to_owned);
    // Only the later lines are indented.
    wrapped(words, "#   ").replacen("#   ", "# ", 1)
}

/// The `words` in lines that each start with `margin`.
fn wrapped(words: impl IntoIterator<Item = String>, margin: &str) -> String {
    fill(words, WIDTH - margin.len()).iter().map(|line| format!("{margin}{line}\n")).collect()
}

/// The inside of a TOML string in double quotes. The table may be printed, so characters that act on
/// a terminal are escaped too.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            '\n' => escaped += "\\n",
            '\t' => escaped += "\\t",
            ..='\u{ffff}' if is_hidden(c) => _ = write!(escaped, "\\u{:04X}", u32::from(c)),
            _ if is_hidden(c) => _ = write!(escaped, "\\U{:08X}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn is_hidden(c: char) -> bool {
    let is_plain = c == ' ' || c.is_ascii_graphic();
    !is_plain && Visible(c.encode_utf8(&mut [0; 4]).as_bytes()).to_string().starts_with('\\')
}
