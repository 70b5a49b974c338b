//! Back from a result to canonical arguments.

mod line;
mod spell;

use std::ffi::{OsStr, OsString};

pub(super) use line::Line;
pub(super) use spell::Form;

use super::Options;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::{is_blank, os_str, quoted};
use crate::parse::source::{QuoteRules, quote};
use crate::parse::words::Piece;
use crate::parse::{Bits, Record, Seen, Use};
use crate::table::data::{Kind, Position, RowIndex};
use crate::table::{Key, Quoting, Schema, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The options as a canonical argument list, which parses to an equal result.
    ///
    /// Each option takes its first spelling that fits, and values their normal form, unless a sink
    /// would see the difference. Options from the environment and from response files are included.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let options = optdef::opencl::parse(r#"-D  N=4 -cl-std=cl2.0 -I "my dir""#)?;
    /// assert_eq!(options.to_args(), ["-DN=4", "-cl-std=CL2.0", "-Imy dir"]);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn to_args(&self) -> Vec<OsString> {
        arguments(self.record.uses())
    }

    /// Like [`Self::to_args`], without the options that neither `stage` nor a later one needs.
    pub fn to_args_from(&self, stage: S::Stage) -> Vec<OsString> {
        let needed = needed_from(&self.record, stage.index());
        arguments(self.record.uses().filter(|used| needed.contains(used.spelling.row)))
    }

    /// [`Self::to_args`] as one string, which parses to an equal result in the same `quoting`.
    ///
    /// # Errors
    ///
    /// If the quoting cannot say a value: [`Quoting::Blanks`] one with a blank, or
    /// [`Quoting::OpenCl`] a path with a lone double quote. Also if two different options, from
    /// different sources, each take all the rest.
    pub fn to_command_string(&self, quoting: Quoting) -> Result<OsString, Diagnostic> {
        command_string(&self.record, quoting)
    }
}

fn arguments<'o>(uses: impl Iterator<Item = Use<'o>> + Clone) -> Vec<OsString> {
    let words = Line::new(uses).words(Form::Canonical);
    words.map(|(piece, _)| piece.into_word().into_owned()).collect()
}

fn command_string(record: &Record<'_>, quoting: Quoting) -> Result<OsString, Diagnostic> {
    let line = Line::new(record.uses());
    line.check()?;
    let mut text = Vec::new();
    for (Piece { name, value }, used) in line.words(Form::Canonical) {
        if !text.is_empty() {
            text.push(b' ');
        }
        text.extend(name.as_encoded_bytes());
        if let Some(value) = value.filter(|value| name.is_empty() || !value.is_empty()) {
            let rules = QuoteRules::of(record.table, Some(used.row));
            let written = quote(value.as_encoded_bytes(), quoting, rules);
            let is_whole = quoting == Quoting::OpenCl && used.spelling.kind == Kind::Whole;
            let written = written.filter(|written| !(is_whole && is_misread(&value, written)));
            text.extend(written.ok_or_else(|| {
                let message =
                    format!("{} cannot be written in {quoting} quoting", quoted(used.written()));
                Diagnostic::new(Code::Unquotable, message).at(used.location())
            })?);
        }
    }
    Ok(os_str(&text).to_owned())
}

/// An OpenCL string tells an input from an unknown option by what stands before its first quote or
/// blank. Where that misleads, `\"` may be read by the other one's rule.
fn is_misread(word: &OsStr, written: &[u8]) -> bool {
    let misleads = match *word.as_encoded_bytes() {
        [b'"', ..] | [b'-', b'"', ..] => true,
        [b'-', second, ..] => is_blank(second),
        _ => false,
    };
    misleads && written.windows(2).any(|pair| pair == b"\\\"")
}

/// The written rows that reach `stage` or a later one, and those they cannot be parsed without.
fn needed_from(record: &Record<'_>, stage: usize) -> Bits {
    let table = record.table;
    let mut seen = Seen::default();
    record.uses().for_each(|used| seen.written.insert(used.spelling.row));
    let written: Vec<RowIndex> = seen.rows().collect();
    let mut setters: Vec<Vec<RowIndex>> = vec![Vec::new(); table.rows.len()];
    for &row in &written {
        table.row(row).effects.iter().for_each(|it| setters[usize::from(it.target)].push(row));
    }

    let is_needed = |&row: &RowIndex| {
        let row = table.row(row);
        row.needed_by.last() >= Some(stage)
            || matches!(row.position, Some(Position::Save | Position::Restore))
    };
    let mut open: Vec<_> = written.iter().copied().filter(is_needed).collect();
    for (_, submode) in record.submodes() {
        open.push(submode.when);
        open.append(&mut setters[usize::from(submode.when)]);
    }
    let mut needed = Bits::default();
    while let Some(index) = open.pop() {
        if needed.contains(index) || !seen.contains(index) {
            continue;
        }
        needed.insert(index);
        let row = table.row(index);
        open.extend(row.requires);
        // Setting a variable can meet a requirement, or turn off an option that has constraints.
        for &target in row.requires.iter().chain(row.is_constrained().then_some(&index)) {
            open.append(&mut setters[usize::from(target)]);
        }
    }
    needed
}
