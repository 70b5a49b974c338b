//! Scanning a run of one option, such as `-DA -DB` or `-I a -I b`, in one loop.

use crate::parse::record::Entry;
use crate::parse::source::Span;
use crate::parse::source::plain::plain_word;
use crate::table::data::Kind;
use crate::table::names::{Match, Matcher};

/// Takes the options at the start of `text` that have the spelling which was just `found`, if its
/// name is a prefix and a letter. `end` is the address of the text's end. Gives the text that is left.
#[inline(always)]
pub(in crate::parse) fn scan_run<'t>(
    matcher: &Matcher,
    found: Match,
    text: &'t [u8],
    end: usize,
    entries: &mut Vec<Entry>,
) -> &'t [u8] {
    let &[prefix, letter] = found.spelling.name.as_bytes() else { return text };
    if !text.starts_with(&[prefix, letter]) || !found.spelling.is_plain {
        return text;
    }
    match (found.spelling.kind, matcher.bucket(prefix, letter)) {
        (Kind::Separate(1), _) => {
            take_each([prefix, letter, b' '], |_| true, found, text, end, entries)
        }
        (Kind::Joined, Some(bucket)) => {
            let starts_value = move |first| first != b'=' && !bucket.has_longer_name(first);
            take_each([prefix, letter], starts_value, found, text, end, entries)
        }
        _ => text,
    }
}

/// Takes options for as long as each is `lead` and then a value without quotes.
#[inline(never)]
fn take_each<'t, const LEN: usize>(
    lead: [u8; LEN],
    starts_value: impl Fn(u8) -> bool,
    found: Match,
    mut text: &'t [u8],
    end: usize,
    entries: &mut Vec<Entry>,
) -> &'t [u8] {
    while let Some((start, from_value @ [first, ..])) = text.split_first_chunk()
        && *start == lead
        && starts_value(*first)
        && let Some((value @ [_, ..], rest)) = plain_word(from_value)
        && entries.len() != entries.capacity()
    {
        let start = end - from_value.len();
        let value = Span::new(start, start + value.len());
        let span = Span { start: value.start - LEN as u32, ..value };
        entries.push(Entry::option(found.index, span, value));
        text = rest;
    }
    text
}
