//! `optdef options`

use optdef::Table;
use optdef::doc::{Audience, Manual, terminal_width};
use optdef::table::{Descriptor, Label, Status};
use serde_json::{Value as Json, json};

use crate::flags::{Family, Flags, Id};
use crate::json;
use crate::outcome::{Failure, print};
use crate::table::TableChoice;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    flags.no_operands()?;
    let choice = TableChoice::of(flags)?;
    let render: fn(Table, Manual) -> String = match flags.last(Family::Formats).map(|it| it.id()) {
        None | Some(Id::AsHelp) => |_, manual| manual.help(terminal_width()),
        Some(Id::AsMarkdown) => |_, manual| manual.markdown(),
        Some(Id::AsMan) => |_, manual| manual.man(),
        Some(Id::AsJson) => |table, _| format!("{:#}\n", document(table)),
        Some(_) => {
            let format = flags.last_value(Id::Format).unwrap_or_default();
            return Err(Failure::Usage(format!(
                "unknown format {format:?}; expected help, markdown, man, json"
            )));
        }
    };
    let audience = if flags.variables().list_all { Audience::Internal } else { Audience::Public };
    let table = choice.load()?;
    print(render(table, Manual::new(table).audience(audience)))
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
