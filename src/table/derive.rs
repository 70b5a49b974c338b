//! What follows from a table's declarations. It is worked out once, so that no parse has to.

#![allow(dead_code, reason = "only the features that load tables use this")]

use super::data::{
    Derived, DumpRow, Effect, Forward, Kind, LongNames, Operation, Position, Repeat, Row, RowIndex,
    Rule, Set, Shape, Spelling, TableData, Template, Work,
};
use super::names::NameIndex;
use super::{Status, ValueNeed, Visibility};
use crate::common::diagnostic::similar::letters;
use crate::common::keep::{keep, keep_one};
use crate::common::limits;
use crate::common::value::{Constant, Scalar};

impl Derived {
    /// The placeholder in a table that has not been through [`complete`] yet.
    pub(crate) const PENDING: Self = Self {
        names: NameIndex::EMPTY,
        rules_always_run: false,
        with_submodes: Set::NONE,
        state_rows: &[],
        user_constants: &[],
    };
}

/// `table` with these `rows` and `spellings`, and with every derived field of all three filled in.
/// The result is never freed.
pub(crate) fn complete(
    table: TableData,
    mut rows: Vec<Row>,
    mut spellings: Vec<Spelling>,
) -> &'static TableData {
    mirror_conflicts(&mut rows);
    trace_reach(&mut rows, table.rules);
    find_heavy_forwards(&mut rows, &spellings);
    let rules_always_run = find_rule_inputs(&mut rows, table.rules);
    let keeps_first = |row: &Row| row.repeat == Repeat::First;
    let sets_first =
        |it: &Effect| it.operation == Operation::Set && keeps_first(&rows[usize::from(it.target)]);
    let can_lose =
        Vec::from_iter(rows.iter().map(|it| keeps_first(it) || it.effects.iter().any(sets_first)));
    spellings.iter_mut().for_each(|spelling| describe(spelling, &rows, &can_lose, &table));
    if table.syntax.long_names == LongNames::Gnu {
        spare_long_words(&rows, &mut spellings);
    }
    let is_state = |&(_, row): &(RowIndex, &Row)| row.position == Some(Position::State);
    let derived = Derived {
        names: NameIndex::new(&spellings, table.syntax.any_case),
        rules_always_run,
        with_submodes: table.submodes.iter().map(|submode| submode.of.into()).collect(),
        state_rows: keep((0..).zip(&rows).filter(is_state).map(|(at, _)| at)),
        user_constants: keep(user_constants(&rows, table.rules)),
    };
    let dumps = table.dumps.or_else(|| DumpRow::undeclared(&rows));
    let (rows, spellings) = (keep(rows), keep(spellings));
    keep_one(TableData { rows, spellings, dumps, derived, ..table })
}

/// Copies to a spelling all that the scanner and the quick checks need to know of its rows.
/// `can_lose` tells for each row whether its value can lose to an earlier one that the table keeps.
fn describe(spelling: &mut Spelling, rows: &[Row], can_lose: &[bool], table: &TableData) {
    let owner = &rows[usize::from(spelling.owner)];
    spelling.row = owner.alias.map_or(spelling.owner, |alias| alias.target);
    let row = &rows[usize::from(spelling.row)];
    spelling.accepted_in = owner.modes;
    spelling.literal = owner.literal || row.literal || row.keep_empty;

    let adds_values = owner.alias.is_some_and(|alias| !alias.with.is_empty());
    let may_end_options = table.syntax.end_of_options && spelling.name == "--";
    spelling.is_plain = !(adds_values
        || spelling.keyword().is_some()
        || may_end_options
        || row.trim
        || row.keywords.is_some()
        || table.syntax.any_case);

    let draws_warning = |row: &Row| !matches!(row.status, Status::Current | Status::Ignored(""));
    spelling.may_warn = draws_warning(owner)
        || draws_warning(row)
        || row.suggests
        || can_lose[usize::from(spelling.row)];

    spelling.work = work(spelling, owner, row);
    let sink = |forward: &Forward| usize::from(forward.sink);
    spelling.sinks = row.forwards.iter().map(sink).collect();
    let is_verbatim = |&sink: &usize| {
        row.only_templates(sink).is_some_and(|templates| is_verbatim(spelling, row, templates))
    };
    spelling.verbatim_sinks = spelling.sinks.iter().filter(is_verbatim).collect();
    spelling.letters = letters(spelling.name);
}

/// Marks spellings such as the `-e<symbol>` that GNU's convention adds to `-e <symbol>`, so that
/// they do not take a word like `-error-limit`. An option with keywords is left out, since
/// `-zmax-page-size=8` is meant for `-z`.
fn spare_long_words(rows: &[Row], spellings: &mut [Spelling]) {
    for row in rows.iter().filter(|row| row.keywords.is_none()) {
        let own = &mut spellings[row.spellings.0.into()..row.spellings.1.into()];
        for implied in own.iter_mut().rev().take(row.about.implied.into()) {
            implied.spares_long_words = implied.kind == Kind::Joined && implied.name.len() == 2;
        }
    }
}

/// Picks the cheapest way to apply a use of `spelling`. `owner` declares the spelling, and `row` is
/// the option that it yields; they differ for an alias.
fn work(spelling: &Spelling, owner: &Row, row: &Row) -> Work {
    let needs_writer = !row.effects.is_empty()
        || row.is_constrained()
        || row.forwards_much
        || spelling.may_warn
        || row.position.is_some_and(|position| position != Position::Input)
        || row.keywords.is_some()
        || row.user_type.is_some()
        || spelling.is_alias()
        || owner.info.visibility() == Visibility::Internal;
    let is_only_replaced = spelling.is_plain
        && row.repeat == Repeat::Last
        && row.shape() == Shape::One
        && !(row.wakes_rules || row.is_ignored());
    let takes_any_text = matches!(row.scalar, Scalar::Text | Scalar::Path);
    match (spelling.kind, row.variable) {
        _ if needs_writer => Work::All,
        (Kind::Flag, None) => Work::None,
        (kind, None) if takes_any_text && (spelling.literal || kind == Kind::Whole) => Work::None,
        (kind, None) if kind.is_single() && takes_any_text => Work::CheckNotEmpty,
        (kind, None) if kind.is_single() && row.scalar == Scalar::Macro => Work::CheckMacro,
        (kind, Some(_)) if is_only_replaced => match (kind, row.bare, row.scalar) {
            (Kind::Flag, Some(Constant::Bool(on)), _) => Work::StoreBool(on != spelling.negated),
            (_, _, Scalar::Enum { .. }) if kind.is_single() => Work::StoreChoice,
            _ => Work::All,
        },
        _ => Work::All,
    }
}

/// Whether the `templates` make one argument of each use: its name, with any value joined to it.
fn is_verbatim(spelling: &Spelling, row: &Row, templates: &[Template]) -> bool {
    let is_one_word = matches!(spelling.kind, Kind::Flag | Kind::Joined | Kind::Whole);
    // Three kinds of value are not forwarded as written: one that is left out gives the row's bare
    // value, an empty one needs a word of its own, and an enum's is spelled as in the table.
    let forwards_its_text = (spelling.kind.is_single() || spelling.kind == Kind::Whole)
        && row.info.value_need() != ValueNeed::Optional
        && (!spelling.literal || spelling.kind == Kind::Whole)
        && !(row.is_ignored() || matches!(row.scalar, Scalar::Enum { .. }));
    match *templates {
        _ if !spelling.is_plain || spelling.is_alias() => false,
        [Template::Itself] => is_one_word,
        // An empty value becomes a word of its own.
        [Template::Value { .. }] if spelling.literal && !spelling.name.is_empty() => false,
        [Template::Value { before, after: "" }] => forwards_its_text && before == spelling.name,
        _ => false,
    }
}

/// Marks the rows whose forwards a parse has to count: those that can have several values, and
/// those with many templates or long ones. What the others forward is in proportion to the input.
fn find_heavy_forwards(rows: &mut [Row], spellings: &[Spelling]) {
    const MOST_UNCOUNTED: usize = 4;
    for row in rows.iter_mut().filter(|row| !row.forwards.is_empty()) {
        let weight: usize = row.forwards.iter().map(Forward::weight).sum();
        let has_long_bare = match row.bare {
            Some(Constant::Text(text) | Constant::Path(text)) => limits::copies(text.len()) > 1,
            bare => matches!(bare, Some(Constant::List(_))),
        };
        row.forwards_much = weight > MOST_UNCOUNTED || has_long_bare;
    }
    for spelling in spellings {
        let alias = rows[usize::from(spelling.owner)].alias;
        let row = &mut rows[usize::from(alias.map_or(spelling.owner, |alias| alias.target))];
        let has_several = spelling.kind.is_plural() || alias.is_some_and(|it| !it.with.is_empty());
        row.forwards_much |= has_several && !row.forwards.is_empty();
    }
}

/// Lists each conflict on both of its rows, since a table may declare it on only one.
fn mirror_conflicts(rows: &mut [Row]) {
    // Each pair of rows is one number, with the row that gets the conflict in the high bits. A sort
    // for tuples would add its own code to every C program.
    let pair = |own: RowIndex, other: RowIndex| u64::from(own) << RowIndex::BITS | u64::from(other);
    let mut pairs = Vec::new();
    for (index, row) in (0..).zip(&*rows) {
        pairs.extend(row.conflicts.iter().flat_map(|&it| [pair(index, it), pair(it, index)]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    for of_row in pairs.chunk_by(|a, b| a >> RowIndex::BITS == b >> RowIndex::BITS) {
        let others = Vec::from_iter(of_row.iter().map(|&pair| pair as RowIndex));
        let row = &mut rows[(of_row[0] >> RowIndex::BITS) as usize];
        // The rows of an image have both sides already. Their lists are kept, because a leak
        // checker would report one that was replaced.
        if row.conflicts != others {
            row.conflicts = keep(others);
        }
    }
}

/// Works out which stages each option can affect.
fn trace_reach(rows: &mut [Row], rules: &[Rule]) {
    let mut reach: Vec<u32> = rows.iter().map(|row| row.read_by.0).collect();
    // A `cached_when` switch changes the keys of every stage that reads the option it switches.
    for row in &*rows {
        row.cached_when.iter().for_each(|&switch| reach[usize::from(switch)] |= row.read_by.0);
    }
    let of_targets = |reach: &[u32], effects: &[Effect]| {
        effects.iter().fold(0, |stages, effect| stages | reach[usize::from(effect.target)])
    };
    // Last rule first: a rule's condition can read what an earlier rule wrote, so the earlier
    // rule reaches the same stages.
    for rule in rules.iter().rev() {
        let stages = of_targets(&reach, rule.effects);
        rule.when.iter().for_each(|&(row, _)| reach[usize::from(row)] |= stages);
    }
    for index in 0..rows.len() {
        let yielded = rows[index].alias.map_or(index, |alias| alias.target.into());
        rows[index].needed_by = Set(reach[yielded] | of_targets(&reach, rows[yielded].effects));
    }
}

/// Marks the rows whose variables the rules depend on. A parse that writes none of them skips the
/// rules, unless this returns true: then some rule has work to do even on the defaults.
fn find_rule_inputs(rows: &mut [Row], rules: &[Rule]) -> bool {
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

/// The defaults, bare values and operands that go into a variable of a user's type.
fn user_constants(rows: &[Row], rules: &[Rule]) -> Vec<(RowIndex, &'static str)> {
    let mut texts = Vec::new();
    let mut note = |row: RowIndex, constant: Option<Constant>| {
        let items = match &constant {
            _ if rows[usize::from(row)].user_type.is_none() => &[],
            Some(Constant::List(items)) => *items,
            single => single.as_slice(),
        };
        for item in items {
            if let Constant::Text(text) = *item {
                texts.push((row, text));
            }
        }
    };
    for (index, row) in (0..).zip(rows) {
        note(index, row.variable.map(|variable| variable.default));
        note(index, row.bare);
        if let Shape::Array { fill, .. } = row.shape() {
            note(index, fill);
        }
    }
    let effects = rows.iter().map(|row| row.effects).chain(rules.iter().map(|rule| rule.effects));
    effects.flatten().for_each(|effect| note(effect.target, effect.operand));
    texts
}
