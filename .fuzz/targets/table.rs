//! Any text gives a harmless report, or a table that can be printed and parsed with.
//!
//! What follows the first NUL is options for the table.

#![no_main]

use optdef::codegen::TableFile;
use optdef::doc::{Audience, Manual};
use optdef_fuzz::{Case, laws};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == 0);
    let file = match TableFile::parse("fuzz", &String::from_utf8_lossy(parts.next().unwrap())) {
        Ok(file) => file,
        Err(faults) => return laws::harmless(&faults),
    };
    let manual = Manual::new(file.table()).audience(Audience::Internal);
    std::hint::black_box((file.to_rust(), manual.help(80), manual.markdown(), manual.man()));

    if let Some(case) = parts.next().and_then(Case::new) {
        let parser = case.parser(file.table());
        let result = case.parse(&parser);
        laws::consistent(&parser, &result);
        result.iter().for_each(|options| laws::round_trip(&parser, options));
    }
});
