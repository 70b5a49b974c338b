//! Arrays of strings for C, which end with a null pointer.

use std::ffi::{OsStr, c_char};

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
        Self::cut_from(OsStr::new(""), items)
    }

    /// For items of which most are pieces of `input`, as a sink's are. It copies the input once,
    /// and ends each such piece where it lies in the copy. That is cheaper than a copy of each.
    #[inline]
    pub fn cut_from(input: &OsStr, items: impl Iterator<Item: AsRef<OsStr>>) -> Self {
        let input = input.as_encoded_bytes();
        let mut text = Vec::with_capacity(input.len() + ADDED_BYTES);
        text.extend_from_slice(input);
        text.push(0);
        let mut addresses = Vec::with_capacity(text.capacity() / OPTION_BYTES);
        // The copy is still the input from here on. Before that it may have been given zeros.
        let mut intact = 0;
        for item in items {
            let item = item.as_ref().as_encoded_bytes();
            let start = item.as_ptr().addr().wrapping_sub(input.as_ptr().addr());
            if intact <= start && start < input.len() && start + item.len() <= input.len() {
                text[start + item.len()] = 0;
                intact = start + item.len() + 1;
                addresses.push(start);
            } else {
                addresses.push(text.len());
                text.extend_from_slice(item);
                text.push(0);
            }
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

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn pieces_may_touch_overlap_repeat_and_come_in_any_order() {
        let input = "-DA -DB=1,2";
        let items = [&input[..3], "own", &input[4..6], &input[6..], &input[4..], &input[..2], ""];
        let argv = Argv::cut_from(input.as_ref(), items.iter());
        let (array, count) = argv.as_array();
        // SAFETY: the array has `count` terminated strings.
        let read = |at| unsafe { CStr::from_ptr(*array.add(at)) }.to_str().unwrap();
        assert_eq!((0..count).map(read).collect::<Vec<_>>(), items);
    }
}
