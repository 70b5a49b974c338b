//! From a result back to arguments.

mod check;
mod line;
mod spell;

use std::ffi::OsString;

pub(super) use spell::Wording;

use self::check::faithful_line;
use self::line::Line;
use super::result::{Options, Parsed};
use super::splice::Splice;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::{os_str, quoted};
use crate::parse::request::Request;
use crate::parse::source::{QuoteRules, quote};
use crate::parse::words::Piece;
use crate::parse::{Bits, Record, Seen, Use};
use crate::table::data::{Position, RowIndex};
use crate::table::{Key, LoadedVariables, Quoting, Schema, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The options as an argument list that parses to an equal result. Those from the environment,
    /// from response files and from a merge are included.
    ///
    /// The list is canonical: each option takes its first spelling that fits, and each value its
    /// normal form, unless a sink would see the difference. Options that an [edit](Self::edit) made
    /// keep their words as they were written instead.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let options = optdef::opencl::parse(r#"-D  N=4 -cl-std=cl2.0 -I "my dir""#)?;
    /// assert_eq!(options.to_args()?, ["-DN=4", "-cl-std=CL2.0", "-Imy dir"]);
    ///
    /// let unchanged = options.edit().finish()?;
    /// assert_eq!(unchanged.to_args()?, ["-D", "N=4", "-cl-std=cl2.0", "-I", "my dir"]);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no one list means the same. That takes several sources, such as two response files that
    /// each end in an option that takes all the rest.
    pub fn to_args(&self) -> Result<Vec<OsString>, Diagnostic> {
        arguments(self, self.wording())
    }

    /// Like [`Self::to_args`], without the options that neither `stage` nor a later one needs.
    ///
    /// # Errors
    ///
    /// As for [`Self::to_args`], and if `stage` is of another table.
    pub fn to_args_from(&self, stage: S::Stage) -> Result<Vec<OsString>, Diagnostic> {
        let index = stage.index_in(self.table()).ok_or_else(|| {
            let message = format!("the stage {} is of another table", quoted(stage.name()));
            Diagnostic::new(Code::UnknownName, message)
        })?;
        arguments_from(&self.record, index, self.wording())
    }

    /// [`Self::to_args`] as one string, which parses to an equal result in the same `quoting`.
    ///
    /// # Errors
    ///
    /// As for [`Self::to_args`], and if the quoting cannot say a value: [`Quoting::Blanks`] one with
    /// a blank, or [`Quoting::OpenCl`] a path with a lone double quote.
    pub fn to_command_string(&self, quoting: Quoting) -> Result<OsString, Diagnostic> {
        command_string(self, self.wording(), quoting)
    }

    fn wording(&self) -> Wording {
        if self.is_edited { Wording::Written } else { Wording::Canonical }
    }
}

/// Renders `intended` as an array, and gives that array parsed again.
pub(super) fn reparsed<'o, V: Variables<'static>>(
    intended: &'o dyn Parsed,
    wording: Wording,
) -> Result<(Line<'o>, Options<'static, V>), Diagnostic> {
    let request = Request::like(intended.record());
    faithful_line(intended, wording, |line| {
        let words = line.words.iter().map(|(piece, _)| piece.clone().into_word());
        Options::parsed_array(&request, words)
    })
}

fn arguments(intended: &dyn Parsed, wording: Wording) -> Result<Vec<OsString>, Diagnostic> {
    let (line, _) = reparsed::<LoadedVariables<'_>>(intended, wording)?;
    Ok(line.words.into_iter().map(|(piece, _)| piece.into_word().into_owned()).collect())
}

fn arguments_from(
    record: &Record<'_>,
    stage: usize,
    wording: Wording,
) -> Result<Vec<OsString>, Diagnostic> {
    let (needed, mut splice) = (needed_from(record, stage), Splice::new(record));
    for used in record.uses().filter(|used| needed.contains(used.spelling.row)) {
        splice.keep(used.entries());
    }
    let rest = splice.finish().map_err(|refusal| {
        let cause = refusal.errors().next().map_or("", Diagnostic::message);
        let message = format!("the options that are still needed cannot stand alone: {cause}");
        Diagnostic::new(Code::Unquotable, message)
    })?;
    arguments(&rest, wording)
}

fn command_string(
    intended: &dyn Parsed,
    wording: Wording,
    quoting: Quoting,
) -> Result<OsString, Diagnostic> {
    let mut request = Request::like(intended.record());
    request.quoting = quoting;
    let (_, again): (_, Options<'_, LoadedVariables<'_>>) =
        faithful_line(intended, wording, |line| {
            let (text, ends) = quoted_line(line, quoting)?;
            let parsed = Options::parsed(&request, request.texts(text.into(), false), None);
            // A word that no longer matches anything was quoted in a way that misleads the scanner.
            parsed.map_err(|refusal| {
                let misled = refusal.errors().find(|it| {
                    matches!(it.code(), Code::UnknownOption | Code::StrayWord | Code::UnclosedQuote)
                });
                let start = misled.and_then(Diagnostic::location).map(|at| at.span().start);
                let word = start
                    .and_then(|start| line.words.get(ends.partition_point(|&end| end <= start)));
                word.map_or(refusal, |(_, used)| unquotable(used, quoting).into())
            })
        })?;
    Ok(again.record.texts.input.into_owned())
}

/// The words of `line` as one text, and where each of them ends.
fn quoted_line(line: &Line<'_>, quoting: Quoting) -> Result<(OsString, Vec<usize>), Diagnostic> {
    let (mut text, mut ends) = (Vec::new(), Vec::new());
    for (Piece { name, value }, used) in &line.words {
        if !text.is_empty() {
            text.push(b' ');
        }
        text.extend(name.as_encoded_bytes());
        if let Some(value) = value.as_ref().filter(|value| name.is_empty() || !value.is_empty()) {
            let rules = QuoteRules::of(used.record.table, Some(used.row));
            let written = quote(value.as_encoded_bytes(), quoting, rules);
            text.extend(written.ok_or_else(|| unquotable(used, quoting))?);
        }
        ends.push(text.len());
    }
    Ok((os_str(&text).to_owned(), ends))
}

fn unquotable(used: &Use<'_>, quoting: Quoting) -> Diagnostic {
    let message = format!("{} cannot be written in {quoting} quoting", quoted(used.written()));
    Diagnostic::new(Code::Unquotable, message).at(used.location())
}

/// The written rows that reach `stage` or a later one, and the rows that those need in order to
/// be accepted: what they require, and what selects the submode.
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
