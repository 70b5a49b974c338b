//! Any bytes give a harmless report, or a table that passes every check.

#![no_main]

use optdef::codegen::TableFile;
use optdef_fuzz::laws;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A base has to be loaded for each input, which is slow, so only a part of them get one.
    let imported = match data.len() % 8 {
        0 => optdef::import::read("OPTIONS.def", data, Some("opencl")),
        _ => optdef::import::read("OPTIONS.def", data, None),
    };
    match imported {
        Ok(import) => {
            laws::harmless(import.notes());
            TableFile::parse("imported", import.toml()).unwrap();
        }
        Err(faults) => laws::harmless(&faults),
    }
});
