//! The process environment, read for one parse.

use crate::parse::settings::Settings;
use crate::table::Table;

/// The first two bytes that a table's variables and prefixes can have. Nearly every variable of a
/// process is ruled out by these, without even being measured.
pub(super) struct Initials {
    first: [bool; 256],
    second: [bool; 256],
}

impl Initials {
    pub fn new(table: Table) -> Self {
        let mut initials = Self { first: [false; 256], second: [false; 256] };
        let names = table.0.settings.iter().map(|setting| setting.name);
        for start in names.chain(table.0.setting_prefixes.iter().copied()) {
            for (at, allowed) in [&mut initials.first, &mut initials.second].into_iter().enumerate()
            {
                match start.as_bytes().get(at) {
                    Some(&byte) => allowed[usize::from(byte)] = true,
                    None => allowed.fill(true),
                }
            }
        }
        // An empty entry has no second byte to look at.
        initials.first[0] = false;
        initials
    }
}

/// The table's settings, or `None` if the environment holds nothing for the table.
///
/// The standard library can only list the environment by copying all of it, which costs many times
/// what a parse does. So this looks at it where it lies.
#[cfg(target_os = "linux")]
#[inline]
pub(super) fn settings(table: Table, initials: &Initials) -> Option<Settings<Table>> {
    use std::ffi::{CStr, c_char};

    unsafe extern "C" {
        static mut environ: *const *const c_char;
    }

    let mut candidates = Vec::new();
    // SAFETY: `environ` is null, or an array of terminated strings that ends with a null pointer.
    // The header forbids changing the environment during a call that reads it.
    unsafe {
        let mut next = Some(environ).filter(|first| !first.is_null())?;
        while !(*next).is_null() {
            let entry = (*next).cast::<u8>();
            if initials.first[usize::from(*entry)] && initials.second[usize::from(*entry.add(1))] {
                candidates.push(CStr::from_ptr(*next).to_bytes());
            }
            next = next.add(1);
        }
    }
    if candidates.is_empty() { None } else { from_entries(table, &candidates) }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn settings(table: Table, _: &Initials) -> Option<Settings<Table>> {
    Some(Settings::from_env(table))
}

/// Each entry is `NAME=value`.
#[cfg(target_os = "linux")]
#[inline(never)]
fn from_entries(table: Table, entries: &[&[u8]]) -> Option<Settings<Table>> {
    use clap_lex::OsStrExt;

    let names = table.0.settings.iter().map(|setting| setting.name);
    let starts = table.0.setting_prefixes.iter().copied().chain(names);
    let is_owned = |entry: &&&[u8]| starts.clone().any(|start| entry.starts_with(start.as_bytes()));
    // Of two entries with one name `getenv` gives the first, and `from_vars` keeps the last.
    let mut owned = entries.iter().rev().filter(is_owned).peekable();
    owned.peek()?;
    let variables = owned.filter_map(|entry| crate::common::text::os_str(entry).split_once("="));
    Some(Settings::from_vars(table, variables))
}
