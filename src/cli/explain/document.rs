//! An explanation as JSON. The long arrays are written as they are walked, not built first.

use std::io::{self, Write};

use optdef::Diagnostics;
use serde_json::{Map, Value as Json, json, to_writer};

use super::Options;
use crate::json;
use crate::outcome::Out;

pub fn write(out: &mut Out, options: &Options, warnings: &Diagnostics) -> io::Result<()> {
    write!(out, "{{")?;
    for (key, value) in summary(options, warnings).as_object().into_iter().flatten() {
        write!(out, "{key:?}:{value},")?;
    }
    write!(out, "\"sinks\":{{")?;
    separated(out, options.table().sinks(), |out, sink| {
        write!(out, "{:?}:[", sink.name())?;
        separated(out, options.sink(sink), |out, argument| {
            Ok(to_writer(out, &argument.to_string_lossy())?)
        })?;
        write!(out, "]")
    })?;
    write!(out, "}},\"arguments\":[")?;
    separated(out, options.arguments(), |out, argument| {
        let span = argument.span();
        write!(out, "{{\"id\":\"{}\",\"source\":", argument.id().id())?;
        to_writer(&mut *out, argument.source())?;
        write!(out, ",\"start\":{},\"end\":{}}}", span.start, span.end)
    })?;
    writeln!(out, "]}}")
}

fn summary(options: &Options, warnings: &Diagnostics) -> Json {
    let table = options.table();
    let variables = table
        .options()
        .filter_map(|option| Some((option.id().into(), json::value(&options.get(option)?))));
    let keys =
        options.cache_keys().map(|(stage, key)| (stage.name().into(), json!(key.to_string())));
    let mut seen: Vec<_> = options.seen().collect();
    seen.sort_by_key(|option| option.id());

    let mut summary = json::report(warnings);
    summary["variables"] = variables.collect::<Map<_, _>>().into();
    summary["seen"] = seen.iter().map(|option| option.id()).collect();
    summary["written"] = seen
        .iter()
        .filter(|&&option| options.is_written(option))
        .map(|option| option.id())
        .collect();
    summary["keys"] = keys.collect::<Map<_, _>>().into();
    summary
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
