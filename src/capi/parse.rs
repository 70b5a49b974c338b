//! Making and freeing handles.

use std::ffi::OsStr;

use super::boundary::{Text, array, caught, os_str};
use super::catalog;
use super::handle::{Handle, Refusal};
use super::parser::{Flags, Setup};
use super::table::Source;
use crate::common::limits;
use crate::parse::source::Elements;

const NOT_UTF8: &str = "the options are not UTF-8, which they must be on this system";

#[derive(Clone, Copy)]
enum Input<'c> {
    String(&'c Text),
    /// `None` if the array is null or its count impossible.
    Array(Option<&'c [Text]>),
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parse(text: Text, flags: u32) -> Box<Handle> {
    with_bundled(Input::String(&text), None, flags)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parse_with_profile(text: Text, profile: Text, flags: u32) -> Box<Handle> {
    with_bundled(Input::String(&text), Some(&profile), flags)
}

/// # Safety
///
/// `args` is null, or points to `count` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_parse_args(args: *const Text, count: usize, flags: u32) -> Box<Handle> {
    // SAFETY: the caller's promise is the same.
    with_bundled(Input::Array(unsafe { array(args, count) }), None, flags)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_parse(table: Option<&Source>, text: Text, flags: u32) -> Box<Handle> {
    with_table(table, Input::String(&text), flags)
}

/// # Safety
///
/// As for [`optdef_parse_args`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_table_parse_args(
    table: Option<&Source>,
    args: *const Text,
    count: usize,
    flags: u32,
) -> Box<Handle> {
    // SAFETY: the caller's promise is the same.
    with_table(table, Input::Array(unsafe { array(args, count) }), flags)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_parse(parser: Option<&Setup>, text: Text) -> Box<Handle> {
    with_parser(parser, Input::String(&text))
}

/// # Safety
///
/// As for [`optdef_parse_args`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_parser_parse_args(
    parser: Option<&Setup>,
    args: *const Text,
    count: usize,
) -> Box<Handle> {
    // SAFETY: the caller's promise is the same.
    with_parser(parser, Input::Array(unsafe { array(args, count) }))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_clone(options: Option<&Handle>) -> Option<Box<Handle>> {
    caught(|| options.map(|options| Box::new(options.copy()))).flatten()
}

#[unsafe(no_mangle)]
extern "C" fn optdef_free(options: Option<Box<Handle>>) {
    drop(options);
}

fn with_bundled(input: Input<'_>, profile: Option<&Text>, bits: u32) -> Box<Handle> {
    handle(|| {
        let flags = Flags::checked(bits)?;
        if flags.contains(Flags::HIP | Flags::LINK) {
            return Err("OPTDEF_PARSE_LINK does not go with OPTDEF_PARSE_HIP".into());
        }
        let catalog = if flags.contains(Flags::HIP) { &catalog::HIP } else { &catalog::OPENCL };
        let mut setup = Setup::new(catalog, flags - Flags::HIP)?;
        if let Some(profile) = profile {
            setup.set_profile(bounded(profile).ok_or(NOT_UTF8)?);
        }
        parse(&setup, input)
    })
}

fn with_table(table: Option<&Source>, input: Input<'_>, bits: u32) -> Box<Handle> {
    handle(|| {
        let catalog = table.ok_or("the table is null")?.catalog()?;
        parse(&Setup::new(catalog, Flags::checked(bits)?)?, input)
    })
}

fn with_parser(parser: Option<&Setup>, input: Input<'_>) -> Box<Handle> {
    handle(|| parse(parser.ok_or("the parser is null")?, input))
}

/// A call that is at fault gets a handle too, whose log is the message.
#[inline]
fn handle(parse: impl FnOnce() -> Result<Box<Handle>, String>) -> Box<Handle> {
    let parsed = caught(parse).unwrap_or_else(|| Err("a fault in optdef stopped the parse".into()));
    parsed.unwrap_or_else(|message| Box::new(Handle::new(Err(Refusal::Call(message)), None)))
}

#[inline]
fn parse(setup: &Setup, input: Input<'_>) -> Result<Box<Handle>, String> {
    let mut handle = match input {
        Input::String(text) => {
            (setup.catalog.parse)(setup, bounded(text).ok_or(NOT_UTF8)?.to_owned(), None)
        }
        Input::Array(Some(elements)) => parse_array(setup, elements)?,
        Input::Array(None) => Err("the array of arguments is null, or its count is wrong")?,
    };
    if setup.warnings.is_some() {
        handle.warnings.clone_from(&setup.warnings);
    }
    Ok(handle)
}

#[inline(never)]
fn parse_array(setup: &Setup, array: &[Text]) -> Result<Box<Handle>, &'static str> {
    if cfg!(not(unix)) && array.iter().any(|it| os_str(it.bytes()).is_none()) {
        return Err(NOT_UTF8);
    }
    let mut elements = Elements::new();
    Ok(match elements.join(array.iter().map(|it| os_str(it.bytes()).unwrap_or_default())) {
        Ok(text) => (setup.catalog.parse)(setup, text, Some(elements.words())),
        Err(error) => Box::new(Handle::new(Err(Refusal::Input(error.into())), None)),
    })
}

/// A string past the limit is refused whatever it says, so no more is copied than shows that. The
/// cut has four places to try, since some systems need it to fall between characters.
#[inline]
pub(super) fn bounded(text: &Text) -> Option<&OsStr> {
    let bytes = text.bytes();
    let mut ends = limits::INPUT_BYTES + 1..bytes.len().min(limits::INPUT_BYTES + 5);
    ends.find_map(|end| os_str(&bytes[..end])).or_else(|| os_str(bytes))
}
