//! `optdef options`

use std::env;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value as Json, json};

use crate::cli::flags::{Family, Flags, Id};
use crate::cli::json;
use crate::cli::outcome::{Failure, print};
use crate::cli::table::TableChoice;
use crate::doc::{Audience, Manual, terminal};
use crate::table::{Descriptor, Label, Status};
use crate::{Table, hip, opencl};

pub fn run(flags: &Flags) -> Result<(), Failure> {
    flags.no_operands()?;
    let choice = TableChoice::of(flags)?;
    let format = flags.last(Family::Formats).map(|it| it.id());
    if format == Some(Id::Format) {
        let name = flags.last_value(Id::Format).unwrap_or_default();
        let problem = format!("unknown format {name:?}; expected help, markdown, man, json");
        return Err(Failure::Usage(problem));
    }
    let audience = if flags.variables().list_all { Audience::Internal } else { Audience::Public };
    let table = choice.load()?;
    let manual = Manual::new(table).audience(audience);
    print(match format {
        Some(Id::AsMarkdown) => manual.markdown(),
        Some(Id::AsMan) => man_page(flags, table, manual)?,
        Some(Id::AsJson) => format!("{:#}\n", document(table)),
        _ => manual.help(terminal::width()),
    })
}

fn man_page(flags: &Flags, table: Table, manual: Manual) -> Result<String, Failure> {
    // Section 1 is for commands. The bundled tables are no command's, and nor are mere settings.
    let is_command = table.options().len() > 0 && ![opencl::TABLE, hip::TABLE].contains(&table);
    let asked = flags.variables().section.and_then(|section| section.try_into().ok());
    Ok(manual.man_page(asked.unwrap_or(if is_command { 1 } else { 7 }), source_date()?))
}

/// The date that reproducible builds set. Without one it is the epoch, since today's would make
/// each build differ.
fn source_date() -> Result<SystemTime, Failure> {
    let Some(text) = env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else {
        return Ok(UNIX_EPOCH);
    };
    let seconds = text.to_str().and_then(|text| text.parse().ok());
    let date = seconds.and_then(|seconds| UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
    date.ok_or_else(|| {
        Failure::Failed(format!("SOURCE_DATE_EPOCH is {text:?}, not seconds since 1970"))
    })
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

fn names<Kind>(labels: impl Iterator<Item = Label<Kind>>) -> Json {
    labels.map(Label::name).collect()
}
