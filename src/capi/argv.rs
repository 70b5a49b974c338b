//! Arrays of strings for C, which end with a null pointer.

use std::ffi::{OsStr, c_char};

use super::bytes::from_text;

/// Room for the arguments that a table adds to those that were written.
const ADDED_BYTES: usize = 128;

/// Few options are shorter than this, with the blank after them.
const OPTION_BYTES: usize = 8;

pub(super) struct Argv {
    /// The strings, each with a zero after it.
    _text: Vec<u8>,
    /// Their addresses, and then zero.
    addresses: Vec<usize>,
}

impl Argv {
    pub fn new(items: impl Iterator<Item: AsRef<OsStr>>) -> Self {
        Self::with_room(0, items)
    }

    /// For items that have about so many `bytes` together, as a sink has of its input's.
    #[inline]
    pub fn with_room(bytes: usize, items: impl Iterator<Item: AsRef<OsStr>>) -> Self {
        let mut text = Vec::with_capacity(bytes + ADDED_BYTES);
        let mut addresses = Vec::with_capacity(text.capacity() / OPTION_BYTES);
        for item in items {
            addresses.push(text.len());
            text.extend_from_slice(&from_text(item.as_ref()));
            text.push(0);
        }
        // The text may have moved while it grew, so until now these were only offsets.
        let base = text.as_ptr().expose_provenance();
        addresses.iter_mut().for_each(|address| *address += base);
        addresses.push(0);
        Self { _text: text, addresses }
    }

    /// The array, and its length without the null pointer.
    pub fn as_array(&self) -> (*const *const c_char, usize) {
        (self.addresses.as_ptr().cast(), self.addresses.len() - 1)
    }
}
