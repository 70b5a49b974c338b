//! An edit gives a harmless report, or options that obey every law.
//!
//! After the first NUL comes a byte for the place, and then the new words, one on each line.

#![no_main]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use optdef::table::Schema;
use optdef_fuzz::{Case, Check, laws, with_some_table};

struct Edits;

impl Check for Edits {
    fn run<S: Schema>(schema: S, case: &Case<'_>) {
        let (case, edit) = case.split_at_nul();
        let Some((&place, words)) = edit.split_first() else { return };
        let words = Vec::from_iter(words.split(|&byte| byte == b'\n').map(OsStr::from_bytes));
        let parser = case.parser(schema);
        if let Ok(options) = case.parse(&parser) {
            laws::edits_agree(&parser, &options, usize::from(place % 8), &words);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| with_some_table::<Edits>(data));
