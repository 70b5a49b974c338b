//! Suggestions for unknown options. Finding one reads every name of the table, and a build repeats
//! the same few options in all its commands, so each is looked up once.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

use optdef::diagnostic::Code;
use optdef::table::Descriptor;
use optdef::{Diagnostic, Diagnostics, Parser, Table, limits};

use crate::explain::Options;

pub struct Adviser<'p> {
    parser: &'p Parser<Table>,
    /// The option that keeps the unknown ones, if the table has one.
    unknown: Option<Descriptor>,
    /// The warning that each word draws when it stands alone.
    known: HashMap<OsString, Option<Diagnostic>>,
}

impl<'p> Adviser<'p> {
    pub fn new(parser: &'p Parser<Table>, table: Table) -> Self {
        let unknown = table.options().find(|option| option.patterns() == ["*"]);
        Self { parser, unknown, known: HashMap::new() }
    }

    /// The warnings of `options`, and for each of them the one that holds its suggestion and help.
    pub fn warnings(&mut self, options: &Options) -> (Diagnostics, Vec<Diagnostic>) {
        let warnings = options.warnings_without_suggestions();
        let mut words = self.unknown.into_iter().flat_map(|unknown| options.values(unknown));
        let advice = warnings.iter().map(|warning| {
            let word = is_about_unknown(warning).then(|| words.next()).flatten();
            word.and_then(|word| self.look_up(word)).unwrap_or_else(|| warning.clone())
        });
        let advice = advice.collect();
        (warnings, advice)
    }

    fn look_up(&mut self, word: &OsStr) -> Option<Diagnostic> {
        if !self.known.contains_key(word) && self.known.len() < limits::DATABASE_SUGGESTIONS {
            let alone = self.parser.parse_args([word]).map_or_else(|it| it, |it| it.warnings());
            self.known.insert(word.into(), alone.iter().find(|it| is_about_unknown(it)).cloned());
        }
        self.known.get(word)?.clone()
    }
}

fn is_about_unknown(warning: &Diagnostic) -> bool {
    warning.code() == Code::UnrecognizedOption
}
