//! Any bytes give a harmless report, or a table that passes every check.

#![no_main]

use optdef::codegen::TableFile;
use optdef_fuzz::laws;

libfuzzer_sys::fuzz_target!(|data: &[u8]| match optdef::import::parse("OPTIONS.def", data) {
    Ok(import) => {
        laws::harmless(import.notes());
        TableFile::parse("imported", import.toml()).unwrap();
    }
    Err(faults) => laws::harmless(&faults),
});
