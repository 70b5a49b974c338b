//! Written options that had no effect.

use std::fmt;

use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::options::argument::Argument;
use crate::options::history::{Cause, Write, writes};
use crate::options::result::Options;
use crate::parse::Use;
use crate::parse::write::Actor;
use crate::table::data::{Position, Set, TableData};
use crate::table::{Key, Schema, Variables};

/// A written option that had no effect.
#[derive(Clone, Copy, Debug)]
pub struct Unused<'o, S: Schema> {
    argument: Argument<'o, S::Id>,
    reason: Reason<'o, S>,
}

/// Why an option had no effect.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Reason<'o, S: Schema> {
    /// Another option or a rule won over it.
    Overridden(Cause<'o, S::Id>),
    /// None of the stages that read it ran. This is the first of them.
    StageDidNotRun(S::Stage),
    /// No stage reads it.
    ReadByNone,
    /// It applies to the inputs after it, and there are none.
    NoInputFollows,
}

impl<'o, S: Schema> Unused<'o, S> {
    /// The option.
    pub fn argument(&self) -> Argument<'o, S::Id> {
        self.argument
    }

    /// Why it had no effect.
    pub fn reason(&self) -> Reason<'o, S> {
        self.reason
    }
}

impl<S: Schema> fmt::Display for Unused<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} had no effect: ", quoted(self.argument.used.written()))?;
        match self.reason {
            Reason::Overridden(Cause::Argument(winner)) => {
                write!(f, "{} overrides it", quoted(winner.used.written()))
            }
            Reason::Overridden(rule) => write!(f, "{rule} overrides it"),
            Reason::StageDidNotRun(stage) => {
                write!(f, "it is meant for the {} stage, which did not run", stage.name())
            }
            Reason::ReadByNone => f.write_str("no stage reads it"),
            Reason::NoInputFollows => f.write_str("no input follows it"),
        }
    }
}

/// Turns unused options into warnings for a build log.
impl<'o, S: Schema> FromIterator<Unused<'o, S>> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Unused<'o, S>>>(all: I) -> Self {
        let mut warnings = Self::default();
        for unused in all {
            warnings.warn(|| {
                Diagnostic::new(Code::UnusedOption, unused.to_string())
                    .at(unused.argument.used.location())
            });
        }
        warnings
    }
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The written options that had no effect, given the stages that `ran`.
    ///
    /// This follows from the table: an option was overridden, or only a stage that did not run reads
    /// it. For options that the program asks for by query, see [`crate::Claiming::unclaimed`].
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::opencl::{self, Stage};
    ///
    /// let options = opencl::parse("-O1 -O2 -DX -Wb,-unroll-count=4")?;
    /// let unused: Vec<_> = options.unused(&[Stage::Frontend]).collect();
    /// assert_eq!(unused[0].to_string(), "'-O1' had no effect: '-O2' overrides it");
    /// assert_eq!(unused[1].argument().text(), "-Wb,-unroll-count=4");
    ///
    /// let warnings: optdef::Diagnostics = unused.into_iter().collect();
    /// assert_eq!(warnings.warnings().count(), 2);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn unused(
        &self,
        ran: &[S::Stage],
    ) -> impl Iterator<Item = Unused<'_, S>> + use<'_, 'a, S, V> {
        let ran: Set = ran.iter().filter_map(|stage| stage.index_in(self.table())).collect();
        let writes = writes(&self.record);
        let mut next = 0;

        self.arguments().filter_map(move |argument| {
            let used = argument.used;
            let first = next;
            next +=
                writes[first..].iter().take_while(|write| write.actor == Actor::of(&used)).count();
            let mut readers =
                self.table().stages().filter(|stage| used.row.needed_by.contains(stage.index()));
            let reason = match (overrider(&used, &writes[first..next]), readers.next()) {
                (Some(winner), _) => Reason::Overridden(Cause::new(&self.record, winner)?),
                _ if misses_inputs(self.record.table, &writes[first..next]) => {
                    Reason::NoInputFollows
                }
                _ if used.row.needed_by.meets(ran) => return None,
                // An option such as `-ignore-env` does its work before any stage runs.
                _ if self.record.table.ignore_environment == Some(used.spelling.row) => {
                    return None;
                }
                (_, Some(stage)) => Reason::StageDidNotRun(S::Stage::from_label(stage)?),
                // A table without stages says nothing about who reads what.
                _ if self.record.table.stages.is_empty() && !used.row.is_ignored() => return None,
                _ => Reason::ReadByNone,
            };
            Some(Unused { argument, reason })
        })
    }
}

/// Whether all that an option wrote is positional state that no input got.
fn misses_inputs(table: &TableData, writes: &[Write]) -> bool {
    let is_state = |write: &Write| table.row(write.variable).position == Some(Position::State);
    !writes.is_empty() && writes.iter().all(|write| is_state(write) && !write.reached_input)
}

/// The option or rule that won over `used`, if all of its `writes` were overridden.
fn overrider(used: &Use<'_>, writes: &[Write]) -> Option<Actor> {
    if writes.iter().any(|write| write.overridden_by.is_none()) {
        return None;
    }
    let winner = writes.last()?.overridden_by?;
    // An option that lost its variable may still have sent an argument to a tool. That argument
    // only stops mattering if the same option is sent again after it.
    let is_same_option = matches!(winner, Actor::Entry(index)
        if index as usize > used.index && used.record.use_at(index as usize).spelling.row == used.spelling.row);
    (used.row.forwards.is_empty() || is_same_option).then_some(winner)
}
