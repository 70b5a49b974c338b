//! Each entry of a compilation database is parsed, or reported at a place in the file.

#![no_main]

use optdef::{Parser, hip};
use optdef_fuzz::laws;

// The reader is part of the command. The module `json` stands in for the command's.
#[path = "../../src/cli/explain/database/command.rs"]
mod command;
#[allow(dead_code)]
#[path = "../../src/cli/explain/database/entry.rs"]
mod entry;

mod json {
    pub fn report(_: &optdef::Diagnostics) -> serde_json::Value {
        serde_json::json!({})
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_in_file = |place: entry::DatabasePlace| assert!(place.line <= text.split('\n').count());
    let mut mended = text.to_owned();
    entry::drop_last_comma(&mut mended);
    match entry::entries(&mended, hip::TABLE) {
        Err((_, place)) => is_in_file(place),
        Ok(entries) => entries.for_each(|entry| {
            is_in_file(entry.place);
            match entry.command.map(|it| Parser::new(hip::TABLE).parse_command_line(&it.line)) {
                Ok(Ok(options)) => laws::harmless(&options.warnings()),
                Ok(Err(refusal)) => laws::harmless(&refusal),
                Err(_) => {}
            }
        }),
    }
});
