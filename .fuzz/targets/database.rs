//! Each entry of a compilation database is parsed, or reported at a place in the file.

#![no_main]

use std::io::ErrorKind;
use std::path::Path;

use optdef::{Parser, hip};
use optdef_fuzz::laws;

// The reader is part of the command. These two modules give it what it has there.
#[allow(dead_code)]
#[path = "../../src/cli/explain/database/entry.rs"]
mod entry;

mod explain {
    pub type Options = optdef::Options<'static, optdef::table::LoadedVariables<'static>>;
}

mod json {
    pub fn report(_: &optdef::Diagnostics) -> serde_json::Value {
        serde_json::json!({})
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // With this reader, no input makes the target open a file.
    let parser = Parser::new(hip::TABLE).response_files_from(|_| Err(ErrorKind::NotFound.into()));
    let is_in_file = |fault: entry::DatabaseFault| assert!(fault.line <= text.split('\n').count());
    match entry::entries(text, false) {
        Err(fault) => is_in_file(fault),
        Ok(entries) => entries.for_each(|entry| match entry {
            Err(fault) => is_in_file(fault),
            Ok(entry) => match entry.parse(&parser, Path::new("")) {
                Ok(options) => laws::harmless(&options.warnings()),
                Err(refusal) => laws::harmless(&refusal),
            },
        }),
    }
});
