//! Which option gave each variable its value.

use std::fmt;

use super::argument::Argument;
use super::result::Options;
use crate::common::text::Visible;
use crate::parse::replay::replay;
use crate::parse::write::{Actor, Outcome, Watcher};
use crate::parse::{Record, Use};
use crate::table::data::{Operation, Position, RowIndex, TableData};
use crate::table::schema::Fields;
use crate::table::{Key, Schema, Variables};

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
    /// An option: the variable's own, or one that has an effect on the variable.
    Argument(Argument<'o, Id>),
    /// One of the table's rules, given by its help text.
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

    /// Whether the cause is an option's `imply`, which yields to the user's own choice.
    pub fn is_implied(&self) -> bool {
        let Cause::Argument(argument) = self.cause else { return false };
        let effects = argument.used.row.effects.iter();
        let mut implied = effects.filter(|effect| effect.operation == Operation::Imply);
        implied.any(|effect| usize::from(effect.target) == self.variable.index())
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
    /// assert_eq!(second.cause().to_string(), "-cl-opt-disable");
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn assignments(&self) -> impl Iterator<Item = Assignment<'_, S::Id>> {
        let cause = |actor| Cause::new(&self.record, actor);
        let assignment = move |write: Write| {
            Some(Assignment {
                variable: S::Id::from_descriptor(self.record.descriptor(write.variable))?,
                cause: cause(write.actor)?,
                overridden_by: write.overridden_by.and_then(cause),
            })
        };
        writes(&self.record).into_iter().filter_map(assignment)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Write {
    pub variable: RowIndex,
    /// For positional state: whether some input got this value. Such a write is never overridden.
    pub reached_input: bool,
    pub actor: Actor,
    pub overridden_by: Option<Actor>,
    /// The write to the same variable that this one added to or confirmed.
    joins: Option<u32>,
}

/// Every write to a variable, in order. The writes of one option or rule are next to each other.
pub(crate) fn writes(record: &Record<'_>) -> Vec<Write> {
    let mut history = History {
        table: record.table,
        writes: Vec::new(),
        latest: vec![None; record.table.rows.len()],
        saved: Vec::new(),
        has_new_state: false,
    };
    replay(record, &mut history);
    history.writes
}

struct History {
    table: &'static TableData,
    writes: Vec<Write>,
    /// For each variable, the latest write that still counts.
    latest: Vec<Option<u32>>,
    /// A stack with a copy of `latest` for the state variables, for each save that is not restored.
    saved: Vec<Option<u32>>,
    /// Whether the state may have changed since the last input.
    has_new_state: bool,
}

impl History {
    /// Calls `mark` on the writes that make up a variable's value, latest first. The walk stops when
    /// `mark` gives `false`: a write that needs no mark has no earlier write that needs one.
    fn mark(&mut self, variable: RowIndex, mark: impl Fn(&mut Write) -> bool) {
        let mut next = self.latest[usize::from(variable)];
        while let Some(write) = next.map(|at| &mut self.writes[at as usize])
            && mark(write)
        {
            next = write.joins;
        }
    }
}

impl Watcher for History {
    fn wrote(&mut self, actor: Actor, variable: RowIndex, outcome: Outcome) {
        self.has_new_state |= self.table.row(variable).position == Some(Position::State);
        let earlier = self.latest[usize::from(variable)];
        let mut write =
            Write { variable, reached_input: false, actor, overridden_by: None, joins: None };
        match outcome {
            Outcome::Yielded => {
                write.overridden_by = earlier.map(|at| self.writes[at as usize].actor)
            }
            Outcome::Joined => write.joins = earlier,
            Outcome::Replaced => self.mark(variable, |earlier| {
                !earlier.reached_input && earlier.overridden_by.replace(actor).is_none()
            }),
        }
        if outcome != Outcome::Yielded {
            self.latest[usize::from(variable)] = Some(self.writes.len() as u32);
        }
        self.writes.push(write);
    }

    fn passed(&mut self, _: &Use<'_>, position: Position, _: &dyn Fields<'_>) {
        let rows = self.table.derived.state_rows;
        match position {
            Position::Input if std::mem::take(&mut self.has_new_state) => {
                for &row in rows {
                    self.mark(row, |write| {
                        write.overridden_by = None;
                        !std::mem::replace(&mut write.reached_input, true)
                    });
                }
            }
            Position::Save => {
                self.saved.extend(rows.iter().map(|&row| self.latest[usize::from(row)]))
            }
            Position::Restore => {
                let saved = self.saved.drain(self.saved.len().saturating_sub(rows.len())..);
                rows.iter().zip(saved).for_each(|(&row, at)| self.latest[usize::from(row)] = at);
                self.has_new_state = true;
            }
            Position::Input | Position::State => {}
        }
    }
}
