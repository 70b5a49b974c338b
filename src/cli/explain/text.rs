//! An explanation for a person.

use std::collections::HashMap;
use std::io::{self, Write};

use super::Options;
use crate::cli::outcome::{Out, shown};
use crate::common::shell::ShellWord;
use crate::dumps::Build;
use crate::stage::Reason;
use crate::table::Descriptor;
use crate::{Assignment, Cause, Value, limits};

/// How many of the options that add up to one variable are named.
const CAUSES: usize = 4;

/// A longer cell does not widen its column.
const WIDEST_CELL: usize = 40;

/// `input` names the source of the options that were given directly.
pub fn write(out: &mut Out, options: &Options, input: &str) -> io::Result<()> {
    let (standing, overridden) = history(options, input);
    let mut variables = variables(options, &standing, input);
    if variables.is_empty() {
        variables.push(vec!["all have their defaults".into()]);
    }
    write!(out, "Variables")?;
    write_rows(out, &variables)?;
    for (title, rows) in
        [("Overridden", overridden), ("Unused", unused(options, input)), ("Dumps", dumps(options))]
    {
        write_section(out, title, &rows)?;
    }
    write_sources(out, options, input)?;
    write_sinks(out, options)?;

    let keys =
        options.cache_keys().map(|(stage, key)| vec![stage.name().to_owned(), key.to_string()]);
    write_section(out, "Cache keys", &keys.collect::<Vec<_>>())
}

/// For each variable, the writes that its value comes from.
type Standing<'o> = HashMap<&'static str, Capped<Assignment<'o, Descriptor>, CAUSES>>;

/// The first few of what may be millions, and a count of the rest.
struct Capped<T, const MOST: usize> {
    first: Vec<T>,
    more: usize,
}

type Rows = Capped<Vec<String>, { limits::DIAGNOSTICS }>;

impl<T, const MOST: usize> Capped<T, MOST> {
    fn new() -> Self {
        Self { first: Vec::new(), more: 0 }
    }

    fn push(&mut self, item: impl FnOnce() -> T) {
        if self.first.len() < MOST { self.first.push(item()) } else { self.more += 1 }
    }
}

impl Rows {
    fn finish(mut self) -> Vec<Vec<String>> {
        self.first.extend((self.more > 0).then(|| vec![format!("... and {} more", self.more)]));
        self.first
    }
}

/// The writes that stand, and a row for each of those that were overridden.
fn history<'o>(options: &'o Options, input: &str) -> (Standing<'o>, Vec<Vec<String>>) {
    let (mut standing, mut overridden) = (Standing::new(), Rows::new());
    for assignment in options.assignments() {
        let variable = assignment.variable().id();
        match assignment.overridden_by() {
            None => standing.entry(variable).or_insert_with(Capped::new).push(|| assignment),
            Some(winner) => overridden.push(|| {
                vec![
                    cause(assignment.cause(), input),
                    format!("loses {variable} to {}", cause(winner, input)),
                ]
            }),
        }
    }
    (standing, overridden.finish())
}

/// The variables that were set, each with what gave it its value.
fn variables(options: &Options, standing: &Standing<'_>, input: &str) -> Vec<Vec<String>> {
    let row = |option: Descriptor| {
        let (value, default, assignments) =
            (options.get(option)?, option.default_value()?, standing.get(option.id())?);
        let describe = |assignment: &Assignment<'_, _>| match assignment.cause() {
            by @ Cause::Argument(_) if assignment.is_implied() => {
                format!("implied by {}", cause(by, input))
            }
            by @ Cause::Rule(_) => format!("changed by {by}"),
            by => format!("set by {}", cause(by, input)),
        };
        let mut causes: Vec<_> = assignments.first.iter().map(describe).collect();
        causes.dedup();
        if assignments.more > 0 {
            causes.push(format!("and {} more", assignments.more));
        }
        let before = if value == default {
            "the default".to_owned()
        } else {
            format!("was {}", show(&default))
        };
        Some(vec![
            format!("{} = {}", option.id(), show(&value)),
            format!("({before})"),
            causes.join(", "),
        ])
    };
    options.table().options().filter_map(row).collect()
}

fn unused(options: &Options, input: &str) -> Vec<Vec<String>> {
    let (mut rows, stages) = (Rows::new(), options.table().stages().collect::<Vec<_>>());
    for unused in
        options.unused(&stages).filter(|unused| matches!(unused.reason(), Reason::ReadByNone))
    {
        rows.push(|| {
            vec![cause(Cause::Argument(unused.argument()), input), "no stage reads it".into()]
        });
    }
    rows.finish()
}

fn dumps(options: &Options) -> Vec<Vec<String>> {
    let Some(dumps) = options.table().0.dumps else { return Vec::new() };
    let mask = options.record.descriptor(dumps.mask);
    let (Some(Value::Mask(bits @ 1..)), Some(mask)) = (options.get(mask), mask.value_type()) else {
        return Vec::new();
    };
    let selected = vec!["selected".into(), mask.bit_names(bits).collect::<Vec<_>>().join(" ")];
    let prefix = options.dumps(Build::gpu("")).prefix();
    vec![selected, vec!["prefix".into(), show(&Value::Path(prefix.into()))]]
}

/// Lists the options by source, if any came from elsewhere than the input, such as the environment.
fn write_sources(out: &mut Out, options: &Options, input: &str) -> io::Result<()> {
    if options.arguments().all(|argument| argument.source() == input) {
        return Ok(());
    }
    write!(out, "\nSources")?;
    let width = options.arguments().map(|argument| argument.source().len()).max().unwrap_or(0);
    let mut current = None;
    for argument in options.arguments() {
        if current.replace(argument.source()) != Some(argument.source()) {
            write!(out, "\n  {:width$} ", shown(argument.source()))?;
        }
        write!(out, " {argument}")?;
    }
    writeln!(out)
}

fn write_sinks(out: &mut Out, options: &Options) -> io::Result<()> {
    let sinks: Vec<_> =
        options.table().sinks().filter(|&sink| options.sink(sink).next().is_some()).collect();
    let Some(width) = sinks.iter().map(|sink| sink.name().len()).max() else { return Ok(()) };
    writeln!(out, "\nSinks")?;
    for sink in sinks {
        write!(out, "  {:width$} ", sink.name())?;
        for argument in options.sink(sink) {
            write!(out, " {}", ShellWord(&argument))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn cause(cause: Cause<'_, Descriptor>, input: &str) -> String {
    match cause {
        Cause::Argument(argument) if argument.source() != input => {
            format!("{} (from {})", shortened(argument.to_string()), shown(argument.source()))
        }
        Cause::Argument(argument) => shortened(argument.to_string()),
        rule => rule.to_string(),
    }
}

fn show(value: &Value<'_>) -> String {
    match value {
        Value::Absent => "unset".into(),
        Value::List(_) => format!("[{}]", shortened(value.to_string())),
        _ => shortened(value.to_string()),
    }
}

pub fn shortened(text: String) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

fn write_section(out: &mut Out, title: &str, rows: &[Vec<String>]) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    write!(out, "\n{title}")?;
    write_rows(out, rows)
}

/// Ends the title's line, and aligns the cells in columns.
fn write_rows(out: &mut Out, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        let cells =
            rows.iter().filter(|row| column + 1 < row.len()).map(|row| row[column].chars().count());
        cells.filter(|&width| width <= WIDEST_CELL).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    for row in rows {
        let line: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        write!(out, "\n{}", line.trim_end())?;
    }
    writeln!(out)
}
