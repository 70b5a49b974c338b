//! Text files as people save them.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why a text file could not be read.
#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    /// The file has more bytes than the limit that this holds.
    TooLarge(usize),
    /// The bytes are not text in an encoding that is read here. The string says what they are.
    Encoding(&'static str),
    /// This line holds a NUL character, as a binary file does, or UTF-16 without a byte-order mark.
    Nul {
        line: usize,
    },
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
            Self::Nul { line } => write!(f, "line {line} holds a NUL character; save it as UTF-8"),
        }
    }
}

/// Reads the file at `path` with [`read_text`].
pub(crate) fn read_text_file(path: &Path, limit: usize) -> Result<OsString, ReadError> {
    read_text(File::open(path).map_err(ReadError::Io)?, limit)
}

/// Reads the file at `path` with [`read_text_bytes`].
#[allow(dead_code, reason = "only the features that load tables use this")]
pub(crate) fn read_file_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    read_text_bytes(File::open(path).map_err(ReadError::Io)?, limit)
}

/// [`read_text_bytes`] as an `OsString`, which on Windows holds only Unicode.
pub(crate) fn read_text(reader: impl Read, limit: usize) -> Result<OsString, ReadError> {
    let bytes = read_text_bytes(reader, limit)?;
    #[cfg(unix)]
    return Ok(std::os::unix::ffi::OsStringExt::from_vec(bytes));
    #[cfg(not(unix))]
    return String::from_utf8(bytes).map(OsString::from).or(Err(ReadError::Encoding("not UTF-8")));
}

/// Reads text of at most `limit` bytes, and stops reading right after the limit.
///
/// A byte-order mark is removed, and UTF-16 that has one becomes UTF-8. Other bytes pass through.
/// A NUL character is refused, since C would take it for the end of the text.
pub(crate) fn read_text_bytes(reader: impl Read, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut reader = reader.take((limit as u64).saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(ReadError::Io)?;
    if bytes.len() > limit {
        return Err(ReadError::TooLarge(limit));
    }
    match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => bytes = from_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => bytes = from_utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    if bytes.contains(&0) {
        let before = bytes.iter().take_while(|&&byte| byte != 0);
        return Err(ReadError::Nul { line: 1 + before.filter(|&&byte| byte == b'\n').count() });
    }
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, ReadError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok();
    let text = text.filter(|_| odd_byte.is_empty());
    text.map(String::into_bytes).ok_or(ReadError::Encoding("damaged UTF-16"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_right_after_the_limit() {
        assert_eq!(read_text(&b"abcd"[..], 4).unwrap(), "abcd");
        let mut source = io::repeat(b'a').take(100);
        assert!(matches!(read_text(&mut source, 4), Err(ReadError::TooLarge(4))));
        assert_eq!(source.limit(), 95);
    }
}
