//! Which option gave each variable its value.

use std::fmt;

use super::{Argument, Options};
use crate::parse::apply::{Actor, Apply, Outcome};
use crate::parse::{Record, Seen};
use crate::table::data::RowIndex;
use crate::table::{Descriptor, Key, Schema, Table, Variables};
use crate::text::Visible;

/// One write to a variable during a parse.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'o, Id: Key> {
    variable: Id,
    cause: Cause<'o, Id>,
    overridden_by: Option<Cause<'o, Id>>,
}

/// What wrote to a variable.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cause<'o, Id: Key> {
    /// An option: the variable's own, or one that sets it.
    Argument(Argument<'o, Id>),
    /// One of the table's rules. This is its help text.
    Rule(&'static str),
}

impl<'o, Id: Key> Assignment<'o, Id> {
    /// The variable.
    pub fn variable(&self) -> Id {
        self.variable
    }

    /// What wrote to it.
    pub fn cause(&self) -> Cause<'o, Id> {
        self.cause
    }

    /// Whether the cause is something other than the variable's own option.
    pub fn is_implied(&self) -> bool {
        !matches!(self.cause, Cause::Argument(argument) if argument.id() == self.variable)
    }

    /// What won over this write, if nothing is left of it in the result.
    pub fn overridden_by(&self) -> Option<Cause<'o, Id>> {
        self.overridden_by
    }
}

impl<'o, Id: Key> Cause<'o, Id> {
    pub(crate) fn new(record: &'o Record<'o>, actor: Actor) -> Option<Self> {
        match actor {
            Actor::Entry(index) => Argument::new(record.use_at(index as usize)).map(Self::Argument),
            Actor::Rule(index) => Some(Self::Rule(record.table.rules.get(index as usize)?.help)),
        }
    }
}

impl<Id: Key> fmt::Display for Cause<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(argument) => argument.fmt(f),
            Self::Rule("") => f.pad("a rule"),
            Self::Rule(help) => {
                f.pad(&format!("a rule ({})", Visible(help.trim_end_matches('.').as_bytes())))
            }
        }
    }
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Every write to a variable, in order. A parse keeps no history; this replays it.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let options = optdef::opencl::parse("-O2 -cl-opt-disable")?;
    /// let [first, second] = options.assignments().collect::<Vec<_>>()[..] else { panic!() };
    /// assert_eq!(first.overridden_by().unwrap().to_string(), "-cl-opt-disable");
    /// assert!(second.is_implied());
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn assignments(&self) -> impl Iterator<Item = Assignment<'_, S::Id>> {
        let cause = |actor| Cause::new(&self.record, actor);
        let assignment = move |write: Write| {
            Some(Assignment {
                variable: S::Id::from_descriptor(Descriptor::new(
                    self.table(),
                    write.variable.into(),
                ))?,
                cause: cause(write.actor)?,
                overridden_by: write.overridden_by.and_then(cause),
            })
        };
        replay(&self.record).into_iter().filter_map(assignment)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Write {
    pub variable: RowIndex,
    pub actor: Actor,
    pub overridden_by: Option<Actor>,
}

/// The writes in order, so that those of one actor are together.
pub(crate) fn replay(record: &Record<'_>) -> Vec<Write> {
    let mut journal = Vec::new();
    let (mut variables, mut seen) = (Table(record.table).defaults(), Seen::default());
    // The record has been accepted once, so this cannot fail.
    let _ = Apply::new(record, &mut variables, &mut seen).with_journal(&mut journal).run();

    let mut writes: Vec<Write> = Vec::with_capacity(journal.len());
    // For each variable, the writes that still count.
    let mut standing: Vec<Vec<usize>> = vec![Vec::new(); record.table.rows.len()];
    for step in journal {
        let standing = &mut standing[usize::from(step.variable)];
        let mut write = Write { variable: step.variable, actor: step.actor, overridden_by: None };
        if step.outcome == Outcome::Replaced {
            standing.drain(..).for_each(|earlier| writes[earlier].overridden_by = Some(step.actor));
        }
        match step.outcome {
            Outcome::Yielded => {
                write.overridden_by = standing.last().map(|&winner| writes[winner].actor)
            }
            Outcome::Replaced | Outcome::Joined => standing.push(writes.len()),
        }
        writes.push(write);
    }
    writes
}
