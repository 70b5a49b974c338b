//! Checking a record, and storing it in the variables.

use super::decode::{Fault, decode};
use super::record::{Entry, Role};
use super::{Bits, Record, Seen, Trust, Use, constraints, refusal};
use crate::diagnostic::Diagnostics;
use crate::table::data::{Effect, Kind, Operation, Repeat, RowIndex, Rule, Shape};
use crate::table::schema::Fields;
use crate::value::{Constant, Scalar, Value};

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

/// One line of the journal, which a replay keeps to explain a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub actor: Actor,
    pub variable: RowIndex,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Nothing of the earlier value is left.
    Replaced,
    /// The earlier value still counts: it was the same, or has been added to.
    Joined,
    /// The earlier value had the right of way.
    Yielded,
}

pub(crate) struct Apply<'r, 'a> {
    record: &'r Record<'a>,
    fields: &'r mut dyn Fields<'a>,
    seen: &'r mut Seen,
    /// The variables that an alias has set. Like written ones, they do not yield to an implication.
    chosen: Bits,
    rules_are_awake: bool,
    journal: Option<&'r mut Vec<Step>>,
}

impl<'r, 'a> Apply<'r, 'a> {
    #[inline]
    pub fn new(record: &'r Record<'a>, fields: &'r mut dyn Fields<'a>, seen: &'r mut Seen) -> Self {
        let rules_are_awake = record.table.rules_always_run;
        Self { record, fields, seen, chosen: Bits::default(), rules_are_awake, journal: None }
    }

    pub fn with_journal(self, journal: &'r mut Vec<Step>) -> Self {
        Self { journal: Some(journal), ..self }
    }

    pub fn run(&mut self) -> Result<(), Diagnostics> {
        let record = self.record;
        let admission = record.admission();
        let mut errors = Diagnostics::default();
        let mut next = 0;
        while let Some(entry) = record.entries.get(next) {
            let index = next;
            next += 1;
            if entry.role != Role::Option {
                refusal::irregular_entry(record, admission, index, &mut errors);
                continue;
            }
            let used = Use::new(record, index, entry);
            if !admission.admits(used.row) {
                errors.error(move || refusal::not_admitted(&record.use_at(index), admission));
                continue;
            }
            if let run @ 1.. = passing_run(&used) {
                next = index + run;
            } else if let Err(fault) = self.option(index) {
                errors.error(move || refusal::bad_value(&record.use_at(index), fault));
            }
            self.seen.written.insert(used.spelling.row);
        }
        if !record.table.constrained.is_empty() {
            constraints::check(record, self.fields, self.seen, &mut errors);
        }
        if record.trust == Trust::None {
            refusal::privileged_options(record, &mut errors);
        }
        if !errors.is_empty() {
            errors.append(record.warnings());
            return Err(errors);
        }
        if self.rules_are_awake {
            self.rules();
        }
        Ok(())
    }

    #[inline(never)]
    fn option(&mut self, index: usize) -> Result<(), Fault> {
        let used = self.record.use_at(index);
        match (used.spelling.kind, &used.row.bare) {
            _ if used.row.is_ignored() => {}
            // Apart from the rest, so that the compiler knows that this value is a mere `bool`.
            (Kind::Flag, &Some(Constant::Bool(on))) => {
                self.store(&used, Some(Value::Bool(on != used.spelling.negated)))
            }
            _ => self.store(&used, decode(&used, &self.record.texts)?),
        }
        Ok(())
    }

    #[inline(always)]
    fn store(&mut self, used: &Use<'_>, value: Option<Value<'a>>) {
        let (row, own, actor) = (used.row, used.spelling.row, Actor::of(used));
        if row.repeat == Repeat::First && self.seen.written.contains(own) {
            return self.note(actor, own, Outcome::Yielded);
        }
        if !row.effects.is_empty() {
            self.effects(used, value.as_ref());
        }
        if let Some(value) = value.filter(|_| row.variable.is_some()) {
            let operation =
                if row.repeat == Repeat::Append { Operation::Add } else { Operation::Set };
            self.write(actor, own, operation, value);
        }
    }

    #[inline(never)]
    fn effects(&mut self, used: &Use<'_>, value: Option<&Value<'a>>) {
        let is_written_off =
            used.spelling.kind != Kind::Flag && matches!(value, Some(Value::Bool(false)));
        let (is_on, actor) = (!used.spelling.negated && !is_written_off, Actor::of(used));
        for effect in used.row.effects {
            match (&effect.operand, value) {
                (Some(constant), _) if is_on => self.effect(actor, effect, constant.value()),
                (Some(_), _) | (None, None | Some(Value::Absent)) => {}
                (None, Some(value)) => {
                    let target = self.record.table.row(effect.target).variable;
                    let is_item = !matches!(value, Value::List(_))
                        && target.is_some_and(|target| target.shape == Shape::List);
                    let value = value.clone();
                    self.effect(
                        actor,
                        effect,
                        if is_item { Value::List(vec![value]) } else { value },
                    );
                }
            }
        }
    }

    /// The target counts as seen, but its own effects do not run.
    #[inline(always)]
    fn effect(&mut self, actor: Actor, effect: &Effect, operand: Value<'a>) {
        let target = effect.target;
        match effect.operation {
            Operation::Imply
                if self.seen.written.contains(target) || self.chosen.contains(target) =>
            {
                return self.note(actor, target, Outcome::Yielded);
            }
            Operation::Set => self.chosen.insert(target),
            _ => {}
        }
        self.seen.implied.insert(target);
        self.write(actor, target, effect.operation, operand);
    }

    #[inline]
    fn holds(&self, rule: &Rule) -> bool {
        let is_met = |(row, wanted): &(RowIndex, Constant)| {
            self.fields.field(*row).is_some_and(|field| field.is(wanted))
        };
        rule.build.is_none_or(|build| build == self.record.build) && rule.when.iter().all(is_met)
    }

    /// A rule marks nothing as seen.
    #[inline(never)]
    fn rules(&mut self) {
        for (index, rule) in self.record.table.rules.iter().enumerate() {
            if !self.holds(rule) {
                continue;
            }
            for effect in rule.effects {
                if let Some(operand) = &effect.operand {
                    self.write(
                        Actor::Rule(index as u32),
                        effect.target,
                        effect.operation,
                        operand.value(),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn write(
        &mut self,
        actor: Actor,
        variable: RowIndex,
        operation: Operation,
        operand: Value<'a>,
    ) {
        if self.journal.is_some() {
            self.note_write(actor, variable, operation, &operand);
        }
        self.rules_are_awake |= self.record.table.row(variable).wakes_rules;
        let Some(field) = self.fields.field_mut(variable) else { return };
        match operation {
            Operation::Set | Operation::Imply => field.set(operand),
            Operation::Add => field.add(operand),
            Operation::Keep => field.set(Value::Mask(mask(&field.get()) & mask(&operand))),
        }
    }

    #[cold]
    fn note_write(
        &mut self,
        actor: Actor,
        variable: RowIndex,
        operation: Operation,
        operand: &Value<'a>,
    ) {
        let Some(field) = self.fields.field(variable) else { return };
        let outcome = match operation {
            Operation::Add => Some(Outcome::Joined),
            Operation::Keep => match (mask(&field.get()), mask(operand)) {
                (bits, kept) if bits & kept == bits => None,
                (bits, kept) if bits & kept == 0 => Some(Outcome::Replaced),
                _ => Some(Outcome::Joined),
            },
            _ if field.get() != *operand => Some(Outcome::Replaced),
            // A rule that changes nothing explains nothing.
            _ => matches!(actor, Actor::Entry(_)).then_some(Outcome::Joined),
        };
        if let Some(outcome) = outcome {
            self.note(actor, variable, outcome);
        }
    }

    fn note(&mut self, actor: Actor, variable: RowIndex, outcome: Outcome) {
        if let Some(journal) = &mut self.journal {
            journal.push(Step { actor, variable, outcome });
        }
    }
}

/// How many entries from `used` on are valid uses of its spelling that change no variable. Real
/// strings are mostly long runs of `-D`, which need no more than this.
#[inline(always)]
fn passing_run(used: &Use<'_>) -> usize {
    let (row, record) = (used.row, used.record);
    let input = record.texts.input.as_encoded_bytes();
    let run = |is_valid: fn(&u8) -> bool| {
        let is_repeat = |entry: &&Entry| {
            entry.spelling == used.entry.spelling
                && entry.role == Role::Option
                && !entry.value.is_empty()
                && input.get(entry.value.range().start).is_some_and(is_valid)
        };
        record.entries[used.index..].iter().take_while(is_repeat).count()
    };
    match (used.spelling.kind, row.scalar) {
        _ if row.variable.is_some() || !row.effects.is_empty() => 0,
        // Whatever this leaves out, such as a quoted value, goes the usual way.
        (Kind::Joined | Kind::Separate(1), Scalar::Macro) => {
            run(|&first| first.is_ascii_alphabetic() || first == b'_')
        }
        (Kind::Joined | Kind::Separate(1), Scalar::Text | Scalar::Path) => run(|_| true),
        (Kind::CommaList, _) => is_valid_list(record, used.index).into(),
        _ => 0,
    }
}

#[inline(never)]
fn is_valid_list(record: &Record<'_>, index: usize) -> bool {
    let used = record.use_at(index);
    let mut items = used.values().peekable();
    items.peek().is_some() && items.all(|item| used.row.scalar.accepts(item))
}

fn mask(value: &Value<'_>) -> u64 {
    if let Value::Mask(bits) = value { *bits } else { 0 }
}
