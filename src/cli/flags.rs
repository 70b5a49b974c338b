//! The command's own flags, which `flags.def.toml` declares.

use std::ffi::{OsStr, OsString};

use crate::cli::outcome::Failure;
use crate::diagnostic::Code;
use crate::{Argument, Diagnostic};

pub use table::{Family, Id, Lang, Mode, Schema, SourceLanguage, TABLE};

mod table {
    crate::include_table!("flags");
}

/// The parsed arguments of one command.
pub struct Flags(table::Options<'static>);

impl Flags {
    pub fn parse(command: Mode, words: &[OsString]) -> Result<Self, Failure> {
        table::parser().mode(command).parse_args(words).map(Self).map_err(|refusal| {
            // Only the last word can lack its value.
            let lacks_value = refusal.iter().any(|error| error.code() == Code::MissingValue);
            match words.last().filter(|_| lacks_value) {
                Some(flag) => Failure::Usage(format!("{} needs a value", flag.display())),
                None => Failure::BadFlags(refusal),
            }
        })
    }

    /// Parses the flags before the first operand, and leaves the words from there on as they are.
    pub fn parse_leading(
        command: Mode,
        words: &[OsString],
    ) -> Result<(Self, &[OsString]), Failure> {
        // The input may end in a word such as `--mode`, which looks like a flag that lacks its value.
        // An empty word after it keeps the first parse from failing on that.
        let all = Self::parse(command, &[words, &[OsString::new()]].concat())?.0;
        let leading = all.arguments().take_while(|it| !all.is(it, Family::Operands));
        let count: usize = leading.map(|flag| flag.written_words().count()).sum();
        let (flags, rest) = words.split_at(count.min(words.len()));
        Ok((Self::parse(command, flags)?, rest))
    }

    /// The value of a flag that must not be repeated.
    pub fn once(&self, id: Id) -> Result<Option<&OsStr>, Failure> {
        match self.all(id).nth(1) {
            Some(again) => Err(Failure::Usage(format!(
                "{} is given twice",
                again.name().trim_end_matches('=')
            ))),
            None => Ok(self.last_value(id)),
        }
    }

    pub fn no_operands(&self) -> Result<(), Failure> {
        self.all(Family::Operands).next().map_or(Ok(()), |extra| Err(self.unexpected(extra)))
    }

    /// The one operand, which the usage calls `what`. One that starts with `--` must come after a
    /// lone `--`.
    pub fn only_operand(&self, what: &str) -> Result<&OsStr, Failure> {
        let missing = || Failure::Usage(format!("{what} is missing"));
        let mut operands = self.all(Family::Operands);
        let first = operands.next().ok_or_else(missing)?;
        let mut values = first.values();
        let operand = values.next().ok_or_else(missing)?;
        if first.id() == Id::Unknown && operand.as_encoded_bytes().starts_with(b"--") {
            return Err(self.unexpected(first));
        }
        match (values.next(), operands.next()) {
            (Some(extra), _) => Err(Failure::unexpected(extra)),
            (None, Some(extra)) => Err(self.unexpected(extra)),
            (None, None) => Ok(operand),
        }
    }

    /// The error for an operand that is not wanted, with the flag that it may have been meant as.
    pub fn unexpected(&self, operand: Argument<'_, Id>) -> Failure {
        let (word, warnings) =
            (operand.written_words().next().unwrap_or_default(), self.warnings());
        let is_about_it =
            |it: &&Diagnostic| it.location().is_some_and(|at| at.span() == operand.span());
        match warnings.iter().find(is_about_it).and_then(Diagnostic::suggestion) {
            Some(flag) => {
                Failure::Usage(format!("unexpected argument {word:?}; did you mean {flag:?}?"))
            }
            None => Failure::unexpected(&word),
        }
    }
}

impl std::ops::Deref for Flags {
    type Target = table::Options<'static>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
