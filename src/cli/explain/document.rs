//! An explanation as JSON. The long arrays are written as they are walked, not built first.

use std::ffi::OsStr;
use std::io::{self, Write};

use serde_json::{Value as Json, to_writer};

use super::Options;
use crate::cli::json;
use crate::cli::outcome::Out;
use crate::table::Descriptor;
use crate::{Argument, Table};

/// Writes the documents for any number of parses with one table.
pub struct JsonWriter {
    /// The options that have a variable. In a large table they may be few, so they are found once.
    variables: Vec<Descriptor>,
}

impl JsonWriter {
    pub fn new(table: Table) -> Self {
        Self { variables: table.options().filter(|it| it.default_value().is_some()).collect() }
    }

    /// The document starts with the keys of `head`. An id needs no escapes.
    pub fn write(&self, out: &mut Out, head: &Json, options: &Options) -> io::Result<()> {
        write!(out, "{{")?;
        for (key, value) in head.as_object().into_iter().flatten() {
            write!(out, "{key:?}:{value},")?;
        }
        write!(out, "\"variables\":{{")?;
        let variables = self.variables.iter().filter_map(|&it| Some((it.id(), options.get(it)?)));
        separated(out, variables, |out, (id, value)| {
            write!(out, "\"{id}\":")?;
            Ok(to_writer(out, &json::value(&value))?)
        })?;

        let mut seen: Vec<_> = options.seen().collect();
        seen.sort_by_key(|option| option.id());
        write!(out, "}},\"seen\":")?;
        strings(out, seen.iter().map(|option| option.id()))?;
        write!(out, ",\"written\":")?;
        strings(out, seen.iter().filter(|&&it| options.is_written(it)).map(|it| it.id()))?;

        write!(out, ",\"keys\":{{")?;
        separated(out, options.cache_keys(), |out, (stage, key)| {
            write!(out, "\"{}\":\"{key}\"", stage.name())
        })?;
        write!(out, "}},\"sinks\":{{")?;
        separated(out, options.table().sinks(), |out, sink| {
            write!(out, "\"{}\":", sink.name())?;
            strings(out, options.sink(sink))
        })?;
        write!(out, "}},\"arguments\":[")?;
        separated(out, options.arguments(), write_argument)?;
        writeln!(out, "]}}")
    }
}

fn write_argument(out: &mut Out, argument: Argument<'_, Descriptor>) -> io::Result<()> {
    let span = argument.span();
    write!(out, "{{\"id\":\"{}\",\"source\":", argument.id().id())?;
    to_writer(&mut *out, argument.source())?;
    write!(out, ",\"start\":{},\"end\":{},\"values\":", span.start, span.end)?;
    strings(out, argument.values())?;
    write!(out, ",\"alias\":")?;
    to_writer(&mut *out, &argument.alias().map(Descriptor::id))?;
    write!(out, ",\"rendered\":")?;
    strings(out, argument.rendered())?;
    write!(out, "}}")
}

fn strings(out: &mut Out, items: impl Iterator<Item: AsRef<OsStr>>) -> io::Result<()> {
    write!(out, "[")?;
    separated(out, items, |out, item| Ok(to_writer(out, &item.as_ref().to_string_lossy())?))?;
    write!(out, "]")
}

fn separated<T>(
    out: &mut Out,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut Out, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    Ok(())
}
