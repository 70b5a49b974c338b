//! From a row's names, form and separators to patterns that no earlier row has taken.

use std::collections::HashMap;

use super::row::{MacroRow, Nullable};
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark};
use crate::read::toml::format::expand;
use crate::table::{Form, InfoType, Separators, Table, ValueNeed};

/// One way to write an option after its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueForm {
    Alone,
    Joined,
    AfterEquals,
    Separate,
}

impl ValueForm {
    fn separator(self) -> &'static str {
        match self {
            Self::Alone | Self::Joined => "",
            Self::AfterEquals => "=",
            Self::Separate => " ",
        }
    }

    fn is_joined(self) -> bool {
        matches!(self, Self::Joined | Self::AfterEquals)
    }
}

/// A name, in the parts before and after the place of a `no-`.
struct Name<'r> {
    prefix: String,
    stem: &'r str,
    span: FileSpan,
}

impl Name<'_> {
    fn with(&self, negation: &str) -> String {
        format!("{}{negation}{}", self.prefix, self.stem)
    }
}

/// The patterns of one row.
#[derive(Default)]
pub(super) struct Spelled {
    pub patterns: Vec<String>,
    /// Whether one of the patterns can be written without a value.
    pub has_flag: bool,
    /// Whether one of the patterns can be written with a value.
    pub has_value: bool,
}

/// The spellings that are taken, each with the id of its row.
#[derive(Default)]
pub(super) struct TakenSpellings<'i> {
    /// A name can be taken once as a whole word, and once with a value joined to it.
    owners: HashMap<(String, bool), &'i str>,
}

impl<'i> TakenSpellings<'i> {
    /// The spellings that the options of `table` have.
    pub fn of(table: Table) -> Self {
        let owners = table.options().flat_map(|option| {
            let written = option.patterns().iter().filter_map(|text| expand(text).ok()).flatten();
            written.map(move |written| ((written.name, written.kind.is_joined()), option.id()))
        });
        Self { owners: owners.collect() }
    }

    pub fn count(&self) -> usize {
        self.owners.len()
    }

    pub fn spell(&mut self, row: &MacroRow, id: &'i str, notes: &mut Vec<Remark>) -> Spelled {
        let ways = ways(row, notes);
        let is_negatable = |way| {
            let fits = !row.has_variable() || (row.of == InfoType::Bool && way == ValueForm::Alone);
            row.attributes.value.form != Form::Plain && fits
        };
        if row.attributes.value.form != Form::Plain && !ways.iter().copied().any(is_negatable) {
            notes.push(Remark::new(
                row.attributes.span,
                "only a switch can be negated, so the option has no 'no-' form",
                "if it needs one, add an option that sets this variable",
            ));
        }

        let mut spelled = Spelled::default();
        for (extra_dash, written) in [("", &row.short), ("-", &row.long)] {
            let Some(name) = name(extra_dash, written, row.attributes.value.form, notes) else {
                continue;
            };
            let mut free = Vec::new();
            for &way in &ways {
                if self.claim(&name, "", way, id, notes) {
                    let negates = is_negatable(way) && self.claim(&name, "no-", way, id, notes);
                    free.push((way, if negates { "[no-]" } else { "" }));
                    spelled.has_flag |= way == ValueForm::Alone;
                    spelled.has_value |= way != ValueForm::Alone;
                }
            }
            spelled.patterns.extend(patterns(row, &name, &free));
        }
        spelled
    }

    fn claim(
        &mut self,
        name: &Name<'_>,
        negation: &str,
        way: ValueForm,
        id: &'i str,
        notes: &mut Vec<Remark>,
    ) -> bool {
        let key = (name.with(negation) + way.separator().trim(), way.is_joined());
        let Some(owner) = self.owners.get(&key) else {
            self.owners.insert(key, id);
            return true;
        };
        let value = if way == ValueForm::Alone { "" } else { "<value>" };
        let spelling = quoted(name.with(negation) + way.separator() + value);
        notes.push(Remark::new(
            name.span,
            format!("the spelling {spelling} is left out, since the option '{owner}' has its name"),
            "decide which of the two it belongs to",
        ));
        false
    }
}

/// The ways that the row allows, as far as a table can have them together.
fn ways(row: &MacroRow, notes: &mut Vec<Remark>) -> Vec<ValueForm> {
    let (attributes, span) = (row.attributes.value, row.attributes.span);
    let mut note = |message, advice| notes.push(Remark::new(span, message, advice));
    let all = [
        (Separators::NONE, ValueForm::Joined),
        (Separators::EQUALS, ValueForm::AfterEquals),
        (Separators::SPACE, ValueForm::Separate),
    ];
    let allowed =
        all.into_iter().filter(|&(separator, _)| attributes.separators.contains(separator));
    let mut ways: Vec<_> = allowed.map(|(_, way)| way).collect();

    if attributes.need == ValueNeed::Disallowed {
        if !ways.is_empty() {
            note(
                "the option takes no value, so its separator is dropped",
                "if it should take one, add that to the pattern",
            );
        }
        return vec![ValueForm::Alone];
    }
    if ways.is_empty() {
        note(
            "the option takes a value and has no separator, so '=' is used",
            "change the pattern if the value is written in another way, or never",
        );
        ways.push(ValueForm::AfterEquals);
    }
    if attributes.need == ValueNeed::Optional {
        if ways == [ValueForm::Separate] {
            note(
                "a value in the next word cannot be optional, so it is required",
                "to make it optional, write the pattern like -name[=<value>]",
            );
            return ways;
        }
        if ways.pop_if(|last| *last == ValueForm::Separate).is_some() {
            note(
                "a value in the next word cannot be optional, so that spelling is left out",
                "to have it, make the value required in every pattern",
            );
        }
        ways.insert(0, ValueForm::Alone);
    }
    ways
}

fn name<'r>(
    extra_dash: &str,
    written: &'r Nullable,
    form: Form,
    notes: &mut Vec<Remark>,
) -> Option<Name<'r>> {
    let text = written.value.as_deref().filter(|text| !text.is_empty())?;
    let name = Name {
        prefix: format!("{extra_dash}{}", form.prefix()),
        stem: text.trim_start_matches('-'),
        span: written.span,
    };
    // The longest name that the row can need. A pattern with any syntax in it gives another name.
    let longest = name.with(if form == Form::Plain { "" } else { "no-" }) + "=";
    let is_name = matches!(expand(&longest).as_deref(), Ok([only]) if only.name == longest && !only.is_keyword());
    if name.stem.is_empty() || !is_name {
        let advice = format!(
            "a name has up to {} bytes of printable ASCII, without spaces, quotes, backslashes or \
             brackets",
            limits::NAME_BYTES
        );
        let message = format!("{} cannot be a name, and is left out", quoted(text));
        notes.push(Remark::new(name.span, message, advice));
        return None;
    }
    if name.stem != text {
        let (here, in_clr) = (quoted(name.with("")), quoted(format!("{}{text}", name.prefix)));
        notes.push(Remark::new(
            name.span,
            format!("the stray dashes of a name are dropped, so it is {here}, not {in_clr}"),
            "add the other pattern if anyone writes it",
        ));
    }
    Some(name)
}

/// A pattern for each way and its negation. A flag and a joined value share one, as in `-O[<n>]`.
fn patterns(row: &MacroRow, name: &Name<'_>, mut ways: &[(ValueForm, &str)]) -> Vec<String> {
    let value = |way: ValueForm| {
        let is_list = way == ValueForm::Joined && name.stem.ends_with(',') && !row.has_variable();
        let placeholder = match row.of {
            InfoType::Bool => "<0|1>",
            InfoType::I32 | InfoType::U32 | InfoType::I64 | InfoType::U64 => "<n>",
            InfoType::Char => "<c>",
            InfoType::String if is_list => "<arg>,...",
            InfoType::String => "<value>",
        };
        if way == ValueForm::Alone {
            String::new()
        } else {
            format!("{}{placeholder}", way.separator())
        }
    };
    let mut patterns = Vec::new();
    if let [(ValueForm::Alone, negation), (joined, same), rest @ ..] = ways
        && negation == same
    {
        patterns.push(format!("{}[{}]", name.with(negation), value(*joined)));
        ways = rest;
    }
    patterns.extend(ways.iter().map(|&(way, negation)| name.with(negation) + &value(way)));
    patterns
}
