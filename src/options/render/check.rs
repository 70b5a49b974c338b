//! The guarantee behind rendering and editing: a line is parsed again, and is handed out only if it
//! gives an equal result.

use super::line::Line;
use super::spell::Wording;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::options::compare::mean_the_same;
use crate::options::result::Parsed;
use crate::parse::Record;

/// Lays out `intended` in the `preferred` wording, and failing that in each later one. Gives the
/// first line that `read_back` makes the same options of, with those options.
pub(crate) fn faithful_line<'o, P: Parsed>(
    intended: &'o dyn Parsed,
    preferred: Wording,
    read_back: impl Fn(&Line<'o>) -> Result<P, Diagnostics>,
) -> Result<(Line<'o>, P), Diagnostic> {
    let mut wording = preferred;
    loop {
        let line = Line::new(intended.record(), wording);
        match (read_back(&line), wording.fallback()) {
            (Ok(again), _) if mean_the_same(intended, &again) => return Ok((line, again)),
            (_, Some(next)) => wording = next,
            (again, None) => {
                return Err(failure(intended.record(), &line, again.as_ref().map(P::record)));
            }
        }
    }
}

/// Says why `line`, which was read back as `again`, does not stand for `intended`.
fn failure(
    intended: &Record<'_>,
    line: &Line<'_>,
    again: Result<&Record<'_>, &Diagnostics>,
) -> Diagnostic {
    let refusal = again.err().and_then(|refusal| refusal.errors().next());
    let is_own_cause =
        |it: &&Diagnostic| matches!(it.code(), Code::Unquotable | Code::LimitExceeded);
    if let Some(cause) = refusal.filter(is_own_cause) {
        return cause.clone();
    }
    if let Some((rest, later)) = line.overtaken {
        let (rest_text, later_text) = (quoted(rest.written()), quoted(later.written()));
        let message = format!("{later_text} cannot follow {rest_text} in one line");
        let help =
            format!("{rest_text} has to end the line, and another order means something else");
        return Diagnostic::new(Code::Unquotable, message).at(later.location()).advise(help);
    }
    let misread = again.ok().and_then(|again| {
        let mut read = again.uses();
        intended.uses().find(|used| {
            read.next().is_none_or(|it| {
                it.spelling.row != used.spelling.row || !it.values().eq(used.values())
            })
        })
    });
    if let Some(used) = misread {
        let message = format!("{} would be read as something else", quoted(used.written()));
        return Diagnostic::new(Code::Unquotable, message).at(used.location());
    }
    let cause = refusal.map_or("it would mean something else", Diagnostic::message);
    Diagnostic::new(Code::Unquotable, format!("the options cannot be written as one line: {cause}"))
}
