//! What the C interface asks of Windows, where C's strings are in the ANSI code page.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use super::bytes::{from_text, to_text};
use crate::common::limits;

const CP_ACP: u32 = 0;
const MB_ERR_INVALID_CHARS: u32 = 8;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn MultiByteToWideChar(
        code_page: u32,
        flags: u32,
        bytes: *const u8,
        byte_count: i32,
        units: *mut u16,
        unit_room: i32,
    ) -> i32;
    fn WideCharToMultiByte(
        code_page: u32,
        flags: u32,
        units: *const u16,
        unit_count: i32,
        bytes: *mut u8,
        byte_room: i32,
        default_char: *const u8,
        used_default_char: *mut i32,
    ) -> i32;
}

/// The file that a C caller means by `text`: its bytes are UTF-8, or else in the ANSI code page.
pub(super) fn path(text: &OsStr) -> PathBuf {
    let bytes = from_text(text);
    match str::from_utf8(&bytes) {
        Ok(utf8) => utf8.into(),
        Err(_) => from_ansi(&bytes).unwrap_or_else(|| text.to_owned()).into(),
    }
}

/// Reads a response file for a C caller, so that bytes that are not UTF-8 pass through.
pub(super) fn read_response_file(name: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let past_limit = limits::INPUT_BYTES as u64 + 1;
    File::open(path(name.as_os_str()))?.take(past_limit).read_to_end(&mut bytes)?;
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    Ok(if is_utf16 { bytes } else { to_text(&bytes).into_owned().into_encoded_bytes() })
}

/// The arguments of `main`, with the program's name, as Unicode.
///
/// The C runtime has put the command line into the ANSI code page, which lacks most characters. So
/// an item of `argv` gives way to the word of the command line that it was made from. An item that
/// the caller has added or changed has no such word, and keeps its bytes.
pub(super) fn main_arguments(argv: &[&[u8]]) -> Vec<OsString> {
    let words = Vec::from_iter(std::env::args_os().map(|word| (to_ansi(&word), word)));
    let original = |at: usize, bytes: &[u8]| {
        let fits = |(ansi, _): &&(Option<Vec<u8>>, OsString)| ansi.as_deref() == Some(bytes);
        let in_place = words.get(at).filter(|_| words.len() == argv.len()).filter(fits);
        let elsewhere = || {
            let mut fitting = words.iter().filter(fits);
            fitting.next().filter(|&first| fitting.all(|other| other == first))
        };
        in_place.or_else(elsewhere).map(|(_, word)| word.as_encoded_bytes())
    };
    let items = argv.iter().enumerate();
    items.map(|(at, bytes)| to_text(original(at, bytes).unwrap_or(bytes)).into_owned()).collect()
}

/// `None` if the code page has no such bytes.
fn from_ansi(bytes: &[u8]) -> Option<OsString> {
    // No byte gives more than one unit.
    let count = i32::try_from(bytes.len()).ok()?;
    let mut units = vec![0; bytes.len()];
    let (from, to) = (bytes.as_ptr(), units.as_mut_ptr());
    // SAFETY: both arrays have `count` items.
    let written =
        unsafe { MultiByteToWideChar(CP_ACP, MB_ERR_INVALID_CHARS, from, count, to, count) };
    (written > 0).then(|| OsString::from_wide(&units[..written as usize]))
}

/// The bytes that the C runtime makes of `text`, with substitutes for what the code page lacks.
fn to_ansi(text: &OsStr) -> Option<Vec<u8>> {
    // No unit gives more than four bytes.
    let units = Vec::from_iter(text.encode_wide());
    let mut bytes = vec![0; units.len() * 4];
    let (count, room) = (i32::try_from(units.len()).ok()?, i32::try_from(bytes.len()).ok()?);
    let (from, to) = (units.as_ptr(), bytes.as_mut_ptr());
    // SAFETY: the arrays have `count` and `room` items, and the last two arguments may be null.
    let written =
        unsafe { WideCharToMultiByte(CP_ACP, 0, from, count, to, room, null(), null_mut()) };
    bytes.truncate(usize::try_from(written).ok()?);
    (written > 0).then_some(bytes)
}
