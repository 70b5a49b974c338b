//! Any bytes give a harmless report, or a table that passes every check.
//!
//! The first byte chooses the tool's switches.

#![no_main]

use optdef::codegen::TableFile;
use optdef::import::llvm::{self, Switches};
use optdef_fuzz::laws;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&switches, dump)) = data.split_first() else { return };
    match llvm::parse("options.json", dump, Switches::from_bits_truncate(switches)) {
        Ok(import) => {
            laws::harmless(import.notes());
            TableFile::parse("imported", import.toml()).unwrap();
        }
        Err(faults) => laws::harmless(&faults),
    }
});
