//! Each entry of a compilation database is parsed, or reported at a place in the file.

#![no_main]

use optdef::__command::database_entries;
use optdef::{Parser, hip};
use optdef_fuzz::laws;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_in_file = |line: usize| assert!(line <= text.split('\n').count());
    match database_entries(&mut text.to_owned(), hip::TABLE) {
        Err((_, place)) => is_in_file(place.line),
        Ok(entries) => entries.for_each(|entry| {
            is_in_file(entry.place.line);
            match entry.command.map(|it| Parser::new(hip::TABLE).parse_command_line(&it.line)) {
                Ok(Ok(options)) => laws::harmless(&options.warnings()),
                Ok(Err(refusal)) => laws::harmless(&refusal),
                Err(error) => laws::harmless(&error.into()),
            }
        }),
    }
});
