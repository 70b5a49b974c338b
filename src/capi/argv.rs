//! Arrays of strings for C, which end with a null pointer.

use std::ffi::{OsStr, c_char};

use super::bytes::from_text;
use crate::options::SinkArgs;
use crate::parse::Record;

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
        let mut text = Vec::new();
        let offsets = items.map(|item| append(item.as_ref(), &mut text)).collect();
        Self::from_offsets(text, offsets)
    }

    /// The arguments of the sink at this `position`. Most are pieces of the input, in its
    /// order. So the input is copied once, and such a piece only needs a zero after it in that copy.
    #[inline]
    pub fn of_sink(record: &Record<'_>, position: usize) -> Self {
        let arguments = SinkArgs::new(record, position);
        // Elsewhere C's bytes are not those of the `OsStr`.
        if !cfg!(unix) {
            return Self::new(arguments);
        }
        let mut source = record.texts.input.as_encoded_bytes();
        let mut text = Vec::with_capacity(source.len() + ADDED_BYTES);
        let mut offsets = Vec::with_capacity(text.capacity() / OPTION_BYTES);
        text.extend_from_slice(source);
        text.push(0);
        // From here to the end of `source`, the copy is still whole.
        let mut uncut = 0;
        for argument in arguments {
            let bytes = argument.as_encoded_bytes();
            let start_in = |source: &[u8]| {
                let start = bytes.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
                (uncut..source.len()).contains(&start).then_some(start)
            };
            let start = start_in(source).or_else(|| {
                // At the first `-D X`, the pieces start to come from a twin of the input with `-DX`.
                let twin = record.joined.get()?;
                let start = start_in(twin)?;
                text[start..twin.len()].copy_from_slice(&twin[start..]);
                source = twin;
                Some(start)
            });
            offsets.push(match start {
                Some(start) => {
                    text[start + bytes.len()] = 0;
                    uncut = start + bytes.len() + 1;
                    start
                }
                None => append(&argument, &mut text),
            });
        }
        Self::from_offsets(text, offsets)
    }

    /// The text may move while it grows, so its strings get their addresses only at the end.
    #[inline]
    fn from_offsets(text: Vec<u8>, mut offsets: Vec<usize>) -> Self {
        let base = text.as_ptr().expose_provenance();
        offsets.iter_mut().for_each(|offset| *offset += base);
        offsets.push(0);
        Self { _text: text, addresses: offsets }
    }

    /// The array, and its length without the null pointer.
    pub fn as_array(&self) -> (*const *const c_char, usize) {
        (self.addresses.as_ptr().cast(), self.addresses.len() - 1)
    }
}

/// Adds `item` and a zero to `text`, and gives the offset of its start.
#[inline]
fn append(item: &OsStr, text: &mut Vec<u8>) -> usize {
    let start = text.len();
    text.extend_from_slice(&from_text(item));
    text.push(0);
    start
}
