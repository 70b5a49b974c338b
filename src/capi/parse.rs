//! Making and freeing handles.

use std::ffi::OsStr;

use bitflags::bitflags;

use super::boundary::{Text, caught, os_str};
use super::handle::{Accepted, Handle, Refusal};
use crate::settings::Settings;
use crate::table::Schema;
use crate::{Diagnostics, Options, Parser, hip, limits, opencl};

bitflags! {
    /// `OPTDEF_PARSE_*`
    #[derive(Clone, Copy)]
    struct Flags: u32 {
        const LINK = 1;
        const INTERNAL = 2;
        const ENVIRONMENT = 4;
        const HIP = 8;
    }
}

#[derive(Clone, Copy)]
enum Input<'c> {
    String {
        text: &'c Text,
        profile: Option<&'c Text>,
    },
    Array(&'c [Text]),
    /// A null array that should have elements, or an impossible count.
    Missing,
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parse(text: Text, flags: u32) -> Box<Handle> {
    handle(Input::String { text: &text, profile: None }, flags)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parse_with_profile(text: Text, profile: Text, flags: u32) -> Box<Handle> {
    handle(Input::String { text: &text, profile: Some(&profile) }, flags)
}

/// # Safety
///
/// `args` is null, or points to `count` strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_parse_args(args: *const Text, count: usize, flags: u32) -> Box<Handle> {
    let input = match count {
        0 => Input::Array(&[]),
        // hiprtc counts in an `int`. A negative count arrives as one that no array can have.
        _ if args.is_null() || count > isize::MAX as usize / size_of::<Text>() => Input::Missing,
        // SAFETY: it is not null, so the caller vouches for `count` elements.
        _ => Input::Array(unsafe { std::slice::from_raw_parts(args, count) }),
    };
    handle(input, flags)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_clone(options: Option<&Handle>) -> Option<Box<Handle>> {
    caught(|| options.map(|options| Box::new(options.copy()))).flatten()
}

#[unsafe(no_mangle)]
extern "C" fn optdef_free(options: Option<Box<Handle>>) {
    drop(options);
}

fn handle(input: Input<'_>, flags: u32) -> Box<Handle> {
    caught(|| parse(input, flags)).unwrap_or_else(|| refused("a fault in optdef stopped the parse"))
}

fn parse(input: Input<'_>, bits: u32) -> Box<Handle> {
    let Some(flags) = Flags::from_bits(bits) else {
        return refused(&format!("unknown parse flags {:#x}", bits & !Flags::all().bits()));
    };
    match (flags.contains(Flags::HIP), flags.contains(Flags::LINK)) {
        (false, is_link) => {
            let mode = if is_link { opencl::Mode::Link } else { opencl::Mode::Compile };
            run(opencl::Schema, opencl::parser().mode(mode), input, flags, Accepted::OpenCl)
        }
        (true, false) => run(hip::Schema, hip::parser(), input, flags, Accepted::Hip),
        (true, true) => refused("OPTDEF_PARSE_LINK does not go with OPTDEF_PARSE_HIP"),
    }
}

#[inline]
fn run<S: Schema>(
    schema: S,
    mut parser: Parser<S>,
    input: Input<'_>,
    flags: Flags,
    accept: impl FnOnce(Options<'static, S::Variables<'static>>) -> Accepted,
) -> Box<Handle> {
    const NOT_UTF8: &str = "the options are not UTF-8, which they must be on this system";

    if flags.contains(Flags::INTERNAL) {
        parser = parser.internal();
    }
    let mut warnings = None;
    if flags.contains(Flags::ENVIRONMENT) {
        let settings = Settings::from_env(schema);
        parser = parser.environment(&settings);
        warnings = Some(Box::new(Diagnostics::clone(settings.warnings())));
    }
    let parsed = match input {
        Input::String { text, profile } => {
            if let Some(profile) = profile {
                let Some(profile) = bounded(profile) else { return refused(NOT_UTF8) };
                parser = parser.profile(profile);
            }
            let Some(text) = bounded(text) else { return refused(NOT_UTF8) };
            parser.parse_owned(text)
        }
        Input::Array(elements) => {
            let mut is_whole = true;
            let parsed = parser.parse_args(elements.iter().map_while(|element| {
                let element = os_str(element.bytes());
                is_whole = element.is_some();
                element
            }));
            if !is_whole {
                return refused(NOT_UTF8);
            }
            parsed
        }
        Input::Missing => return refused("the array of arguments is null, or its count is wrong"),
    };
    // With the box made first, the options are moved straight into it.
    let place = Box::new_uninit();
    match parsed {
        Ok(options) => Box::write(place, Handle::new(Ok(accept(options)), warnings)),
        Err(report) => Box::write(place, Handle::new(Err(Refusal::Input(report)), warnings)),
    }
}

/// A string past the limit is refused whatever it says, so no more is copied than shows that. The
/// cut has four places to try, since some systems need it to fall between characters.
#[inline]
fn bounded(text: &Text) -> Option<&OsStr> {
    let bytes = text.bytes();
    let mut ends = limits::INPUT_BYTES + 1..bytes.len().min(limits::INPUT_BYTES + 5);
    ends.find_map(|end| os_str(&bytes[..end])).or_else(|| os_str(bytes))
}

#[cold]
fn refused(message: &str) -> Box<Handle> {
    Box::new(Handle::new(Err(Refusal::Call(message.to_owned())), None))
}
