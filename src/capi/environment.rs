//! The process environment, read for one parse.

use crate::settings::Settings;
use crate::table::Schema;

/// The table's settings, or `None` if the environment holds nothing for the table.
///
/// The standard library can only list the environment by copying all of it, which costs many times
/// what a parse does. So this looks at it where it lies.
#[cfg(target_os = "linux")]
#[inline]
pub(super) fn settings<S: Schema>(schema: S) -> Option<Settings<S>> {
    let variables = linux::variables(schema.table());
    // Of two entries with one name `getenv` gives the first, and `from_vars` keeps the last.
    (!variables.is_empty()).then(|| Settings::from_vars(schema, variables.into_iter().rev()))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn settings<S: Schema>(schema: S) -> Option<Settings<S>> {
    Some(Settings::from_env(schema))
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{CStr, OsStr, c_char};

    use clap_lex::OsStrExt;

    use crate::Table;
    use crate::text::os_str;

    unsafe extern "C" {
        static environ: *const *const c_char;
    }

    /// The variables that the table declares, and those that have one of its prefixes. They are
    /// borrowed from the environment, so they must be used at once.
    pub(super) fn variables(table: Table) -> Vec<(&'static OsStr, &'static OsStr)> {
        let starts =
            || table.0.setting_prefixes.iter().copied().chain(table.settings().map(|it| it.name()));
        // Nearly every variable is ruled out by its first byte, without being measured.
        let mut is_initial = [false; 256];
        for start in starts() {
            match start.as_bytes().first() {
                Some(&initial) => is_initial[usize::from(initial)] = true,
                None => is_initial = [true; 256],
            }
        }
        let mut found = Vec::new();
        // SAFETY: `environ` is null, or an array of terminated strings that ends with a null
        // pointer. The header forbids changing the environment during a call that reads it.
        unsafe {
            let mut next = environ;
            while !next.is_null() && !(*next).is_null() {
                if is_initial[usize::from(*(*next).cast::<u8>())] {
                    let entry = os_str(CStr::from_ptr(*next).to_bytes());
                    if starts().any(|start| entry.starts_with(start)) {
                        found.extend(entry.split_once("="));
                    }
                }
                next = next.add(1);
            }
        }
        found
    }
}
