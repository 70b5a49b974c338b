//! The command's own arguments.

use std::ffi::{OsStr, OsString};

use clap_lex::{ArgCursor, RawArgs};

use crate::outcome::Failure;

/// The arguments that have not been taken yet. As an iterator it gives them as they are.
pub struct Line {
    arguments: RawArgs,
    cursor: ArgCursor,
}

impl Line {
    pub fn from_env() -> Self {
        Self::new(std::env::args_os().skip(1))
    }

    pub fn new(arguments: impl IntoIterator<Item = OsString>) -> Self {
        let arguments = RawArgs::new(arguments);
        Self { cursor: arguments.cursor(), arguments }
    }

    pub fn peek(&self) -> Option<&OsStr> {
        self.arguments.peek_os(&self.cursor)
    }

    /// Whether `word` is all that is left.
    pub fn is_only(&self, word: &str) -> bool {
        let mut cursor = self.cursor.clone();
        self.arguments.next_os(&mut cursor) == Some(word.as_ref()) && self.arguments.is_end(&cursor)
    }

    /// Takes the next argument if it is `--name`.
    pub fn flag(&mut self, name: &str) -> bool {
        let is_next = self.long(name) == Some(None);
        is_next && self.next().is_some()
    }

    /// Takes `--name VALUE` or `--name=VALUE`, if that is next.
    pub fn value(&mut self, name: &str) -> Result<Option<OsString>, Failure> {
        let Some(joined) = self.long(name).map(|joined| joined.map(OsStr::to_owned)) else {
            return Ok(None);
        };
        self.next();
        let value = joined.or_else(|| self.next());
        value.map(Some).ok_or_else(|| Failure::Usage(format!("--{name} needs a value")))
    }

    /// Takes the next argument if it is `--`.
    pub fn escape(&mut self) -> bool {
        let is_next = self.arguments.peek(&self.cursor).is_some_and(|next| next.is_escape());
        is_next && self.next().is_some()
    }

    /// Takes the one argument that is left, which the usage calls `what`.
    pub fn only_operand(mut self, what: &str) -> Result<OsString, Failure> {
        let is_escaped = self.escape();
        let operand = self.next().ok_or_else(|| Failure::Usage(format!("{what} is missing")))?;
        if !is_escaped && operand.as_encoded_bytes().starts_with(b"--") {
            return Err(Failure::unexpected(&operand));
        }
        self.finish().map(|()| operand)
    }

    /// Fails if an argument is left.
    pub fn finish(self) -> Result<(), Failure> {
        self.peek().map_or(Ok(()), |extra| Err(Failure::unexpected(extra)))
    }

    /// If `--name` is next, the value after its `=`.
    fn long(&self, name: &str) -> Option<Option<&OsStr>> {
        let (found, joined) = self.arguments.peek(&self.cursor)?.to_long()?;
        (found == Ok(name)).then_some(joined)
    }
}

impl Iterator for Line {
    type Item = OsString;

    fn next(&mut self) -> Option<OsString> {
        self.arguments.next_os(&mut self.cursor).map(OsStr::to_owned)
    }
}
