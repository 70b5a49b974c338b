//! The process environment, read for one parse.

use crate::Table;
use crate::settings::Settings;
use crate::table::Schema;

/// The bytes that the names of a table's variables, and its prefixes, start with. Nearly every
/// variable of a process is ruled out by these, without even being measured.
pub(super) struct Initials([bool; 256]);

impl Initials {
    pub const fn new(table: Table) -> Self {
        let (settings, prefixes) = (table.0.settings, table.0.setting_prefixes);
        let (mut initials, mut at) = ([false; 256], 0);
        while at < settings.len() + prefixes.len() {
            let start =
                if at < settings.len() { settings[at].name } else { prefixes[at - settings.len()] };
            match start.as_bytes().first() {
                Some(&initial) => initials[initial as usize] = true,
                None => return Self([true; 256]),
            }
            at += 1;
        }
        Self(initials)
    }
}

/// The table's settings, or `None` if the environment holds nothing for the table.
///
/// The standard library can only list the environment by copying all of it, which costs many times
/// what a parse does. So this looks at it where it lies.
#[cfg(target_os = "linux")]
#[inline]
pub(super) fn settings<S: Schema>(
    schema: S,
    table: Table,
    initials: &Initials,
) -> Option<Settings<S>> {
    let variables = linux::variables(table, initials);
    // Of two entries with one name `getenv` gives the first, and `from_vars` keeps the last.
    (!variables.is_empty()).then(|| Settings::from_vars(schema, variables.into_iter().rev()))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn settings<S: Schema>(schema: S, _: Table, _: &Initials) -> Option<Settings<S>> {
    Some(Settings::from_env(schema))
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{CStr, OsStr, c_char};

    use clap_lex::OsStrExt;

    use super::Initials;
    use crate::Table;
    use crate::text::os_str;

    unsafe extern "C" {
        static mut environ: *const *const c_char;
    }

    type Variables = Vec<(&'static OsStr, &'static OsStr)>;

    /// The variables that the table declares, and those that have one of its prefixes. They are
    /// borrowed from the environment, so they must be used at once.
    #[inline]
    pub(super) fn variables(table: Table, initials: &Initials) -> Variables {
        let mut found = Vec::new();
        // SAFETY: `environ` is null, or an array of terminated strings that ends with a null
        // pointer. The header forbids changing the environment during a call that reads it.
        unsafe {
            let mut next = environ;
            while !next.is_null() && !(*next).is_null() {
                if initials.0[usize::from(*(*next).cast::<u8>())] {
                    add_if_owned(CStr::from_ptr(*next), table, &mut found);
                }
                next = next.add(1);
            }
        }
        found
    }

    /// Apart from the loop above, so that the loop stays a few instructions long.
    #[inline(never)]
    fn add_if_owned(entry: &'static CStr, table: Table, found: &mut Variables) {
        let (entry, table) = (entry.to_bytes(), table.0);
        // Compared byte by byte, since the second one nearly always differs.
        let starts_with = |start: &str| start.bytes().zip(entry).all(|(a, &b)| a == b);
        if table.setting_prefixes.iter().any(|prefix| starts_with(prefix))
            || table.settings.iter().any(|setting| starts_with(setting.name))
        {
            found.extend(os_str(entry).split_once("="));
        }
    }
}
