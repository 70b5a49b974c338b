//! What follows from the rows and rules together, worked out once so that a parse need not.

use super::node::leak;
use crate::table::data::{Effect, Operation, Row, RowIndex, Rule, Set};
use crate::value::Constant;

/// A conflict needs to be declared on one of its two rows only.
pub(super) fn mirror_conflicts(rows: &mut [Row]) {
    let mut conflicts: Vec<_> = rows.iter().map(|row| row.conflicts.to_vec()).collect();
    for (index, row) in (0..).zip(&*rows) {
        row.conflicts.iter().for_each(|&other| conflicts[usize::from(other)].push(index));
    }
    for (row, mut conflicts) in rows.iter_mut().zip(conflicts) {
        conflicts.sort_unstable();
        conflicts.dedup();
        row.conflicts = leak(conflicts);
    }
}

/// Works out which stages each option can affect.
pub(super) fn trace_reach(rows: &mut [Row], rules: &[Rule]) {
    let mut reach: Vec<u32> = rows.iter().map(|row| row.read_by.0).collect();
    let of_targets = |reach: &[u32], effects: &[Effect]| {
        effects.iter().fold(0, |stages, effect| stages | reach[usize::from(effect.target)])
    };
    // Backwards, since a rule passes on what the earlier ones did.
    for rule in rules.iter().rev() {
        let stages = of_targets(&reach, rule.effects);
        rule.when.iter().for_each(|&(row, _)| reach[usize::from(row)] |= stages);
    }
    for (index, row) in rows.iter_mut().enumerate() {
        row.needed_by = Set(reach[index] | of_targets(&reach, row.effects));
    }
}

/// Marks the rows that wake the rules. Gives whether the rules must run even if none of those is
/// written to, which lets most parses skip them.
pub(super) fn find_rule_inputs(rows: &mut [Row], rules: &[Rule]) -> bool {
    let mut always_run = false;
    for rule in rules {
        let default =
            |row: RowIndex| rows[usize::from(row)].variable.map(|variable| variable.default);
        let holds_by_default = rule.when.iter().all(|&(row, wanted)| default(row) == Some(wanted));
        let keeps_default = |effect: &Effect| {
            effect.operation == Operation::Keep && default(effect.target) == Some(Constant::Mask(0))
        };
        always_run |= holds_by_default && !rule.effects.iter().all(keeps_default);

        let kept = rule.effects.iter().filter(|effect| effect.operation == Operation::Keep);
        for row in rule.when.iter().map(|&(row, _)| row).chain(kept.map(|effect| effect.target)) {
            rows[usize::from(row)].wakes_rules = true;
        }
    }
    always_run
}
