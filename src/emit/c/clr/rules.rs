//! The table's rules in C++, for `Options::postParseInit`. A parse has no need of them, since the
//! library runs them. They are for a caller that has written to the variables since.

use std::collections::HashMap;

use super::member::Member;
use crate::common::value::Constant;
use crate::emit::c::c99::INDENT;
use crate::emit::c::text::comment;
use crate::table::Table;
use crate::table::clr::ClrField;
use crate::table::data::{BuildKind, Effect, Operation, RowIndex, Rule};

/// The members, by their position in the table.
struct Members<'m>(HashMap<RowIndex, &'m Member>);

pub(super) fn function(table: Table, members: &[Member]) -> String {
    let members = Members(members.iter().map(|member| (member.row.option.index, member)).collect());
    // clr is always a product build.
    let rules = table.0.rules.iter().filter(|rule| rule.build != Some(BuildKind::Internal));
    let body: String = rules.filter_map(|rule| members.rule(rule)).collect();
    let parameter = if body.is_empty() { "" } else { " options" };
    format!("void runRules(Options&{parameter}) {{\n{body}}}\n")
}

impl Members<'_> {
    /// `None` if the rule needs a variable that has no field, or adds to a list.
    fn rule(&self, rule: &Rule) -> Option<String> {
        let tests = rule.when.iter().map(|(row, value)| self.test(*row, value));
        let tests = tests.collect::<Option<Vec<_>>>()?.join(" && ");
        let effects = rule.effects.iter().map(|effect| self.statement(effect));
        let effects = effects.collect::<Option<Vec<_>>>().filter(|effects| !effects.is_empty())?;
        let lines = |indent: &str| effects.iter().map(|line| format!("{indent}{line}\n")).collect();
        let code: String = match tests.as_str() {
            "" => lines(INDENT),
            _ => format!("{INDENT}if ({tests}) {{\n{}{INDENT}}}\n", lines(&INDENT.repeat(2))),
        };
        Some(comment(INDENT, rule.help) + &code)
    }

    fn test(&self, row: RowIndex, value: &Constant) -> Option<String> {
        let (variable, value, field) = self.operands(row, value)?;
        Some(match field {
            ClrField::Number => format!("{variable} == {value}"),
            ClrField::Text | ClrField::AsWritten => {
                format!("options.isCStrOptionsEqual({variable}, {value})")
            }
        })
    }

    fn statement(&self, effect: &Effect) -> Option<String> {
        let (variable, value, field) = self.operands(effect.target, effect.operand.as_ref()?)?;
        let operator = match effect.operation {
            Operation::Set => "=",
            Operation::Add if field == ClrField::Number => "|=",
            Operation::Keep => "&=",
            Operation::Add | Operation::Imply => return None,
        };
        Some(format!("{variable} {operator} {value};"))
    }

    /// The variable of `row` and `value`, both in C++, and what its field holds.
    fn operands(&self, row: RowIndex, value: &Constant) -> Option<(String, String, ClrField)> {
        let member = self.0.get(&row)?;
        let variable = format!("options.oVariables->{}", member.name);
        Some((variable, member.constant(&value.value())?, member.row.field?))
    }
}
