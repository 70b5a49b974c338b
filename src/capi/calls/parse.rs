//! Making and freeing options and parsers.

use crate::capi::boundary::{CText, Out, answer, array, caught, optdef_status, required, status};
use crate::capi::handle::{Content, optdef_options};
use crate::capi::parser::{optdef_parser, quoting};
use crate::capi::table::{catalog, optdef_table};
use crate::parse::source::Elements;

#[unsafe(no_mangle)]
extern "C" fn optdef_table_parse(
    table: Option<&optdef_table>,
    text: CText,
    flags: u32,
) -> Box<optdef_options> {
    handle(|| Ok(new_parser(table, flags)?.parse(text.text().into_owned(), None)))
}

/// # Safety
///
/// `args` is null, or points to `count` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_table_parse_args(
    table: Option<&optdef_table>,
    args: *const CText,
    count: usize,
    flags: u32,
) -> Box<optdef_options> {
    // SAFETY: the caller's promise is the same.
    handle(|| parse_array(&new_parser(table, flags)?, unsafe { array(args, count) }))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_parse(
    parser: Option<&optdef_parser>,
    text: CText,
) -> Box<optdef_options> {
    handle(|| Ok(parser.ok_or(NO_PARSER)?.parse(text.text().into_owned(), None)))
}

/// # Safety
///
/// As for [`optdef_table_parse_args`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_parser_parse_args(
    parser: Option<&optdef_parser>,
    args: *const CText,
    count: usize,
) -> Box<optdef_options> {
    // SAFETY: the caller's promise is the same.
    handle(|| parse_array(parser.ok_or(NO_PARSER)?, unsafe { array(args, count) }))
}

const NO_PARSER: &str = "the parser is null";
const NO_ARRAY: &str = "the array of arguments is null, or its count is wrong";

#[inline(always)]
pub(super) fn new_parser(
    table: Option<&optdef_table>,
    flags: u32,
) -> Result<optdef_parser, String> {
    let catalog = table.ok_or("the table is null")?.catalog();
    optdef_parser::new(catalog.map_err(|fault| fault.to_string_lossy())?, flags)
}

/// A call that is at fault gets a handle too, whose log is the message.
#[inline]
fn handle(parse: impl FnOnce() -> Result<Box<optdef_options>, String>) -> Box<optdef_options> {
    let parsed = caught(parse).unwrap_or_else(|| Err("a fault in optdef stopped the parse".into()));
    parsed.unwrap_or_else(|message| refusal(Content::BadCall(message)))
}

#[cold]
fn refusal(content: Content) -> Box<optdef_options> {
    Box::new(optdef_options::new(content, None))
}

#[inline(never)]
fn parse_array(
    parser: &optdef_parser,
    array: Option<&[CText]>,
) -> Result<Box<optdef_options>, String> {
    let mut elements = Elements::new();
    Ok(match elements.join(array.ok_or(NO_ARRAY)?.iter().map(CText::text)) {
        Ok(text) => parser.parse(text, Some(elements.words())),
        Err(error) => refusal(Content::Refused(error.into())),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_ok(options: Option<&optdef_options>) -> bool {
    options.is_some_and(|options| options.catalog().is_ok())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_clone(options: Option<&optdef_options>) -> Option<Box<optdef_options>> {
    let optdef_options { content, notes, .. } = options?;
    caught(|| Box::new(optdef_options::new(content.clone(), notes.clone())))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_free(options: Option<Box<optdef_options>>) {
    drop(options);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_new(
    table: Option<&optdef_table>,
    flags: u32,
    parser: Out<'_, Box<optdef_parser>>,
) -> optdef_status {
    answer(parser, || {
        optdef_parser::new(catalog(table)?, flags)
            .map(Box::new)
            .map_err(|_| optdef_status::BadArgument)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_free(parser: Option<Box<optdef_parser>>) {
    drop(parser);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_mode(
    parser: Option<&mut optdef_parser>,
    mode: u32,
) -> optdef_status {
    status(|| {
        let parser = required(parser)?;
        parser.catalog.mode(mode).map(|mode| parser.change(|it| it.mode(mode)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_quoting(
    parser: Option<&mut optdef_parser>,
    style: u32,
) -> optdef_status {
    status(|| {
        let parser = required(parser)?;
        quoting(style).map(|style| parser.change(|it| it.quoting(style)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_profile(
    parser: Option<&mut optdef_parser>,
    text: CText,
) -> optdef_status {
    status(|| required(parser).map(|parser| parser.change(|it| it.profile(text.text()))))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_source_name(
    parser: Option<&mut optdef_parser>,
    name: CText,
) -> optdef_status {
    status(|| required(parser).map(|parser| parser.change(|it| it.source_name(name.lossy()))))
}
