//! `optdef env`

use serde_json::{Value as Json, json};

use crate::cli::flags::Flags;
use crate::cli::json;
use crate::cli::outcome::{Failure, print, shown};
use crate::cli::table::TableChoice;
use crate::settings::{Entry, Origin, Settings};
use crate::{Diagnostics, Value, driver};

pub fn run(flags: &Flags) -> Result<(), Failure> {
    flags.no_operands()?;
    let (choice, as_json) = (TableChoice::of(flags)?, flags.variables().json);
    let table = match choice.load() {
        Err(faults) if as_json => return json::finish(&json::report(&faults)),
        table => table?,
    };
    // `optdef build` reads the driver's variables along with those of a bundled table.
    let is_bundled = !matches!(choice, TableChoice::File(_));
    let (mut entries, mut diagnostics) = (Vec::new(), Diagnostics::default());
    for table in [table].into_iter().chain(is_bundled.then_some(driver::environment::TABLE)) {
        let settings = Settings::from_env(table);
        entries.extend(settings.entries());
        diagnostics.append(settings.warnings().clone());
    }
    diagnostics.extend(entries.iter().filter_map(|entry| entry.value().err().cloned()));

    if as_json {
        let mut document = json::report(&diagnostics);
        document["variables"] = entries.iter().map(to_json).collect();
        return json::finish(&document);
    }
    print(entries.iter().map(to_text).collect::<String>())?;
    diagnostics.print();
    if diagnostics.errors().next().is_some() { Err(Failure::Reported) } else { Ok(()) }
}

fn to_text(entry: &Entry) -> String {
    let (setting, origin) = (entry.descriptor(), entry.origin());
    let state = match entry.value() {
        Err(_) => format!("is invalid ({origin})"),
        Ok(Value::Absent) => "is unset".to_owned(),
        Ok(value @ (Value::Text(_) | Value::Path(_))) => format!("= '{value}' ({origin})"),
        Ok(value) => format!("= {value} ({origin})"),
    };
    format!("{} {state}\n    {}\n", setting.name(), shown(setting.help()))
}

fn to_json(entry: &Entry) -> Json {
    let setting = entry.descriptor();
    json!({
        "name": setting.name(),
        "type": setting.value_type().to_string(),
        "value": entry.value().ok().map(json::value),
        "set": entry.origin() != Origin::Default,
        "origin": entry.origin().to_string(),
        "default": json::value(&setting.default_value()),
        "help": setting.help(),
    })
}
