//! Which options untrusted input may use.
//!
//! An option is safe only where someone has said so about what it does today. So a judgement does
//! not reach into another file, and privilege spreads to whatever can do the same.

use std::collections::HashMap;

use super::node::Node;
use crate::table::data::{Effect, Operation, Row, Rule, Safety};

const KEY: &str = "privileged";

/// The keys that decide what a use hands to the program and its tools. A file that amends one of
/// them has to judge the option again.
const BEHAVIOUR: [&str; 6] = ["spell", "type", "value", "values", "forward", "file"];

/// What the files of a table say of their options, apart from the rows themselves.
#[derive(Default)]
pub(super) struct Judgements {
    /// `privileged` under `[table]`, for each file.
    of_files: Vec<Option<bool>>,
    /// Where each file and each heading starts, with the `privileged` of the options from there on.
    defaults: Vec<(usize, Option<bool>)>,
    /// The verdict on each id so far. It outlives a row that is replaced or removed.
    verdicts: HashMap<String, Safety>,
}

impl Judgements {
    /// Notes the defaults in the `document` of the next file, before it is merged with its base.
    pub fn add_file(&mut self, document: Node<'_>) {
        let of_file = document.get("table").and_then(|table| table.get(KEY)?.boolean());
        self.of_files.push(of_file);
        self.defaults.push((document.position(), of_file));
        for heading in document.get("heading").map(Node::items).unwrap_or_default() {
            let own = heading.get(KEY).and_then(|node| node.value().as_bool());
            self.defaults.push((heading.position(), own.or(of_file)));
        }
    }

    /// Judges the options of the `merged` document, once a file has been added to it.
    pub fn judge(&mut self, merged: Node<'_>) {
        let dumps = ["mask", "prefix"].map(|key| merged.get("dumps")?.get(key)?.value().as_str());
        for option in merged.entries_under("option") {
            let verdict = self.verdict(option, dumps.contains(&Some(option.key)));
            self.verdicts.insert(option.key.to_owned(), verdict);
        }
    }

    /// What the table declares of an option, whatever it can do through others.
    pub fn declared(&self, id: &str) -> Safety {
        self.verdicts.get(id).copied().unwrap_or(Safety::Unjudged)
    }

    fn verdict(&self, option: Node<'_>, makes_dumps: bool) -> Safety {
        let says = |key| option.get(key).and_then(|it| Some((it.value().as_bool()?, it.file())));
        let changes = BEHAVIOUR.iter().filter_map(|key| option.get(key));
        let changed_in = changes.map(Node::file).fold(option.file(), usize::max);
        let default = if changed_in == option.file() {
            let before = self.defaults.partition_point(|&(start, _)| start <= option.position());
            self.defaults[..before].last().and_then(|&(_, default)| default)
        } else {
            self.of_files[changed_in]
        };
        let must_say_so_itself = makes_dumps
            || matches!(says("file"), Some((true, _)))
            || self.declared(option.key) == Safety::Privileged;
        match (says(KEY), default) {
            (Some((true, _)), _) => Safety::Privileged,
            (Some((false, file)), _) if file >= changed_in => Safety::Safe,
            _ if must_say_so_itself => Safety::Privileged,
            (_, Some(true)) => Safety::Privileged,
            (_, Some(false)) => Safety::Safe,
            (_, None) => Safety::Unjudged,
        }
    }
}

/// Makes each row no safer than the variables that it can change and the option that it is an alias
/// of. `options` are the nodes of the `rows`.
pub(super) fn spread(options: &[Node<'_>], rows: &mut [Row], rules: &[Rule]) {
    let worst = |of: &[Safety], effects: &mut dyn Iterator<Item = &Effect>| {
        effects.map(|effect| of[usize::from(effect.target)]).fold(Safety::Safe, Safety::max)
    };
    // What a change to each variable can do. A rule's effects can trigger a later rule, so the
    // rules are walked from the last to the first.
    let mut of_variables: Vec<_> = rows.iter().map(|row| row.safety).collect();
    for rule in rules.iter().rev() {
        let mut gives = rule.effects.iter().filter(|effect| !only_takes_away(effect, rows));
        let of_rule = worst(&of_variables, &mut gives);
        for &(row, _) in rule.when {
            let own = &mut of_variables[usize::from(row)];
            *own = of_rule.max(*own);
        }
    }
    for (index, option) in options.iter().enumerate() {
        let yielded = rows[index].alias.map_or(index, |alias| alias.target.into());
        let of_effects = worst(&of_variables, &mut rows[yielded].effects.iter());
        let row = &mut rows[index];
        row.safety = of_effects.max(of_variables[yielded]).max(of_variables[index]);

        let denial = option.get(KEY).filter(|node| node.value().as_bool() == Some(false));
        if let Some(node) = denial.filter(|_| row.safety == Safety::Privileged) {
            let message = format!("'{}' is privileged all the same", row.id);
            let hint = "it can do what a privileged option does; remove this key";
            node.warn(message, hint.into());
        }
    }
}

/// Whether a rule's `effect` only clears bits, or puts a variable back to its default.
fn only_takes_away(effect: &Effect, rows: &[Row]) -> bool {
    let default = rows[usize::from(effect.target)].variable.map(|variable| variable.default);
    effect.operation == Operation::Keep || effect.operand == default
}
