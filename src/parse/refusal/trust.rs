//! What untrusted input may not do. It may use only the options that the table has judged safe.

use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::parse::{Record, Use};
use crate::table::data::{Kind, Safety};

/// Reports each use that needs trust, unless it comes from a variable or a profile.
#[cold]
pub(in crate::parse) fn privileged_options(record: &Record<'_>, errors: &mut Diagnostics) {
    for used in record.uses().filter(|used| !record.texts.store.is_operators(used.entry.span)) {
        if let Some(danger) = Danger::of(&used) {
            errors.error(|| {
                let message =
                    format!("{} is not allowed in untrusted options", quoted(used.name()));
                let error = Diagnostic::new(Code::PrivilegedOption, message).at(used.location());
                error.advise(danger.explanation(&used))
            });
        }
    }
}

#[derive(Clone, Copy)]
enum Danger {
    Privileged,
    Unjudged,
    ResponseFile,
    EmptyValue,
    InputLikeOption,
}

impl Danger {
    fn of(used: &Use<'_>) -> Option<Self> {
        match used.owner().safety {
            Safety::Privileged => return Some(Self::Privileged),
            Safety::Unjudged => return Some(Self::Unjudged),
            Safety::Safe => {}
        }
        // A value can reach a tool through a sink, a variable or rendering, so every value counts.
        let kind = used.spelling.kind;
        let is_own_word = used.row.is_input() && (kind == Kind::Whole || kind.takes_rest());
        used.values().find_map(|value| match value.as_encoded_bytes() {
            [b'@', ..] => Some(Self::ResponseFile),
            [] if !used.row.forwards.is_empty() => Some(Self::EmptyValue),
            word if is_own_word && used.record.table.looks_like_option(word) => {
                Some(Self::InputLikeOption)
            }
            _ => None,
        })
    }

    fn explanation(self, used: &Use<'_>) -> String {
        match self {
            Self::Unjudged => format!(
                "the table does not say that option '{}', and all that it sets, is safe; if it is, \
                 add privileged = false to the row, its heading or [table]",
                used.owner().id
            ),
            Self::Privileged if used.spelling.kind == Kind::Whole && !used.row.is_input() => {
                "the table does not know what it does".into()
            }
            Self::Privileged => "it can load code, or read or write files".into(),
            Self::ResponseFile => {
                "a later tool could read more options from the file that '@' names".into()
            }
            Self::EmptyValue => {
                "a later tool could take the next argument in place of the empty value".into()
            }
            Self::InputLikeOption => "a later tool could take this input for an option".into(),
        }
    }
}
