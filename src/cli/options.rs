//! `optdef options`

use optdef::Table;
use optdef::doc::{Audience, Manual};
use optdef::table::{Descriptor, Label, Status};
use serde_json::{Value as Json, json};

use crate::json;
use crate::line::Line;
use crate::outcome::{Failure, print};
use crate::table::TableChoice;
use crate::usage::FORMATS;

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 120;

pub fn run(mut line: Line) -> Result<(), Failure> {
    let (mut table, mut audience, mut format) =
        (TableChoice::default(), Audience::Public, "help".into());
    loop {
        if line.flag("all") {
            audience = Audience::Internal;
        } else if let Some(given) = line.value("format")? {
            format = given;
        } else if !table.take(&mut line)? {
            break;
        }
    }
    line.finish()?;

    let render: fn(Table, Manual) -> String = match format.to_str() {
        Some("help") => |_, manual| manual.help(terminal_width()),
        Some("markdown") => |_, manual| manual.markdown(),
        Some("man") => |_, manual| manual.man(),
        Some("json") => |table, _| format!("{:#}\n", document(table)),
        _ => {
            return Err(Failure::Usage(format!(
                "unknown format {format:?}; expected {}",
                FORMATS.join(", ")
            )));
        }
    };
    let table = table.load()?;
    print(render(table, Manual::new(table).audience(audience)))
}

fn terminal_width() -> usize {
    let asked = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok())
        .filter(|&columns| columns > 0);
    let measured =
        || terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(80).min(WIDEST)
}

/// It lists every option: a program can choose by `visibility` and `status`.
fn document(table: Table) -> Json {
    let options = table
        .headings()
        .flat_map(|heading| heading.options().map(move |option| describe(option, heading.title())));
    json!({
        "name": table.name(),
        "about": table.about(),
        "modes": names(table.modes()),
        "sinks": names(table.sinks()),
        "stages": names(table.stages()),
        "options": options.collect::<Json>(),
    })
}

fn describe(option: Descriptor, heading: &str) -> Json {
    let value_type = option.value_type();
    let (status, message) = match option.status() {
        Status::Discouraged(message) => ("discouraged", Some(message)),
        Status::Deprecated(message) => ("deprecated", Some(message)),
        Status::Ignored(message) => ("ignored", Some(message)),
        _ => ("current", None),
    };
    json!({
        "id": option.id(),
        "heading": heading,
        "patterns": option.patterns(),
        "names": option.names().collect::<Json>(),
        "help": option.help(),
        "type": value_type.map(|of| of.to_string()),
        "values": value_type.iter().flat_map(|of| of.names()).collect::<Json>(),
        "range": value_type.and_then(|of| of.range()).map(|range| json!([range.start(), range.end()])),
        "default": option.default_value().map(|value| json::value(&value)),
        "bare": option.bare_value().map(|value| json::value(&value)),
        "info": option.info().bits(),
        "visibility": option.info().visibility().to_string(),
        "status": status,
        "message": message,
        "modes": option.modes().collect::<Json>(),
        "stages": names(option.stages()),
        "cache": option.is_cached(),
        "c_name": option.c_name(),
        "privileged": option.is_privileged(),
    })
}

fn names(labels: impl Iterator<Item = Label>) -> Json {
    labels.map(Label::name).collect()
}
