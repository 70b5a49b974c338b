//! Parsing the arguments of `main`, which prints help or errors and then exits.

use std::ffi::{OsStr, OsString, c_int};
use std::io::Write;

use super::parse::new_parser;
use crate::capi::boundary::{CText, array, caught};
use crate::capi::handle::{Content, optdef_options};
use crate::capi::table::optdef_table;
use crate::emit::doc::Program;

/// The exit status for a fault of the program itself, which is not its user's.
const FAULT: i32 = 1;

/// # Safety
///
/// `argv` is null, or points to `argc` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_table_parse_main(
    table: Option<&optdef_table>,
    argc: c_int,
    argv: *const CText,
    flags: u32,
) -> Box<optdef_options> {
    // SAFETY: the caller's promise is the same.
    let argv = usize::try_from(argc).ok().and_then(|count| unsafe { array(argv, count) });
    let message = match caught(|| parse_main(table, argv, flags)) {
        Some(Ok(options)) => return options,
        Some(Err(message)) => message,
        None => "a fault in optdef stopped the parse".into(),
    };
    // Nothing is left to do about a standard error that cannot be written.
    let _ = writeln!(std::io::stderr(), "error: {message}");
    std::process::exit(FAULT)
}

fn parse_main(
    table: Option<&optdef_table>,
    argv: Option<&[CText]>,
    flags: u32,
) -> Result<Box<optdef_options>, String> {
    let parser = new_parser(table, flags)?;
    let words = words(argv.ok_or("argv is null, or argc is wrong")?);
    let program = Program::at(words.first().map_or(OsStr::new(""), OsString::as_os_str));
    let options = program.parse_args(&parser.parser, words.iter().skip(1));
    let options = options.unwrap_or_else(|reply| std::process::exit(reply.print().into()));
    options.warnings().print();
    parser.warnings.iter().for_each(|warnings| warnings.print());
    Ok(Box::new(optdef_options::new(Content::Accepted(options, parser.catalog), parser.warnings)))
}

#[cfg(not(windows))]
fn words(argv: &[CText]) -> Vec<OsString> {
    argv.iter().map(|word| word.text().into_owned()).collect()
}

#[cfg(windows)]
fn words(argv: &[CText]) -> Vec<OsString> {
    crate::capi::windows::main_arguments(&Vec::from_iter(argv.iter().map(CText::bytes)))
}
