//! The records that a table is made of.
//!
//! Generated code writes them as literals, so their fields are public. They are reachable only
//! through the hidden support module; users get [`Table`](super::Table) and its descriptors.

#![allow(missing_docs, reason = "public only for generated code")]

use strum::{Display, EnumString, VariantNames};

pub use super::kind::{Kind, Style};
use super::names::{Matcher, NameIndex};
pub use super::row::*;
pub use super::set::Set;
pub use super::spelling::{RowIndex, Spelling, SpellingIndex, Work};
use crate::common::value::{Constant, Scalar};

#[derive(Debug)]
pub struct TableData {
    pub name: &'static str,
    pub about: &'static str,
    pub syntax: Syntax,
    pub rows: &'static [Row],
    pub spellings: &'static [Spelling],
    /// The spelling that takes words that are not options.
    pub input: Option<SpellingIndex>,
    /// The spelling that takes unknown options.
    pub unknown: Option<SpellingIndex>,
    /// The option that turns off options from the environment.
    pub ignore_environment: Option<RowIndex>,
    pub rules: &'static [Rule],
    pub headings: &'static [HeadingRow],
    pub modes: &'static [LabelRow],
    pub submodes: &'static [Submode],
    pub sinks: &'static [LabelRow],
    /// The arguments that each sink starts with.
    pub sink_starts: &'static [&'static [&'static str]],
    pub stages: &'static [LabelRow],
    pub families: &'static [FamilyRow],
    pub tags: &'static [LabelRow],
    pub settings: &'static [SettingRow],
    pub setting_prefixes: &'static [&'static str],
    pub dumps: Option<DumpRow>,
    /// The version of the table's program, or else empty.
    pub version: &'static str,
    pub dialects: &'static [Dialect],
    /// The stages whose output the caller hashes, so that later keys need not cover their options.
    pub hashed_outputs: Set,
    pub derived: Derived,
}

/// The keys under `[dumps]`.
#[derive(Clone, Copy, Debug)]
pub struct DumpRow {
    /// The option whose mask selects the dumps.
    pub mask: RowIndex,
    /// The option whose text starts each dump's name.
    pub prefix: Option<RowIndex>,
    /// The start of the names while no option gives one.
    pub default_prefix: &'static str,
    /// The bits that an encrypted build may dump.
    pub encrypted: u64,
}

impl DumpRow {
    /// The dumps of a table or image without `[dumps]`. Format 1 lets such a table have them by
    /// naming its options `dump_flags` and `dump_prefix`, and then fixes the rest as below.
    pub(crate) fn undeclared(rows: &[Row]) -> Option<Self> {
        let find = |id: &str, fits: fn(Scalar) -> bool| {
            let holds_one = |row: &Row| row.variable.is_some_and(|it| it.shape == Shape::One);
            let at = rows.iter().position(|row| row.id == id && holds_one(row) && fits(row.scalar));
            at.map(|at| at as RowIndex)
        };
        Some(Self {
            mask: find("dump_flags", |scalar| matches!(scalar, Scalar::Mask(_)))?,
            prefix: find("dump_prefix", |scalar| scalar == Scalar::Path),
            default_prefix: "_hip_",
            encrypted: 0x90,
        })
    }
}

/// How a table reads words, whichever option they turn out to be.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub quoting: DeclaredQuoting,
    /// A word that matches no name is an unknown option if it starts with one of these.
    pub prefixes: &'static [&'static str],
    /// Whether an empty word that is no option's value is skipped.
    pub drop_empty: bool,
    pub any_case: bool,
    /// Whether `-ab` may stand for `-a -b`.
    pub clusters: bool,
    /// Whether `--` makes all later words inputs.
    pub end_of_options: bool,
    /// Whether `@word` stays a word if there is no such file.
    pub keep_missing_files: bool,
    /// The convention for long names. The spellings that it adds are stored with the declared ones.
    pub long_names: LongNames,
}

/// The ways to write a name, besides those that its patterns show. With either convention, a
/// one-letter name takes its value joined or as the next word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum LongNames {
    /// There are none.
    #[default]
    Exact,
    /// A long name takes one dash or two, and its value after `=` or as the next word.
    Gnu,
    /// A name with two dashes takes its value after `=` or as the next word.
    TwoDashes,
}

/// What selects a mode on a whole command line, and how that mode splits strings.
#[derive(Debug)]
pub struct Dialect {
    pub mode: u8,
    /// Names of programs, without a folder or `.exe`.
    pub programs: &'static [&'static str],
    /// Words that select it as the first argument.
    pub first_words: &'static [&'static str],
    /// Words that select it wherever they stand.
    pub words: &'static [&'static str],
    /// `None` is the table's.
    pub quoting: Option<Quoting>,
}

/// The quoting that a table names, if it names one.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredQuoting(pub Option<Quoting>);

impl DeclaredQuoting {
    /// A table that names none gets the quoting of the system that this program runs on, since
    /// GNU's would drop the backslashes from the paths of Windows.
    #[inline]
    pub(crate) fn resolve(self) -> Quoting {
        self.0.unwrap_or(if cfg!(windows) { Quoting::Windows } else { Quoting::Gnu })
    }
}

/// What follows from the rest of a table. `derive` works it out once, so that no parse has to.
#[derive(Debug)]
pub struct Derived {
    pub names: NameIndex,
    /// Whether a rule can change something even if no row with `wakes_rules` was written to.
    pub rules_always_run: bool,
    /// The modes that an option can turn into a submode.
    pub with_submodes: Set,
    /// The rows whose variables apply to the inputs after them.
    pub state_rows: &'static [RowIndex],
    /// The table's own texts for variables of a user's type. Only a parse can check them.
    pub user_constants: &'static [(RowIndex, &'static str)],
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
    /// The range of the rows under this heading, with the end left out.
    pub rows: (RowIndex, RowIndex),
}

/// A mode, sink, stage or tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelRow {
    pub name: &'static str,
    pub help: &'static str,
}

/// A named set of options, which queries can ask for as one.
#[derive(Debug, PartialEq, Eq)]
pub struct FamilyRow {
    pub name: &'static str,
    pub help: &'static str,
    /// The family that it is part of.
    pub parent: Option<u16>,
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
    /// The stages that may read it, and whose cache keys cover it.
    pub read_by: Set,
}

#[derive(Clone, Copy, Debug)]
pub struct ExtraOptions {
    pub place: Place,
    pub modes: Set,
    pub quoting: DeclaredQuoting,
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

    /// The spellings that the patterns of `row` show, without those that `long_names` adds.
    pub(crate) fn written_spellings(&self, row: &Row) -> &'static [Spelling] {
        let all = self.spellings_of(row);
        &all[..all.len().saturating_sub(row.about.implied.into())]
    }

    /// How a parser in this `mode` splits strings and response files, unless its caller chooses.
    #[inline]
    pub(crate) fn quoting(&self, mode: usize) -> Quoting {
        let dialect = self.dialects.iter().find(|dialect| usize::from(dialect.mode) == mode);
        dialect.and_then(|dialect| dialect.quoting).unwrap_or(self.syntax.quoting.resolve())
    }

    /// The names of these `modes` and submodes.
    pub(crate) fn mode_names(&self, modes: Set) -> impl Iterator<Item = &'static str> + use<> {
        let names =
            self.modes.iter().map(|it| it.name).chain(self.submodes.iter().map(|it| it.name));
        names.enumerate().filter(move |&(index, _)| modes.contains(index)).map(|(_, name)| name)
    }

    /// Matches words as a parser in one of these `modes` does.
    #[inline]
    pub(crate) fn matcher(&'static self, modes: Set) -> Matcher {
        Matcher { index: &self.derived.names, spellings: self.spellings, modes }
    }

    /// Whether a word that matches no name was meant as an option. A lone `-` is standard input.
    #[inline]
    pub(crate) fn looks_like_option(&self, word: &[u8]) -> bool {
        word != b"-" && self.syntax.prefixes.iter().any(|it| word.starts_with(it.as_bytes()))
    }

    /// The `<input>` or `*` spelling that takes a word which matches no name.
    #[inline]
    pub(crate) fn catch_all(&self, word: &[u8]) -> Option<SpellingIndex> {
        self.input.filter(|_| !self.looks_like_option(word)).or(self.unknown)
    }

    /// A family and those that it is part of, innermost first.
    pub(crate) fn lineage(&self, family: Option<u16>) -> impl Iterator<Item = u16> + use<> {
        let families = self.families;
        std::iter::successors(family, move |&inner| families.get(usize::from(inner))?.parent)
    }

    /// The name that a message gives an option which the user did not write: its first spelling.
    pub(crate) fn usual_name(&self, row: RowIndex) -> &'static str {
        let row = self.row(row);
        match self.spellings_of(row).first() {
            Some(spelling) if !spelling.name.is_empty() => spelling.name,
            _ => row.about.patterns.first().unwrap_or(&row.id),
        }
    }
}
