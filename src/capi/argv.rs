//! Arrays of strings for C, which end with a null pointer.

use std::ffi::{OsStr, c_char};

use super::bytes::from_text;
use crate::options::SinkArgs;
use crate::parse::{Entry, Record};
use crate::table::data::{Kind, Set, Spelling};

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

    /// What [`SinkArgs`] gives for the sink at `position`. Most arguments stand in the input as they
    /// are, so the input is copied once, and such an argument only gets a zero after it in that copy.
    #[inline(never)]
    pub fn of_sink(record: &Record<'_>, position: usize) -> Self {
        // Elsewhere C's bytes are not those of an `OsStr`.
        if !cfg!(unix) {
            return Self::new(SinkArgs::new(record, position));
        }
        let (input, sink) = (record.texts.input.as_encoded_bytes(), Set::of(position));
        let mut text = Vec::with_capacity(input.len() + ADDED_BYTES);
        let mut offsets = Vec::with_capacity(text.capacity() / OPTION_BYTES);
        text.extend_from_slice(input);
        text.push(0);
        for start in record.table.sink_starts.get(position).copied().unwrap_or_default() {
            offsets.push(append(start.as_ref(), &mut text));
        }

        let mut rest = &record.entries[..];
        while let [entry, later @ ..] = rest {
            let spelling = record.table.spellings.get(usize::from(entry.spelling));
            let verbatim = spelling.filter(|it| it.verbatim_sinks.meets(sink));
            let copy = &mut text[..=input.len()];
            let taken = verbatim.map_or(0, |it| cut_run(copy, it, rest, &mut offsets));
            if taken == 0 && spelling.is_some_and(|it| it.sinks.meets(sink)) {
                let index = record.entries.len() - rest.len();
                let mut add = |argument: &OsStr| offsets.push(append(argument, &mut text));
                SinkArgs::of_entry(record, position, index, &mut add);
            }
            rest = if taken == 0 { later } else { &rest[taken..] };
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

/// Makes a string in the `copy` of the input for each of the first `entries`, for as long as they
/// have this `spelling` and stand in the input. `-D X` becomes `-DX`. Gives how many it took.
#[inline(never)]
fn cut_run(
    copy: &mut [u8],
    spelling: &Spelling,
    entries: &[Entry],
    offsets: &mut Vec<usize>,
) -> usize {
    let (name, is_separate) =
        (spelling.name.as_bytes(), matches!(spelling.kind, Kind::Separate(_)));
    let (first, before) = (entries[0].spelling, offsets.len());
    for entry in entries {
        let value = entry.value.range();
        // The name must not reach back into an earlier word, as when it ends a response file.
        let has_room = value.start >= entry.span.range().start + name.len();
        if entry.spelling != first || !has_room || value.end >= copy.len() {
            break;
        }
        let start = value.start - name.len();
        copy[value.end] = 0;
        if is_separate {
            match (&mut copy[start..value.start], name) {
                // Nearly every such name is a letter, which is not worth a call to `memcpy`.
                ([first, second], &[prefix, letter]) => (*first, *second) = (prefix, letter),
                (place, name) => place.copy_from_slice(name),
            }
        }
        offsets.push(start);
    }
    offsets.len() - before
}

/// Adds `item` and a zero to `text`, and gives the offset of its start.
#[inline]
fn append(item: &OsStr, text: &mut Vec<u8>) -> usize {
    let start = text.len();
    text.extend_from_slice(&from_text(item));
    text.push(0);
    start
}
