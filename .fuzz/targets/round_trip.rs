//! Whatever is accepted renders to arguments and strings that parse to an equal result.

#![no_main]

use optdef::table::Schema;
use optdef_fuzz::{Case, Check, laws, with_some_table};

struct RoundTrip;

impl Check for RoundTrip {
    fn run<S: Schema>(schema: S, case: &Case<'_>) {
        let parser = case.parser(schema);
        if let Ok(options) = case.parse(&parser) {
            laws::round_trip(&parser, &options);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| with_some_table::<RoundTrip>(data));
