//! An option's names as a manual shows them: each plainly and once, whatever its patterns abbreviate.

use std::collections::HashMap;

use super::Describer;
use crate::emit::doc::outline::{Text, code, prose};
use crate::table::Descriptor;
use crate::table::data::LongNames;
use crate::table::way::Way;

/// What `-o <file>`, `-o<file>` and `-o=<file>` have in common.
fn identity(way: &Way) -> (&str, &str) {
    let values = way.values.trim_start();
    let is_single = values.starts_with('<') && values.find('>') == Some(values.len() - 1);
    if is_single { (way.name.trim_end_matches('='), "<>") } else { (&way.name, &way.values) }
}

/// An option's term, and what it leaves out.
pub(super) struct Term {
    pub text: Text,
    /// Says that the table's convention on dashes does not hold for this option.
    pub exception: Option<Text>,
    /// The other ways to write the same names.
    pub variants: Vec<Text>,
}

impl Describer {
    pub(super) fn term(&self, option: Descriptor) -> Term {
        let spellings = self.table.0.spellings_of(option.row());
        let has = |name: &str, takes_words| {
            let mut named = spellings.iter().filter(|it| it.name == name && self.scope.has(it));
            named.any(|it| it.kind.takes_words() == takes_words)
        };
        let (mut ways, mut negations) = (Vec::new(), Vec::new());
        for pattern in option.patterns() {
            for way in Way::all(pattern) {
                if way.name == "*" || has(&way.name, way.takes_words()) {
                    if way.is_negated { negations.push(way) } else { ways.push(way) }
                }
            }
        }
        // Negations go last: in `--no-color, -c`, the letter would seem to be short for the negation.
        ways.append(&mut negations);

        let has_dash_twin = ways.iter().any(|way| way.is_dash_twin);
        let (mut shown, mut first_of, mut has_value_twin) = (Vec::new(), HashMap::new(), false);
        for way in ways.iter().filter(|way| !way.is_dash_twin) {
            match first_of.get(&identity(way)) {
                Some(&takes_words) => has_value_twin |= way.takes_words() != takes_words,
                None => {
                    first_of.insert(identity(way), way.takes_words());
                    shown.push(way);
                }
            }
        }

        let is_gnu = self.table.0.syntax.long_names == LongNames::Gnu;
        let lacks_one_dash = |way: &&Way| {
            way.name.starts_with("--")
                && way.name.len() > 3
                && !has(&way.name[1..], way.takes_words())
        };
        let needs_both = is_gnu && shown.iter().any(lacks_one_dash);
        let variants = [
            (has_dash_twin && !is_gnu).then_some("One dash or two."),
            has_value_twin.then_some("The value is joined or the next word."),
        ];
        let show = |way: &&Way| match &*way.name {
            "*" => prose("any other option"),
            _ => code(way),
        };
        Term {
            text: Text::join(shown.iter().map(show), ","),
            exception: needs_both.then(|| prose("Needs both dashes.")),
            variants: variants.into_iter().flatten().map(prose).collect(),
        }
    }

    /// What the table's `long_names` means for every option.
    pub(super) fn convention(&self) -> Text {
        let value =
            |lead| prose(lead).prose("its value after").code("=").prose("or as the next word.");
        match self.table.0.syntax.long_names {
            LongNames::Exact => Text::default(),
            LongNames::Gnu => value("A long option takes one dash or two, and"),
            LongNames::TwoDashes => value("An option with two dashes takes"),
        }
    }
}
