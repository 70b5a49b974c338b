//! The record of one option.

#![allow(missing_docs, reason = "public only for generated code")]

use strum::{Display, EnumString, VariantNames};

use super::Info;
use super::kind::Style;
use super::set::Set;
use super::spelling::{RowIndex, SpellingIndex};
use crate::common::limits;
use crate::common::value::{Constant, Scalar, Value};

/// What one option does.
#[derive(Debug)]
pub struct Row {
    pub id: &'static str,
    pub about: &'static About,
    /// The range of its spellings among the table's, with the end left out.
    pub spellings: (SpellingIndex, SpellingIndex),
    pub info: Info,
    pub status: Status,
    /// The type of a written value.
    pub scalar: Scalar,
    /// The user's own type, which text must also parse as.
    pub user_type: Option<&'static UserType>,
    pub variable: Option<Variable>,
    /// The value when none is written.
    pub bare: Option<Constant>,
    pub repeat: Repeat,
    /// Whether blanks before the value are dropped.
    pub trim: bool,
    /// Whether a joined value may start with `=`, and any value may be empty.
    pub literal: bool,
    /// Whether a comma list keeps its empty items.
    pub keep_empty: bool,
    /// For an option that takes all remaining words: whether, in a response file, it stops at the
    /// end of its line.
    pub ends_with_line: bool,
    /// Present if its value is matched with the table's keywords.
    pub keywords: Option<Keywords>,
    /// Present if it is only another way to write some option.
    pub alias: Option<&'static Alias>,
    /// The modes that accept it. The submodes are numbered after the plain modes.
    pub modes: Set,
    pub effects: &'static [Effect],
    pub forwards: &'static [Forward],
    pub conflicts: &'static [RowIndex],
    pub requires: &'static [RowIndex],
    pub position: Option<Position>,
    /// The innermost family that it belongs to.
    pub family: Option<u16>,
    pub tags: Set,
    /// `None` leaves the layout to the spelling.
    pub render: Option<Style>,
    /// The stages that may read its variable and what it forwards.
    pub read_by: Set,
    /// The stages in whose cache keys it counts, if they read it.
    pub cached_for: Set,
    /// If not empty, it counts in cache keys only while one of these is on.
    pub cached_when: &'static [RowIndex],
    /// Whether its values name files that a tool reads.
    pub names_file: bool,
    /// Judged by all that a use can do, through effects, rules and an alias's target too.
    pub safety: Safety,
    /// Whether input with errors still parses, to just the options with this mark. For `--help`.
    pub despite_errors: bool,
    /// Whether the unknown options that it takes draw a warning with a suggestion.
    pub suggests: bool,

    // `derive` works out the rest.
    /// The stages that it can reach at all, through effects and rules too.
    pub needed_by: Set,
    /// Whether a change to its variable can make a rule change something.
    pub wakes_rules: bool,
    /// Whether one use can give the sinks so much that a parse has to count it.
    pub forwards_much: bool,
}

/// What only documents and generators read of an option.
#[derive(Debug)]
pub struct About {
    /// Its name in generated C and C++.
    pub c_name: &'static str,
    pub help: &'static str,
    pub patterns: &'static [&'static str],
    /// How many of its spellings come from the table's `long_names`. Those are the last ones.
    pub implied: u16,
    /// The usual values of an option that takes any text.
    pub completions: &'static [&'static str],
}

impl Row {
    /// An option that declares nothing. Generated code lists only where a row differs from this.
    pub const PLAIN: Self = Self {
        id: "",
        about: &About { c_name: "", help: "", patterns: &[], implied: 0, completions: &[] },
        spellings: (0, 0),
        info: Info::packed(0),
        status: Status::Current,
        scalar: Scalar::Bool,
        user_type: None,
        variable: None,
        bare: None,
        repeat: Repeat::Last,
        trim: false,
        literal: false,
        keep_empty: false,
        ends_with_line: false,
        keywords: None,
        alias: None,
        modes: Set(1),
        effects: &[],
        forwards: &[],
        conflicts: &[],
        requires: &[],
        position: None,
        family: None,
        tags: Set::NONE,
        render: None,
        read_by: Set::NONE,
        cached_for: Set::ALL,
        cached_when: &[],
        names_file: false,
        safety: Safety::Unjudged,
        despite_errors: false,
        suggests: false,
        needed_by: Set::NONE,
        wakes_rules: false,
        forwards_much: false,
    };

    #[inline]
    pub(crate) fn forwards_to(
        &self,
        sink: usize,
    ) -> impl Iterator<Item = &'static Forward> + Clone + use<> {
        self.forwards.iter().filter(move |forward| usize::from(forward.sink) == sink)
    }

    /// The templates for `sink`, if the row has just one list of them and no filter on its value.
    #[inline]
    pub(crate) fn only_templates(&self, sink: usize) -> Option<&'static [Template]> {
        let mut forwards = self.forwards_to(sink);
        let Forward { templates, only: [], except: [], .. } = *forwards.next()? else {
            return None;
        };
        forwards.next().is_none().then_some(templates)
    }

    #[inline]
    pub(crate) fn is_ignored(&self) -> bool {
        matches!(self.status, Status::Ignored(_))
    }

    #[inline]
    pub(crate) fn is_input(&self) -> bool {
        self.position == Some(Position::Input)
    }

    #[inline]
    pub(crate) fn is_constrained(&self) -> bool {
        !self.conflicts.is_empty() || !self.requires.is_empty()
    }

    /// Whether a use changes any variable.
    #[inline]
    pub(crate) fn stores(&self) -> bool {
        self.variable.is_some() || !self.effects.is_empty()
    }

    /// Whether a program has to walk the arguments to learn of this option: it is an input, or it
    /// has neither a variable nor a sink.
    pub(crate) fn is_read_in_order(&self) -> bool {
        match self.position {
            Some(Position::Input) => true,
            Some(Position::State | Position::Save | Position::Restore) => false,
            None => self.variable.is_none() && self.forwards.is_empty() && self.alias.is_none(),
        }
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.variable.map_or(Shape::One, |variable| variable.shape)
    }

    /// Whether `value` is the one that a flag of this row stores when it has no `no-`.
    pub(crate) fn stores_when_bare(&self, value: &Value<'_>) -> bool {
        self.bare.is_some_and(|bare| bare.value() == *value)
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

/// Whether [untrusted](crate::Parser::untrusted) input may use an option. Only a safe one passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Safety {
    /// The table says that it is not privileged.
    Safe,
    /// The table does not say, of the option or of a variable that it changes.
    Unjudged,
    /// It can load code, or read or write files.
    Privileged,
}

/// What an alias stands for.
#[derive(Debug)]
pub struct Alias {
    pub target: RowIndex,
    /// The values that it gives the target when it is written as a flag.
    pub with: &'static [&'static str],
}

/// A type of the user's own that text is parsed as, through `FromStr`.
#[derive(Debug)]
pub struct UserType {
    /// As the table names it.
    pub path: &'static str,
    /// Gives the type's own error message. A table without generated Rust accepts any text.
    pub check: fn(&str) -> Result<(), String>,
}

/// What becomes of a value that is none of an option's keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Keywords {
    /// It is an error.
    Closed,
    /// It stays a value of the option itself.
    Open,
}

/// What an option's place among the inputs means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Position {
    /// It is an input itself.
    Input,
    /// Its variable applies to the inputs after it.
    State,
    /// It saves all such variables.
    Save,
    /// It brings back those that were saved last.
    Restore,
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

impl Forward {
    /// How much each forwarded value counts towards [`limits::COPIED_VALUES`].
    pub(crate) fn weight(&self) -> usize {
        let of_template = |template: &Template| match *template {
            Template::Literal(text) => limits::copies(text.len()),
            Template::Itself => 1,
            Template::Value { before, after } => limits::copies(before.len() + after.len()),
        };
        let filters = limits::copies(self.only.len() + self.except.len()) - 1;
        (self.templates.iter().map(of_template).sum::<usize>() + filters).max(1)
    }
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
