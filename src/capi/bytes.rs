//! Carries the bytes of a C string, in whatever encoding, through an `OsStr` and back unchanged.
//!
//! On Unix an `OsStr` is any bytes, and nothing is converted. On Windows it is Unicode, so there
//! each byte that is not part of UTF-8 travels as a private-use character, its *stand-in*.

use std::borrow::Cow;
use std::ffi::OsStr;

use crate::common::text::stand_in::{self, byte_behind};

/// The text that [`from_text`] turns back into exactly `bytes`.
#[inline]
pub(super) fn to_text(bytes: &[u8]) -> Cow<'_, OsStr> {
    if cfg!(unix) {
        return Cow::Borrowed(crate::common::text::os_str(bytes));
    }
    match with_stand_ins(bytes) {
        Cow::Borrowed(text) => Cow::Borrowed(text.as_ref()),
        Cow::Owned(text) => Cow::Owned(text.into()),
    }
}

/// The bytes that C gets for `text`, which may be any piece or join of results of [`to_text`].
#[inline]
pub(super) fn from_text(text: &OsStr) -> Cow<'_, [u8]> {
    let encoded = text.as_encoded_bytes();
    if cfg!(unix) { Cow::Borrowed(encoded) } else { without_stand_ins(encoded) }
}

fn stand_in(byte: u8) -> char {
    char::from_u32(stand_in::BASE + u32::from(byte)).expect("every stand-in is a character")
}

fn has_stand_in(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|c| byte_behind(c).is_some())
}

fn with_stand_ins(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !has_stand_in(text)) {
        return Cow::Borrowed(text);
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match byte_behind(c) {
                // The caller's own use of such a character must not come back as one byte.
                Some(_) => text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(stand_in)),
                None => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    Cow::Owned(text)
}

fn without_stand_ins(encoded: &[u8]) -> Cow<'_, [u8]> {
    if !encoded.utf8_chunks().any(|chunk| has_stand_in(chunk.valid())) {
        return Cow::Borrowed(encoded);
    }
    let mut bytes = Vec::new();
    for chunk in encoded.utf8_chunks() {
        for c in chunk.valid().chars() {
            match byte_behind(c) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes.extend(chunk.invalid());
    }
    Cow::Owned(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_unchanged() {
        let own_stand_in = stand_in(0xe9).to_string();
        let pieces: [&[u8]; 7] = [
            b"-I ",
            b"Ren\xe9",
            "Ren\u{e9}".as_bytes(),
            b"\x95\x5c",
            b"\xed\xa0\x80",
            &own_stand_in.as_bytes()[..3],
            own_stand_in.as_bytes(),
        ];
        let single_bytes = (0..=255).map(|byte| vec![byte]);
        let pieces: Vec<_> = pieces.map(Vec::from).into_iter().chain(single_bytes).collect();
        for first in &pieces[..7] {
            for bytes in pieces.iter().map(|second| [&first[..], second].concat()) {
                assert_eq!(without_stand_ins(with_stand_ins(&bytes).as_bytes()), &bytes[..]);
                assert_eq!(from_text(&to_text(&bytes)), &bytes[..]);
            }
        }
    }

    #[test]
    fn utf8_is_not_copied() {
        assert!(matches!(with_stand_ins("Ren\u{e9}".as_bytes()), Cow::Borrowed("Ren\u{e9}")));
    }
}
