//! What untrusted input may not do.

use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::parse::{Record, Use};
use crate::table::data::{Kind, Safety};

/// Reports each use in the caller's own input that needs trust.
#[cold]
pub(in crate::parse) fn privileged_options(record: &Record<'_>, errors: &mut Diagnostics) {
    for used in record.uses().filter(|used| record.texts.store.is_input(used.entry.span)) {
        if let Some(why) = danger(&used) {
            errors.error(|| {
                let name = quoted(used.name());
                let message = format!("{name} is not allowed in untrusted options");
                Diagnostic::new(Code::PrivilegedOption, message)
                    .at(used.location())
                    .advise(why.to_owned())
            });
        }
    }
}

fn danger(used: &Use<'_>) -> Option<&'static str> {
    if used.owner().safety == Safety::Privileged {
        return Some(match used.spelling.kind {
            Kind::Whole => "the table does not know what it does",
            _ => "it can load code or write files",
        });
    }
    let mut forwarded = used.values().filter(|_| !used.row.forwards.is_empty());
    forwarded.find_map(|value| match value.as_encoded_bytes() {
        [b'@', ..] => Some("a later tool could read more options from the file that '@' names"),
        [] => Some("a later tool could take the next argument in place of the empty value"),
        _ => None,
    })
}
