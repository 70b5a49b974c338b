//! Warnings. They follow from the record, so a parse pays nothing for them until they are asked for.

use std::collections::BTreeMap;

use super::decode::decode;
use super::record::Role;
use super::{Record, Use};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::table::Status;
use crate::table::data::Repeat;
use crate::text::quoted;

impl Record<'_> {
    pub fn warnings(&self) -> Diagnostics {
        let mut warnings = Diagnostics::default();
        let mut first_uses = BTreeMap::new();
        let admission = self.admission();
        for used in self.uses().filter(|used| admission.admits(used.row)) {
            warn_of_status(&used, &mut warnings);
            if used.row.repeat == Repeat::First
                && let Ok(value) = decode(&used, &self.texts)
            {
                let (first, first_value) =
                    first_uses.entry(used.spelling.row).or_insert((used, value.clone()));
                if *first_value != value {
                    warnings.warn(|| repeated(&used, first));
                }
            }
        }
        for entry in self.entries.iter().filter(|entry| entry.role == Role::OpenQuote) {
            let message = "this quote is never closed, so it takes all the rest of the text";
            warnings.warn(|| {
                Diagnostic::new(Code::OpenQuote, message).at(self.texts.locate(entry.span))
            });
        }
        warnings
    }
}

fn warn_of_status(used: &Use<'_>, warnings: &mut Diagnostics) {
    let (code, verdict, advice) = match used.row.status {
        Status::Current | Status::Ignored("") => return,
        Status::Discouraged(advice) => {
            (Code::DiscouragedOption, "may not do what you want", advice)
        }
        Status::Deprecated(advice) => (Code::DeprecatedOption, "is deprecated", advice),
        Status::Ignored(advice) => (Code::IgnoredOption, "is ignored", advice),
    };
    warnings.warn(|| {
        let message = format!("{} {verdict}", quoted(used.name()));
        Diagnostic::new(code, message).at(used.location()).advise(advice.to_owned())
    });
}

fn repeated(later: &Use<'_>, first: &Use<'_>) -> Diagnostic {
    let (later_text, first_text) = (quoted(later.written()), quoted(first.written()));
    let message = format!("{later_text} has no effect: the earlier {first_text} wins");
    Diagnostic::new(Code::RepeatedOption, message).at(later.location())
}
