//! Any bytes give a result that answers every query, or a harmless report with valid suggestions.

#![no_main]

use optdef::table::Schema;
use optdef_fuzz::{Case, Check, laws, with_some_table};

struct Parse;

impl Check for Parse {
    fn run<S: Schema>(schema: S, case: &Case<'_>) {
        let parser = case.parser(schema);
        laws::consistent(&parser, &case.parse(&parser));
        if let Some(text) = case.string() {
            laws::suggestions_hold(&parser, text);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| with_some_table::<Parse>(data));
