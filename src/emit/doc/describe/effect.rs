//! What options and rules do to the variables of other options, in words.

use super::{Describer, fact, glossary, value};
use crate::common::value::Constant;
use crate::emit::doc::coverage::Audience;
use crate::emit::doc::outline::{Item, Section, Text, code, prose};
use crate::table::data::{BuildKind, Effect, Kind, Operation, RowIndex, Rule, Spelling};

impl Describer {
    /// A fact for each kind of effect.
    pub(super) fn effects(&self, effects: &[Effect]) -> Vec<Text> {
        let effects: Vec<_> = effects.iter().filter(|each| self.may_name(each.target)).collect();
        let describe = |alike: &[&Effect]| {
            let label = match alike[0].operation {
                Operation::Set => "Sets",
                Operation::Add => "Adds",
                Operation::Imply => "Implies, unless chosen otherwise",
                Operation::Keep => "Keeps at most",
            };
            let each = alike.iter().map(|effect| match effect.operand {
                Some(constant) => self.state(effect.target, constant),
                None => self.name(effect.target).prose("with the value given"),
            });
            fact(label, Text::join(each, ","))
        };
        effects.chunk_by(|a, b| a.operation == b.operation).filter_map(describe).collect()
    }

    pub(super) fn rules(&self) -> Section {
        let text = "After the last option, these rules run in order.";
        glossary(
            "Rules",
            text,
            "When",
            self.table.0.rules.iter().filter_map(|rule| self.rule(rule)),
        )
    }

    fn rule(&self, rule: &Rule) -> Option<Item> {
        let effects = self.effects(rule.effects);
        let is_internal = rule.build == Some(BuildKind::Internal)
            || !rule.when.iter().all(|&(row, _)| self.may_name(row));
        if effects.is_empty() || (is_internal && self.scope.audience != Audience::Internal) {
            return None;
        }
        let build = rule.build.map(|build| match build {
            BuildKind::Product => prose("in a product build"),
            BuildKind::Internal => prose("in an internal build"),
        });
        let conditions = rule.when.iter().map(|&(row, constant)| self.state(row, constant));
        let when = Text::join(conditions.chain(build), ",");
        Some(Item {
            term: if when.is_empty() { prose("always") } else { when },
            text: effects.into_iter().fold(prose(rule.help).sentence(), Text::then),
        })
    }

    /// A variable that holds `constant`, as the option that would make it so: `-O0`, `-fno-inline`.
    fn state(&self, index: RowIndex, constant: Constant) -> Text {
        let row = self.table.0.row(index);
        let text = value::written(row.scalar, constant);
        let is_one_word = |kind| kind == Kind::CommaList || !matches!(constant, Constant::List(_));
        let as_flag = |spelling: &&Spelling| {
            let stored = row.bare.map(|bare| match bare {
                Constant::Bool(value) => Constant::Bool(value != spelling.negated),
                other => other,
            });
            spelling.kind == Kind::Flag && stored == Some(constant)
        };
        let with_value = |&Spelling { name, kind, .. }: &Spelling| match kind {
            _ if text.is_empty() || !is_one_word(kind) => None,
            Kind::Joined | Kind::CommaList => Some(code(format!("{name}{text}"))),
            Kind::Separate(1) => Some(code(format!("{name} {text}"))),
            _ => None,
        };

        let spellings = self.table.0.spellings_of(row);
        let flag = || spellings.iter().find(as_flag).map(|spelling| code(spelling.name));
        spellings.iter().find_map(with_value).or_else(flag).unwrap_or_else(|| match constant {
            Constant::Bool(_) if row.bare.is_some() => self.name(index).prose("off"),
            _ => self.name(index).prose("as").then(value::shown(row.scalar, constant)),
        })
    }
}
