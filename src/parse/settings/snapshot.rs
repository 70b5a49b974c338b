//! The settings object, and how it takes its snapshot of the environment.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::marker::PhantomData;

use super::read;
use super::state::SettingsState;
use crate::common::diagnostic::Diagnostics;
use crate::table::Schema;
use crate::table::data::TableData;

/// The settings of one table.
///
/// Every method takes `&self`. Threads that share an object see each other's changes; separate
/// objects never do, so tests that each make their own can run in parallel.
#[derive(Debug)]
pub struct Settings<S> {
    pub(super) state: SettingsState,
    warnings: Diagnostics,
    schema: PhantomData<S>,
}

impl<S: Schema> Settings<S> {
    /// Settings with every variable unset.
    pub fn new(schema: S) -> Self {
        Self::from_vars(schema, [("", ""); 0])
    }

    /// A snapshot of the process environment. It holds what `getenv` would give for each name.
    ///
    /// Only the table's own variables are looked up and kept. A table with `setting_prefixes` has
    /// the names of the others listed too, to warn of misspelt ones.
    pub fn from_env(schema: S) -> Self {
        let table = schema.table().0;
        let declared =
            table.settings.iter().filter_map(|row| Some((row.name, env::var_os(row.name)?)));
        let mut settings = Self::from_vars(schema, declared);
        if !table.setting_prefixes.is_empty() {
            let names = env::vars_os().map(|(name, _)| name);
            let unknown =
                names.filter(|name| has_prefix(table, name) && declared_at(table, name).is_none());
            for name in unknown.collect::<BTreeSet<_>>() {
                settings.warnings.warn(|| read::unknown_variable(table.settings, &name));
            }
        }
        settings
    }

    /// A snapshot of the given variables. A bad value is kept, and is an error when it is read.
    /// Of two with one name, the later counts.
    pub fn from_vars(
        schema: S,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        let table = schema.table().0;
        let mut snapshot = vec![Ok(None); table.settings.len()];
        let mut warnings = Diagnostics::default();
        for (name, text) in variables {
            let name = name.as_ref();
            match declared_at(table, name) {
                Some(index) => snapshot[index] = read::value(&table.settings[index], text.as_ref()),
                None if has_prefix(table, name) => {
                    warnings.warn(|| read::unknown_variable(table.settings, name));
                }
                None => {}
            }
        }
        Self { state: SettingsState::new(table.settings, snapshot), warnings, schema: PhantomData }
    }

    /// The variables in the snapshot that have one of the table's prefixes, and are not declared.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Ends every override, and so goes back to the snapshot. A guard that is still alive has nothing
    /// left to end. Call it between tests that share these settings.
    pub fn reset_all(&self) {
        self.state.reset_all();
    }
}

/// The position of the setting whose variable is `name`.
fn declared_at(table: &TableData, name: &OsStr) -> Option<usize> {
    table.settings.iter().position(|row| is_same_name(name.as_encoded_bytes(), row.name))
}

fn has_prefix(table: &TableData, name: &OsStr) -> bool {
    let start = |prefix: &str| name.as_encoded_bytes().get(..prefix.len());
    table.setting_prefixes.iter().any(|it| start(it).is_some_and(|start| is_same_name(start, it)))
}

/// Windows ignores case in the name of a variable.
fn is_same_name(name: &[u8], declared: &str) -> bool {
    name == declared.as_bytes() || cfg!(windows) && name.eq_ignore_ascii_case(declared.as_bytes())
}
