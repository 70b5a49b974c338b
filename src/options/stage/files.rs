//! The files that options name, whose contents no cache key covers.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::scope::KeyScope;
use crate::common::value::Value;
use crate::options::result::{Options, Parsed};
use crate::table::data::{Row, Set};
use crate::table::{Key, Schema, Table, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The files that `stage` or an earlier one reads because an option with `file = true` names
    /// them, each once. A cache hashes their contents together with [`Self::cache_key`]. Like the
    /// key, the list leaves out what the hashed output of an earlier stage stands in for.
    ///
    /// Those in variables come first, in the order of the table, and then the others as written.
    pub fn files(&self, stage: S::Stage) -> Vec<PathBuf> {
        files(self, KeyScope::of(self.record.table, stage.index_in(self.table())))
    }
}

fn files(options: &dyn Parsed, scope: KeyScope) -> Vec<PathBuf> {
    let is_wanted = |row: &Row| row.names_file && scope.readers(row.read_by) != Set::NONE;
    let (mut files, mut met) = (Vec::new(), HashSet::<OsString>::new());
    let mut add = |name: &OsStr| {
        if !name.is_empty() && !met.contains(name) {
            met.insert(name.to_owned());
            files.push(name.into());
        }
    };
    for option in Table(options.record().table).options().filter(|it| is_wanted(it.row())) {
        match options.value(option.index) {
            Some(Value::List(items)) => items.iter().for_each(|item| add(&item.to_text())),
            Some(value) => add(&value.to_text()),
            None => {}
        }
    }
    // A value that a later one replaced still counts if it went to a sink, or applied to an input.
    let leaves_trace =
        |row: &Row| row.variable.is_none() || !row.forwards.is_empty() || row.position.is_some();
    for used in options.record().uses().filter(|it| is_wanted(it.row) && leaves_trace(it.row)) {
        used.values().for_each(&mut add);
    }
    files
}
