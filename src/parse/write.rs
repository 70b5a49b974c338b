//! Storing uses in the variables: their own values, their effects, and then the table's rules.

use super::cost::{self, Copies};
use super::decode::{Fault, check, decode};
use super::{Bits, Record, Seen, Use};
use crate::common::value::{Constant, Value};
use crate::table::data::{Effect, Operation, Position, Repeat, RowIndex, Rule, Shape};
use crate::table::schema::Fields;

/// What changed a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    /// The option at this place in the record.
    Entry(u32),
    /// The rule at this place in the table.
    Rule(u32),
}

impl Actor {
    #[inline]
    pub fn of(used: &Use<'_>) -> Self {
        Self::Entry(used.index as u32)
    }
}

/// What a write did to the variable's earlier value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Nothing of the earlier value is left.
    Replaced,
    /// The earlier value still counts: it was the same, or has been added to.
    Joined,
    /// The write was skipped, because the first value wins or the user chose one.
    Yielded,
}

/// Observes each step of a [replay](super::replay). A parse itself has no watcher.
pub(crate) trait Watcher {
    fn wrote(&mut self, actor: Actor, variable: RowIndex, outcome: Outcome);

    /// An option with a `position` has just been stored.
    fn passed(&mut self, used: &Use<'_>, position: Position, fields: &dyn Fields<'_>);
}

/// Stores the uses of one record in its variables, one use at a time.
pub(super) struct Writer<'r, 'a> {
    record: &'r Record<'a>,
    pub fields: &'r mut dyn Fields<'a>,
    pub seen: &'r mut Seen,
    /// The variables that an effect has `set`. They count as chosen, like written ones.
    set_by_effect: Bits,
    /// Whether the rules have to run: a variable that they depend on has been written.
    rules_are_awake: bool,
    /// The positional state at each save that is not restored yet, one after the other.
    saved: Vec<Value<'static>>,
    /// How many states `saved` holds.
    saves: usize,
    copies: Copies,
    pub watcher: Option<&'r mut dyn Watcher>,
}

impl<'r, 'a> Writer<'r, 'a> {
    #[inline]
    pub fn new(record: &'r Record<'a>, fields: &'r mut dyn Fields<'a>, seen: &'r mut Seen) -> Self {
        Self {
            record,
            fields,
            seen,
            set_by_effect: Bits::default(),
            rules_are_awake: record.table.derived.rules_always_run,
            saved: Vec::new(),
            saves: 0,
            copies: Copies::default(),
            watcher: None,
        }
    }

    /// Stores one use, and marks its option as written even if it has a fault.
    #[inline(always)]
    pub fn option(&mut self, used: &Use<'_>) -> Result<(), Fault> {
        let stored = self.store(used);
        self.seen.written.insert(used.spelling.row);
        if used.spelling.is_alias() {
            self.seen.written.insert(used.spelling.owner);
        }
        stored
    }

    #[inline(always)]
    fn store(&mut self, used: &Use<'_>) -> Result<(), Fault> {
        let row = used.row;
        // Each effect counts once here, even if it turns out not to run.
        if !row.effects.is_empty() {
            self.copies.add(row.effects.len())?;
        }
        if row.forwards_much {
            self.copies.add(cost::of_forwards(used))?;
        }
        if row.is_ignored() {
            return Ok(());
        }
        if row.stores() {
            self.decode_and_assign(used)?
        } else {
            check(used)?
        }
        row.position.map_or(Ok(()), |position| self.pass(used, position))
    }

    #[inline(never)]
    fn decode_and_assign(&mut self, used: &Use<'_>) -> Result<(), Fault> {
        if used.row.shape() != Shape::One || used.spelling.kind.is_plural() {
            self.copies.add(cost::of_list(used))?;
        }
        let value = decode(used, &self.record.texts)?;
        self.assign(used, value)
    }

    #[inline(always)]
    fn assign(&mut self, used: &Use<'_>, value: Option<Value<'a>>) -> Result<(), Fault> {
        let (row, own, actor) = (used.row, used.spelling.row, Actor::of(used));
        if row.repeat == Repeat::First && self.is_chosen(own) {
            self.skip(actor, own, value.as_ref());
            return Ok(());
        }
        if !row.effects.is_empty() {
            self.effects(used, value.as_ref())?;
        }
        match value.filter(|_| row.variable.is_some()) {
            Some(Value::Mask(bits)) if used.spelling.negated => {
                self.write(actor, own, Operation::Keep, Value::Mask(!bits))
            }
            Some(value) if row.repeat == Repeat::Append => {
                self.write(actor, own, Operation::Add, value)
            }
            Some(value) => self.write(actor, own, Operation::Set, value),
            None => {}
        }
        Ok(())
    }

    #[inline]
    fn is_chosen(&self, row: RowIndex) -> bool {
        self.seen.written.contains(row) || self.set_by_effect.contains(row)
    }

    #[inline(never)]
    fn effects(&mut self, used: &Use<'_>, value: Option<&Value<'a>>) -> Result<(), Fault> {
        let (is_on, actor) = (!used.turns_off(value), Actor::of(used));
        for effect in used.row.effects {
            let target = self.record.table.row(effect.target);
            let operand = match (&effect.operand, value) {
                (Some(constant), _) if is_on => constant.value(),
                (Some(_), _) | (None, None | Some(Value::Absent)) => continue,
                (None, Some(list @ Value::List(_))) => list.clone(),
                (None, Some(item)) if target.shape() == Shape::List => {
                    Value::List(vec![item.clone()])
                }
                (None, Some(value)) => value.clone(),
            };
            self.copies.add(cost::of_value(&operand).saturating_sub(1))?;
            self.effect(actor, effect, operand);
            if target.position.is_some() {
                self.count_state()?;
            }
        }
        Ok(())
    }

    /// Runs one effect. Its target counts as seen, but the target's own effects do not run.
    #[inline(always)]
    fn effect(&mut self, actor: Actor, effect: &Effect, operand: Value<'a>) {
        let Effect { target, operation, .. } = *effect;
        let yields_to_choice = match operation {
            Operation::Imply => true,
            Operation::Set => self.record.table.row(target).repeat == Repeat::First,
            Operation::Add | Operation::Keep => false,
        };
        if yields_to_choice && self.is_chosen(target) {
            return self.skip(
                actor,
                target,
                Some(&operand).filter(|_| operation == Operation::Set),
            );
        }
        if operation == Operation::Set {
            self.set_by_effect.insert(target);
        }
        self.seen.implied.insert(target);
        self.write(actor, target, operation, operand);
    }

    /// Saves or restores the positional state, if the option's `position` says so.
    #[inline(never)]
    fn pass(&mut self, used: &Use<'_>, position: Position) -> Result<(), Fault> {
        let state_rows = self.record.table.derived.state_rows;
        match position {
            Position::Input => {}
            Position::State => self.count_state()?,
            Position::Save => {
                self.count_state()?;
                self.saved.extend(state(state_rows, self.fields).map(Value::into_owned));
                self.saves += 1;
            }
            Position::Restore => {
                self.saves = self.saves.checked_sub(1).ok_or(Fault::NothingSaved)?;
                let values = self.saved.drain(self.saves * state_rows.len()..);
                for (&row, value) in state_rows.iter().zip(values) {
                    if let Some(field) = self.fields.field_mut(row) {
                        field.set(value);
                    }
                }
                self.count_state()?;
            }
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.passed(used, position, self.fields);
        }
        Ok(())
    }

    /// Counts one copy of the positional state, which the inputs after a change need.
    #[inline(never)]
    fn count_state(&mut self) -> Result<(), Fault> {
        let state = state(self.record.table.derived.state_rows, self.fields);
        self.copies.add(state.map(|value| cost::of_value(&value)).sum())
    }

    /// Runs the table's rules. A rule marks nothing as seen.
    #[inline]
    pub fn rules(&mut self) {
        if self.rules_are_awake {
            self.run_rules();
        }
    }

    #[inline(never)]
    fn run_rules(&mut self) {
        for (index, rule) in (0..).zip(self.record.table.rules) {
            if !self.holds(rule) {
                continue;
            }
            for effect in rule.effects {
                if let Some(operand) = &effect.operand {
                    let actor = Actor::Rule(index);
                    self.write(actor, effect.target, effect.operation, operand.value());
                }
            }
        }
    }

    #[inline]
    fn holds(&self, rule: &Rule) -> bool {
        let is_met = |(row, wanted): &(RowIndex, Constant)| {
            self.fields.field(*row).is_some_and(|field| field.holds(&wanted.value()))
        };
        rule.build.is_none_or(|build| build == self.record.build) && rule.when.iter().all(is_met)
    }

    #[inline(always)]
    fn write(&mut self, actor: Actor, row: RowIndex, operation: Operation, operand: Value<'a>) {
        if self.watcher.is_some() {
            self.announce(actor, row, operation, &operand);
        }
        self.rules_are_awake |= self.record.table.row(row).wakes_rules;
        let Some(field) = self.fields.field_mut(row) else { return };
        match operation {
            Operation::Set | Operation::Imply => field.set(operand),
            Operation::Add => field.add(operand),
            Operation::Keep => field.set(Value::Mask(mask(&field.get()) & mask(&operand))),
        }
    }

    /// Tells the watcher of a write that is about to happen.
    #[cold]
    fn announce(&mut self, actor: Actor, row: RowIndex, operation: Operation, operand: &Value<'a>) {
        let (Some(watcher), Some(field)) = (&mut self.watcher, self.fields.field(row)) else {
            return;
        };
        let outcome = match operation {
            Operation::Add => Some(Outcome::Joined),
            Operation::Keep => match (mask(&field.get()), mask(operand)) {
                (bits, kept) if bits & kept == bits => None,
                (bits, kept) if bits & kept == 0 => Some(Outcome::Replaced),
                _ => Some(Outcome::Joined),
            },
            Operation::Set | Operation::Imply => {
                (!field.holds(operand)).then_some(Outcome::Replaced)
            }
        };
        // An option that leaves the value as it was still counts as a cause of it. A rule does not.
        let confirmation = matches!(actor, Actor::Entry(_)).then_some(Outcome::Joined);
        if let Some(outcome) = outcome.or(confirmation) {
            watcher.wrote(actor, row, outcome);
        }
    }

    /// Tells the watcher of a skipped write. If it repeats the value that won, it is reported as
    /// joined, since the user got what they asked for.
    #[cold]
    fn skip(&mut self, actor: Actor, row: RowIndex, value: Option<&Value<'a>>) {
        if let Some(watcher) = &mut self.watcher {
            let is_same = value.zip(self.fields.field(row)).is_some_and(|(a, b)| b.holds(a));
            watcher.wrote(actor, row, if is_same { Outcome::Joined } else { Outcome::Yielded });
        }
    }
}

/// The values of the positional state, whose variables are these `rows`.
pub(crate) fn state<'f>(
    rows: &'static [RowIndex],
    fields: &'f dyn Fields<'_>,
) -> impl Iterator<Item = Value<'f>> {
    rows.iter().map(|&row| fields.field(row).map_or(Value::Absent, |field| field.get()))
}

fn mask(value: &Value<'_>) -> u64 {
    if let Value::Mask(bits) = value { *bits } else { 0 }
}
