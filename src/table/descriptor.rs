//! Read-only views of a table's rows.

use std::fmt;
use std::ops::RangeInclusive;

use super::data::{HeadingRow, Row, RowIndex, Set, SettingRow, Shape, Spelling};
use super::{Info, Safety, Stage, Status, Table};
use crate::common::value::{Scalar, Value};

impl Table {
    /// Every option, in the order of the file.
    pub fn options(self) -> impl ExactSizeIterator<Item = Descriptor> + Clone {
        (0..self.0.rows.len()).map(move |index| Descriptor::new(self, index))
    }

    /// The option with this id.
    pub fn option(self, id: &str) -> Option<Descriptor> {
        self.options().find(|option| option.id() == id)
    }

    /// The options under their headings. Those before the first heading have one without a title.
    pub fn headings(self) -> impl Iterator<Item = Heading> {
        self.0.headings.iter().map(move |row| Heading { table: self, row })
    }

    /// The environment variables.
    pub fn settings(self) -> impl ExactSizeIterator<Item = SettingDescriptor> {
        self.0.settings.iter().map(SettingDescriptor)
    }
}

/// All that a table says about one option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Descriptor {
    pub(super) table: Table,
    pub(crate) index: RowIndex,
}

impl Descriptor {
    /// `index` must be one of the table's rows.
    pub(crate) fn new(table: Table, index: usize) -> Self {
        Self { table, index: index as RowIndex }
    }

    pub(crate) fn row(self) -> &'static Row {
        self.table.0.row(self.index)
    }

    /// The option's name in the table and in JSON, which is also its variable's.
    pub fn id(self) -> &'static str {
        self.row().id
    }

    /// Its name in generated C and C++: its `c_name` key, or else its id.
    pub fn c_name(self) -> &'static str {
        self.row().about.c_name
    }

    /// Whether [untrusted](crate::Parser::untrusted) input may use it.
    pub fn safety(self) -> Safety {
        self.row().safety
    }

    /// Whether it can load code, or read or write files. Untrusted input may not use an option that
    /// nobody has judged either; see [`Self::safety`].
    pub fn is_privileged(self) -> bool {
        self.safety() == Safety::Privileged
    }

    /// How it is written, as a manual shows it: `-f[no-]inline`, `-D <macro>`.
    pub fn patterns(self) -> &'static [&'static str] {
        self.row().about.patterns
    }

    /// Every name that it answers to: `-finline`, `-fno-inline`, `-std=`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let matcher = self.table.0.matcher(Set::ALL);
        // `-D<m>` and `-D <m>` have one name. The index gives the first spelling that has it.
        let is_first = move |spelling: &&Spelling| {
            let is_own = |other: &Spelling| other.owner == self.index;
            let first = matcher.named_in_any_mode(spelling.name.as_bytes(), &is_own);
            first.is_some_and(|first| std::ptr::eq(first.spelling, *spelling))
        };
        self.table.0.spellings_of(self.row()).iter().filter(is_first).map(|spelling| spelling.name)
    }

    /// The option that it is only another way to write, if it is an alias.
    pub fn alias_of(self) -> Option<Descriptor> {
        Some(Self { index: self.row().alias?.target, ..self })
    }

    /// What it does.
    pub fn help(self) -> &'static str {
        self.row().about.help
    }

    /// The packed info word.
    pub fn info(self) -> Info {
        self.row().info
    }

    /// Whether it is current, deprecated or ignored.
    pub fn status(self) -> Status {
        self.row().status
    }

    /// The type of its variable, if it has one.
    pub fn value_type(self) -> Option<ValueType> {
        let row = self.row();
        row.variable.map(|variable| ValueType { scalar: row.scalar, shape: variable.shape })
    }

    /// What its variable holds when the option is absent. `None` if it has no variable.
    pub fn default_value(self) -> Option<Value<'static>> {
        self.row().variable.map(|variable| variable.default.value())
    }

    /// What it stores when it is written without a value.
    pub fn bare_value(self) -> Option<Value<'static>> {
        self.row().bare.map(|bare| bare.value())
    }

    /// The names of the modes and submodes in which it may be written.
    pub fn modes(self) -> impl Iterator<Item = &'static str> {
        self.table.0.mode_names(self.row().modes)
    }

    /// The stages that may read its variable and what it forwards.
    pub fn stages(self) -> impl Iterator<Item = Stage> {
        self.table.stages().filter(move |stage| self.row().read_by.contains(stage.index))
    }

    /// The last stage that it can affect: directly, through what it sets, or through a rule.
    pub fn last_stage(self) -> Option<Stage> {
        self.table.stages().nth(self.row().needed_by.last()?)
    }

    /// Whether it can count in the cache key of a stage that reads it.
    pub fn is_cached(self) -> bool {
        self.row().cached_for != Set::NONE
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Descriptor").field(&self.id()).finish()
    }
}

/// The type of a variable or setting. It displays as `u32`, `path[]` or `u32[3]`.
#[derive(Clone, Copy, Debug)]
pub struct ValueType {
    pub(crate) scalar: Scalar,
    pub(crate) shape: Shape,
}

impl ValueType {
    /// The bounds of an integer, or of a character's code.
    pub fn range(self) -> Option<RangeInclusive<i128>> {
        match self.scalar {
            Scalar::Integer(integer) => Some(integer.min..=integer.max),
            Scalar::Char { min, max } => Some(min.into()..=max.into()),
            _ => None,
        }
    }

    /// The values of an enum, or the bits of a mask.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.scalar.names()
    }

    /// The names of those bits of a mask that are set in `bits`.
    pub fn bit_names(self, bits: u64) -> impl Iterator<Item = &'static str> {
        let named = if let Scalar::Mask(mask) = self.scalar { mask.bits } else { &[] };
        named.iter().filter(move |&&(_, bit)| bits & bit == bit).map(|&(name, _)| name)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.scalar.name())?;
        match self.shape {
            Shape::One => Ok(()),
            Shape::List => f.write_str("[]"),
            Shape::Array { len, .. } => write!(f, "[{len}]"),
        }
    }
}

/// A section of a table.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub(super) table: Table,
    pub(super) row: &'static HeadingRow,
}

impl Heading {
    /// Its title.
    pub fn title(self) -> &'static str {
        self.row.title
    }

    /// The paragraph under the title.
    pub fn text(self) -> &'static str {
        self.row.text
    }

    /// The options under it.
    pub fn options(self) -> impl Iterator<Item = Descriptor> {
        let (first, end) = self.row.rows;
        (first..end).map(move |index| Descriptor { table: self.table, index })
    }
}

/// All that a table says about one environment variable.
#[derive(Clone, Copy, Debug)]
pub struct SettingDescriptor(pub(crate) &'static SettingRow);

impl SettingDescriptor {
    /// The variable's name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What it does.
    pub fn help(self) -> &'static str {
        self.0.help
    }

    /// Its type.
    pub fn value_type(self) -> ValueType {
        ValueType { scalar: self.0.scalar, shape: Shape::One }
    }

    /// Its value while it is unset.
    pub fn default_value(self) -> Value<'static> {
        self.0.default.value()
    }
}
