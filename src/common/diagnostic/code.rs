//! The stable names of problems.

use strum::{Display, IntoStaticStr};

/// Whether a diagnostic refuses the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted.
    Warning,
}

/// The kind of a diagnostic. It displays as a name that never changes, such as `unknown-option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// No option or keyword has this name.
    UnknownOption,
    /// A word is neither an option nor a value, and the table takes no inputs.
    StrayWord,
    /// A required value is absent or empty.
    MissingValue,
    /// A flag was given a value.
    UnexpectedValue,
    /// A value does not fit its type or range.
    InvalidValue,
    /// A double quote has no partner.
    UnclosedQuote,
    /// The option does not belong to the parser's mode.
    WrongMode,
    /// The option needs an internal build.
    InternalOption,
    /// Two options exclude each other.
    Conflict,
    /// An option needs another that is absent, or restores a state that was not saved.
    MissingRequirement,
    /// A file could not be read.
    UnreadableFile,
    /// A response file includes itself.
    ResponseFileCycle,
    /// The input is past one of the [`limits`](crate::common::limits).
    LimitExceeded,
    /// The text is not Unicode, where that is needed.
    NotUnicode,
    /// The options cannot be written as one line, or in the chosen quoting.
    Unquotable,
    /// No setting has this name.
    UnknownSetting,
    /// A stage asked for an option that the table does not let it read.
    UndeclaredRead,
    /// A table file is not TOML, or an `OPTIONS.def` file is malformed.
    Syntax,
    /// A table has a key that the format does not know.
    UnknownKey,
    /// A table lacks a key.
    MissingKey,
    /// A table's key has a value that it cannot have, or does not go with another key.
    InvalidKey,
    /// A table's pattern does not describe an option.
    InvalidPattern,
    /// A table uses a spelling or a name twice, or has two names that are one in Rust.
    Duplicate,
    /// A table refers to something that it does not declare, or a call names something of another
    /// table or parse.
    UnknownName,
    /// Warning: the option is deprecated.
    DeprecatedOption,
    /// Warning: the option is accepted and does nothing.
    IgnoredOption,
    /// Warning: the table advises against the option.
    DiscouragedOption,
    /// Warning: the first use of an option wins, and a later one differs.
    RepeatedOption,
    /// Warning: a quote runs to the end of the text, which GNU and Windows quoting allow.
    OpenQuote,
    /// Warning: a written option had no effect.
    UnusedOption,
    /// Warning: an environment variable has one of the table's prefixes, and is not declared.
    UnknownVariable,
    /// Warning: an imported row needs a decision that its source cannot give.
    NeedsReview,
    /// The input is untrusted, and the option is not known to be safe.
    PrivilegedOption,
    /// A file could not be written.
    UnwritableFile,
    /// Warning: no option has this name, and the table keeps the word.
    UnrecognizedOption,
    /// Warning: a table is valid, but probably does not say what was meant.
    SuspiciousKey,
}

impl Code {
    /// Whether a diagnostic of this kind refuses the input.
    pub fn severity(self) -> Severity {
        match self {
            Self::DeprecatedOption
            | Self::IgnoredOption
            | Self::DiscouragedOption
            | Self::RepeatedOption
            | Self::OpenQuote
            | Self::UnusedOption
            | Self::UnknownVariable
            | Self::UnrecognizedOption
            | Self::SuspiciousKey
            | Self::NeedsReview => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
