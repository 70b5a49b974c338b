//! Text files as people save them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::{error, fmt};

/// Why a text file could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The system refused.
    Io(io::Error),
    /// The file has more bytes than the limit that this holds.
    TooLarge(usize),
    /// The file is in an encoding that cannot be read without guessing.
    Encoding(&'static str),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::TooLarge(limit) if limit % (1 << 20) == 0 => {
                write!(f, "it is larger than the limit of {} MiB", limit >> 20)
            }
            Self::TooLarge(limit) => write!(f, "it is larger than the limit of {limit} bytes"),
            Self::Encoding(problem) => write!(f, "it is {problem}; save it as UTF-8"),
        }
    }
}

impl error::Error for ReadError {}

/// Reads the file at `path` with [`read_text`].
pub fn read_text_file(path: &Path, limit: usize) -> Result<OsString, ReadError> {
    read_text(File::open(path).map_err(ReadError::Io)?, limit)
}

/// Reads text of at most `limit` bytes, and stops reading right after the limit.
///
/// A byte-order mark is removed, and UTF-16 that has one is decoded. On Unix, other bytes that are
/// not UTF-8 pass through.
///
/// ```
/// let saved_by_notepad = b"\xff\xfe-\0g\0";
/// assert_eq!(optdef::text::read_text(&saved_by_notepad[..], 1024)?, "-g");
/// # Ok::<(), optdef::text::ReadError>(())
/// ```
pub fn read_text(reader: impl Read, limit: usize) -> Result<OsString, ReadError> {
    let mut bytes = Vec::new();
    let mut reader = reader.take((limit as u64).saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(ReadError::Io)?;
    if bytes.len() > limit {
        return Err(ReadError::TooLarge(limit));
    }
    decode(&bytes).map_err(ReadError::Encoding)
}

fn decode(bytes: &[u8]) -> Result<OsString, &'static str> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err("UTF-32"),
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, _, ..] => Err("UTF-16 without a byte-order mark"),
        _ if !super::is_portable(bytes) => Err("not UTF-8"),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Ok(super::os_str(rest).to_owned()),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<OsString, &'static str> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd_byte.is_empty());
    text.map(OsString::from).ok_or("damaged UTF-16")
}
