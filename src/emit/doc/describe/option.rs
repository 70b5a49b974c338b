//! One option in words.

use super::term::Term;
use super::{Depth, Describer, codes, fact, value};
use crate::common::value::Constant;
use crate::emit::doc::outline::{Definition, Text, code, prose};
use crate::table::data::{Forward, Position, Repeat, Row, RowIndex, Set, Shape, Template};
use crate::table::{Descriptor, Family, Key, Label, Status, Tag, ValueNeed, Visibility};

impl Describer {
    /// All but its [traits](Self::traits).
    pub(super) fn option(&self, option: Descriptor) -> Definition {
        let row = option.row();
        let Term { text: term, exception, variants } = self.term(option);
        let mut entry = Definition { term, help: prose(row.about.help), ..Definition::default() };
        if let Some(alias) = row.alias {
            let with = (!alias.with.is_empty()).then(|| prose("with").then(codes(alias.with)));
            let target = Text::join([self.name(alias.target)].into_iter().chain(with), "");
            entry.facts.extend(fact("The same as", target));
        } else if takes_value(row) {
            entry.values = value::explained(row.scalar);
            entry.facts.extend(value::allowed(row.scalar).into_iter().chain(count(row)));
            entry.facts.extend(fact("Usual values", codes(row.about.completions)));
        }
        entry.facts.extend(self.default(row));
        entry.facts.extend(exception);
        if self.depth == Depth::Reference {
            entry.facts.extend(variants);
            entry.facts.extend(bare(row).into_iter().chain(repeat(row)));
            entry.facts.extend(
                row.position.filter(|_| option.names().next().is_some()).and_then(position),
            );
            entry.facts.extend(self.effects(row.effects));
            entry.facts.extend(fact("Requires", self.names(row.requires)));
            entry.facts.extend(fact("Conflicts with", self.names(row.conflicts)));
            entry.facts.extend(self.dumps(option.index));
        }
        entry
    }

    /// The facts that a heading can give to all of its options.
    pub(super) fn traits(&self, option: Descriptor) -> Vec<Text> {
        let mut facts = Vec::from_iter(status(option.status()));
        if self.depth == Depth::Help {
            return facts;
        }
        let row = option.row();
        facts.extend(self.forwards(row.forwards));
        if Some(row.modes) != self.usual_modes {
            facts.extend(fact("Modes", codes(self.table.0.mode_names(row.modes))));
        }
        facts.extend(fact("Family", codes(option.family().map(Family::name))));
        facts.extend(fact("Tags", codes(option.tags().map(Tag::name))));
        // An alias is read through what it sets.
        let is_read_itself = !row.info.is_alias() || option.stages().next().is_some();
        if self.table.stages().next().is_some() && is_read_itself && !row.is_ignored() {
            let stages = match &option.stages().collect::<Vec<_>>()[..] {
                [] => prose("none"),
                all if all.len() == self.table.0.stages.len() => Text::default(),
                run @ [first, _, .., last] if last.index() - first.index() + 1 == run.len() => {
                    code(first.name()).prose("to").code(last.name())
                }
                some => codes(some.iter().map(|stage| stage.name())),
            };
            facts.extend(fact("Stages", stages));
            facts.extend(fact("Cache keys", self.cache(row)));
        }
        if option.is_privileged() {
            facts.push(prose("Refused in untrusted input."));
        }
        if row.info.visibility() != Visibility::Public {
            facts.extend(fact("Visibility", prose(row.info.visibility().to_string())));
        }
        facts
    }

    /// When the option counts in cache keys. Empty if it always does.
    fn cache(&self, row: &Row) -> Text {
        if row.cached_for == Set::NONE {
            return prose("not counted");
        }
        let stages = self.table.stages().filter(|stage| row.cached_for.contains(stage.index()));
        let of_stages = (row.cached_for != Set::ALL)
            .then(|| prose("only those of").then(codes(stages.map(Label::name))));
        let with = (!row.cached_when.is_empty())
            .then(|| prose("only with").then(self.names(row.cached_when)));
        Text::join(of_stages.into_iter().chain(with), ";")
    }

    fn default(&self, row: &Row) -> Option<Text> {
        let default = row.variable?.default;
        if takes_value(row) || !matches!(default, Constant::Bool(_)) {
            return value::default(row.scalar, default);
        }
        // A flag is on when its variable holds what the flag stores, even if that is `false`.
        let is_negatable = self.table.0.spellings_of(row).iter().any(|spelling| spelling.negated);
        match row.bare == Some(default) {
            true => fact("Default", prose("on")),
            false => fact("Default", prose("off"))
                .filter(|_| is_negatable && self.depth == Depth::Reference),
        }
    }

    fn names(&self, rows: &[RowIndex]) -> Text {
        Text::join(rows.iter().filter(|&&row| self.may_name(row)).map(|&row| self.name(row)), ",")
    }

    /// Sinks that get the same arguments share a fact.
    fn forwards(&self, forwards: &[Forward]) -> Vec<Text> {
        let describe = |alike: &[Forward]| {
            let sinks = alike.iter().map(|it| self.table.0.sinks[usize::from(it.sink)].name);
            prose("Goes to").then(codes(sinks)).then(forwarded(&alike[0])).sentence()
        };
        forwards.chunk_by(|a, b| forwarded(a) == forwarded(b)).map(describe).collect()
    }

    /// What the option is to the table's dumps.
    fn dumps(&self, row: RowIndex) -> Option<Text> {
        let dumps = self.table.0.dumps?;
        match dumps.prefix {
            _ if dumps.mask == row => Some(prose("Selects the dumps.")),
            prefix => (prefix == Some(row)).then(|| prose("Starts the name of each dump.")),
        }
    }
}

/// What follows "Goes to `clang`". It is empty if the option always goes there as it was written.
fn forwarded(forward: &Forward) -> Text {
    let argument = |text: Text, template: &Template| match *template {
        Template::Literal(literal) => text.code(literal),
        Template::Itself => text.prose("itself"),
        Template::Value { before, after } => text.code(format!("{before}<value>{after}")),
    };
    let arguments = match forward.templates {
        [] => prose("as nothing"),
        [Template::Itself] => Text::default(),
        templates if templates.contains(&Template::Itself) => {
            let each = templates.iter().map(|template| argument(Text::default(), template));
            prose("as").then(Text::join(each, ","))
        }
        templates => templates.iter().fold(prose("as"), argument),
    };
    let filters = [("only for", forward.only), ("except for", forward.except)];
    let filters = filters.into_iter().filter(|(_, values)| !values.is_empty());
    filters.fold(arguments, |text, (words, values)| text.prose(words).then(codes(values)))
}

fn takes_value(row: &Row) -> bool {
    row.info.value_need() != ValueNeed::Disallowed
}

fn status(status: Status) -> Option<Text> {
    match status {
        Status::Current => None,
        Status::Discouraged(message) => fact("Warns", prose(message)),
        Status::Deprecated(message) => {
            fact("Deprecated", prose(message)).or(Some(prose("Deprecated.")))
        }
        Status::Ignored(message) => {
            fact("Ignored", prose(message)).or(Some(prose("Accepted and ignored.")))
        }
    }
}

fn position(position: Position) -> Option<Text> {
    let meaning = match position {
        Position::Input => "it is an input",
        Position::State => "it applies to the inputs after it",
        Position::Save => "it saves what applies to the inputs",
        Position::Restore => "it restores what was saved last",
    };
    fact("Position", prose(meaning))
}

fn count(row: &Row) -> Option<Text> {
    let Shape::Array { len, fill } = row.variable?.shape else { return None };
    let text = match fill {
        Some(fill) => {
            prose(format!("up to {len}; the rest are")).then(value::shown(row.scalar, fill))
        }
        None => prose(format!("exactly {len}")),
    };
    fact("Number of values", text)
}

fn bare(row: &Row) -> Option<Text> {
    match row.bare? {
        bare if takes_value(row) => fact("Without a value", value::shown(row.scalar, bare)),
        Constant::Bool(_) => None,
        bare => fact("Stands for", value::shown(row.scalar, bare)),
    }
}

fn repeat(row: &Row) -> Option<Text> {
    match row.repeat {
        Repeat::Last => None,
        Repeat::First => fact("If repeated", prose("the first wins")),
        Repeat::Append => fact("If repeated", prose("the values add up")),
    }
}
