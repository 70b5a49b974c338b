//! Warnings. They follow from the record, so a parse pays nothing for them until they are asked for.

use super::decode::decode;
use super::record::Role;
use super::{Record, Use, refusal};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::common::value::Value;
use crate::table::Status;
use crate::table::data::{Operation, Repeat, RowIndex};

/// For each variable whose first value wins: that value, and the use that gave it. Sorted by row.
type Firsts<'r> = Vec<(RowIndex, Value<'r>, Use<'r>)>;

impl Record<'_> {
    pub fn warnings(&self) -> Diagnostics {
        let mut warnings = Diagnostics::default();
        let (mut firsts, mut has_open_quote) = (Firsts::new(), false);
        for (index, entry) in self.entries.iter().enumerate() {
            has_open_quote |= entry.role == Role::OpenQuote;
            if entry.role == Role::Option && self.table.spelling(entry.spelling).may_warn {
                let used = self.use_at(index);
                if self.admits(used.spelling) {
                    if used.row.suggests {
                        warnings.warn(|| refusal::unrecognized(&used));
                    }
                    warn_of_status(&used, &mut warnings);
                    warn_of_repeats(&used, &mut firsts, &mut warnings);
                }
            }
        }
        if has_open_quote {
            self.warn_of_open_quotes(&mut warnings);
        }
        warnings
    }

    #[cold]
    fn warn_of_open_quotes(&self, warnings: &mut Diagnostics) {
        for entry in self.entries.iter().filter(|entry| entry.role == Role::OpenQuote) {
            let message = "this quote is never closed, so it takes all the rest of the text";
            warnings.warn(|| {
                Diagnostic::new(Code::OpenQuote, message).at(self.texts.locate(entry.span))
            });
        }
    }
}

#[inline]
fn warn_of_status(used: &Use<'_>, warnings: &mut Diagnostics) {
    // An alias in good standing is no better than its target.
    let own = Some(used.owner().status).filter(|status| !matches!(status, Status::Current));
    let (code, verdict, advice) = match own.unwrap_or(used.row.status) {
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

/// Warns if `used` gives another value, by itself or with `set`, to a variable whose first one wins.
#[inline]
fn warn_of_repeats<'r>(used: &Use<'r>, firsts: &mut Firsts<'r>, warnings: &mut Diagnostics) {
    let keeps_first = |row: RowIndex| used.record.table.row(row).repeat == Repeat::First;
    let sets = used.row.effects.iter().filter(|effect| effect.operation == Operation::Set);
    let mut sets = sets.filter(|effect| keeps_first(effect.target)).peekable();
    if used.row.repeat != Repeat::First && sets.peek().is_none() {
        return;
    }
    let Ok(own) = decode(used, &used.record.texts) else { return };
    let is_on = !used.turns_off(own.as_ref());
    let of_effects = sets.filter_map(|effect| match effect.operand {
        Some(constant) => is_on.then(|| (effect.target, constant.value())),
        None => Some((effect.target, own.clone()?)),
    });
    let of_own = own.clone().filter(|_| used.row.repeat == Repeat::First);
    for (row, value) in of_own.map(|it| (used.spelling.row, it)).into_iter().chain(of_effects) {
        match firsts.binary_search_by_key(&row, |first| first.0) {
            Ok(at) if firsts[at].1 != value => warnings.warn(|| repeated(used, row, &firsts[at].2)),
            Ok(_) => {}
            Err(at) => firsts.insert(at, (row, value, *used)),
        }
    }
}

fn repeated(later: &Use<'_>, row: RowIndex, first: &Use<'_>) -> Diagnostic {
    let (later_text, first_text) = (quoted(later.written()), quoted(first.written()));
    let on = match row == later.spelling.row {
        true => String::new(),
        false => format!(" on {}", quoted(later.record.table.usual_name(row))),
    };
    let message = format!("{later_text} has no effect{on}: the earlier {first_text} wins");
    Diagnostic::new(Code::RepeatedOption, message).at(later.location())
}
