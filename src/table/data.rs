//! The records that a table is made of.
//!
//! Generated code writes them as literals, so their fields are public. They are reachable only
//! through the hidden support module; users get [`Table`](super::Table) and its descriptors.

#![allow(missing_docs, reason = "public only for generated code")]

use strum::{Display, EnumString, VariantNames};

use super::Info;
use super::names::NameIndex;
use crate::value::{Constant, Scalar};

/// A position in [`TableData::rows`].
pub type RowIndex = u16;

/// A position in [`TableData::spellings`].
pub type SpellingIndex = u16;

#[derive(Debug)]
pub struct TableData {
    pub name: &'static str,
    pub about: &'static str,
    pub quoting: Quoting,
    pub drop_empty: bool,
    pub rows: &'static [Row],
    pub spellings: &'static [Spelling],
    pub names: NameIndex,
    /// The spelling that takes words that are not options.
    pub input: Option<SpellingIndex>,
    /// The spelling that takes unknown options.
    pub unknown: Option<SpellingIndex>,
    /// The option that turns off options from the environment.
    pub ignore_environment: Option<RowIndex>,
    /// The rows that have conflicts or requirements.
    pub constrained: &'static [RowIndex],
    pub rules: &'static [Rule],
    /// Whether a rule can change something even while no row has woken the rules.
    pub rules_always_run: bool,
    pub headings: &'static [HeadingRow],
    pub modes: &'static [LabelRow],
    pub submodes: &'static [Submode],
    pub sinks: &'static [LabelRow],
    /// The arguments that each sink starts with.
    pub sink_starts: &'static [&'static [&'static str]],
    pub stages: &'static [LabelRow],
    pub settings: &'static [SettingRow],
    pub setting_prefixes: &'static [&'static str],
    /// Where a row's field lies in the generated struct. For information only.
    pub field_offset: fn(RowIndex) -> Option<usize>,
}

/// How a command string is split into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Quoting {
    /// As `clBuildProgram` does: only double quotes group, and backslashes in paths are ordinary.
    OpenCl,
    /// As GCC reads response files: both kinds of quote group, and a backslash escapes anything.
    Gnu,
    /// As the Windows C runtime reads a command line.
    Windows,
    /// At blanks, with no quotes or escapes.
    Blanks,
}

/// One option.
#[derive(Debug)]
pub struct Row {
    pub id: &'static str,
    /// Its name in generated C and C++.
    pub c_name: &'static str,
    pub help: &'static str,
    pub patterns: &'static [&'static str],
    /// Its spellings are these, from the first up to the second.
    pub spellings: (SpellingIndex, SpellingIndex),
    pub info: Info,
    pub status: Status,
    /// The type of a written value.
    pub scalar: Scalar,
    pub variable: Option<Variable>,
    /// The value when none is written.
    pub bare: Option<Constant>,
    pub repeat: Repeat,
    /// Whether blanks before the value are dropped.
    pub trim: bool,
    /// The modes that take it, then the submodes.
    pub modes: Set,
    pub effects: &'static [Effect],
    pub forwards: &'static [Forward],
    pub conflicts: &'static [RowIndex],
    pub requires: &'static [RowIndex],
    /// The stages that may read its variable and what it forwards.
    pub read_by: Set,
    /// The stages that it can reach at all, through effects and rules too.
    pub needed_by: Set,
    /// Whether a change to its variable can make a rule change something.
    pub wakes_rules: bool,
    /// Whether it counts in cache keys.
    pub cached: bool,
    /// Whether it can make a tool load code or write files.
    pub privileged: bool,
}

/// A set of modes or stages, by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(pub u32);

impl Set {
    #[inline]
    pub(crate) fn of(index: usize) -> Self {
        Self(u32::try_from(index).ok().and_then(|index| 1u32.checked_shl(index)).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.meets(Self::of(index))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn last(self) -> Option<usize> {
        self.0.checked_ilog2().map(|index| index as usize)
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | Self::of(index).0))
    }
}

/// Whether the table wants an option used. All but `Current` hold the table's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is in good standing.
    Current,
    /// It works, and draws a warning.
    Discouraged(&'static str),
    /// It works, draws a warning, and is left out of the ordinary help.
    Deprecated(&'static str),
    /// It is accepted and does nothing. It draws a warning unless the message is empty.
    Ignored(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    pub shape: Shape,
    pub default: Constant,
}

/// How many values a variable holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    One,
    List,
    /// Exactly `len`; `fill` makes up for those that were not written.
    Array {
        len: u8,
        fill: Option<Constant>,
    },
}

/// What a second use of an option does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Repeat {
    Last,
    First,
    Append,
}

/// One way to write an option. A pattern such as `-f[no-]x` or `-a[=<n>]` gives several.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// With its prefix, and with the `=` or `,` that ends it. Empty for inputs and unknown options.
    pub name: &'static str,
    pub row: RowIndex,
    pub kind: Kind,
    pub negated: bool,
}

/// Where a spelling's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// There are none.
    Flag,
    /// One follows the name in the same word.
    Joined,
    /// A comma list follows the name in the same word.
    CommaList,
    /// They are the next so many words.
    Separate(u8),
    /// One follows the name, and so many more are the next words.
    JoinedAndSeparate(u8),
    /// They are all the remaining words.
    Rest,
    /// The word itself is the value.
    Whole,
}

impl Kind {
    /// Whether a value follows the name in the same word.
    pub(crate) fn is_joined(self) -> bool {
        matches!(self, Self::Joined | Self::CommaList | Self::JoinedAndSeparate(_))
    }

    /// Whether one use can give several values.
    pub(crate) fn is_plural(self) -> bool {
        matches!(
            self,
            Self::CommaList | Self::Separate(2..) | Self::JoinedAndSeparate(_) | Self::Rest
        )
    }
}

/// A change to the variable of another row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub target: RowIndex,
    pub operation: Operation,
    /// `None` stands for the option's own value.
    pub operand: Option<Constant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    Set,
    /// Append to a list, or OR into a mask.
    Add,
    /// Set, unless the user has chosen a value.
    Imply,
    /// AND with a mask.
    Keep,
}

/// What an option hands to a sink.
#[derive(Debug)]
pub struct Forward {
    pub sink: u8,
    pub templates: &'static [Template],
    /// If not empty, the only values that are forwarded.
    pub only: &'static [&'static str],
    pub except: &'static [&'static str],
}

/// One or more arguments for a sink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Template {
    Literal(&'static str),
    /// The option as it was written.
    Itself,
    Value {
        before: &'static str,
        after: &'static str,
    },
}

impl Template {
    #[inline]
    pub(crate) fn uses_value(&self) -> bool {
        matches!(self, Self::Value { .. })
    }
}

/// Effects that run after the last argument, if the conditions hold.
#[derive(Debug)]
pub struct Rule {
    pub help: &'static str,
    pub when: &'static [(RowIndex, Constant)],
    pub build: Option<BuildKind>,
    pub effects: &'static [Effect],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BuildKind {
    Product,
    Internal,
}

#[derive(Debug)]
pub struct HeadingRow {
    pub title: &'static str,
    pub text: &'static str,
    /// Its rows are these, from the first up to the second.
    pub rows: (RowIndex, RowIndex),
}

/// A mode, sink or stage.
#[derive(Debug, PartialEq, Eq)]
pub struct LabelRow {
    pub name: &'static str,
    pub help: &'static str,
}

/// What a mode turns into when an option is written, as a link does with `-create-library`.
#[derive(Debug)]
pub struct Submode {
    pub name: &'static str,
    pub of: u8,
    pub when: RowIndex,
}

/// One environment variable.
#[derive(Debug)]
pub struct SettingRow {
    pub name: &'static str,
    pub help: &'static str,
    pub scalar: Scalar,
    pub default: Constant,
    /// A mask setting, and its bit that stands in while this one is unset.
    pub mask_bit: Option<(u16, u64)>,
    /// Present if the variable holds options.
    pub options: Option<ExtraOptions>,
}

#[derive(Clone, Copy, Debug)]
pub struct ExtraOptions {
    pub place: Place,
    pub modes: Set,
    pub quoting: Quoting,
}

/// Where options from the environment go. An embedder's profile goes between `After` and `Last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Place {
    Before,
    After,
    Last,
}

impl TableData {
    #[inline]
    pub(crate) fn row(&self, index: RowIndex) -> &'static Row {
        &self.rows[usize::from(index)]
    }

    #[inline]
    pub(crate) fn spelling(&self, index: SpellingIndex) -> &'static Spelling {
        &self.spellings[usize::from(index)]
    }

    pub(crate) fn spellings_of(&self, row: &Row) -> &'static [Spelling] {
        &self.spellings[row.spellings.0.into()..row.spellings.1.into()]
    }

    /// How a message names an option that the user did not write.
    pub(crate) fn usual_name(&self, row: RowIndex) -> &'static str {
        let row = self.row(row);
        match self.spellings_of(row).first() {
            Some(spelling) if !spelling.name.is_empty() => spelling.name,
            _ => row.patterns.first().unwrap_or(&row.id),
        }
    }
}

impl Row {
    #[inline]
    pub(crate) fn forwards_to(
        &self,
        sink: usize,
    ) -> impl Iterator<Item = &'static Forward> + Clone + use<> {
        self.forwards.iter().filter(move |forward| usize::from(forward.sink) == sink)
    }

    pub(crate) fn is_ignored(&self) -> bool {
        matches!(self.status, Status::Ignored(_))
    }
}
