//! The shortcuts. Real input is mostly long runs of one option, such as `-DA -DB` or `-I a -I b`.
//!
//! The plain path always finds the spelling of a run. Each shortcut then handles the uses in a row
//! that have that spelling, and gives what the plain path would:
//!
//! | Step | Shortcut | Saves |
//! |---|---|---|
//! | scan | [`scan_run`] | looking up the name again |
//! | apply | [`valid_run`] | decoding a value that nothing stores |
//! | sink | [`SinkRun`] | going through the templates, and a string for each argument |
//!
//! None names an option, and what else a table holds does not turn any of them off.

mod sink;

pub(crate) use sink::SinkRun;

use super::Record;
use super::record::Entry;
use crate::source::Span;
use crate::source::plain::plain_word;
use crate::table::data::{Kind, Spelling, Work};
use crate::table::names::{Match, Matcher};

/// Takes the options at the start of `text` that have the spelling which was just `found`, if its
/// name is a prefix and a letter. `end` is the address of the text's end. Gives the text that is left.
#[inline(always)]
pub(super) fn scan_run<'t>(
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

/// How many entries from `index` on are uses of `spelling` that are accepted at a glance and change
/// no variable. Whatever this leaves out, such as a value that had quotes, takes the plain path.
#[inline(always)]
pub(super) fn valid_run(record: &Record<'_>, index: usize, spelling: &Spelling) -> usize {
    let (entries, input) = (&record.entries[index..], record.texts.input.as_encoded_bytes());
    // An option that lacks its value has the same spelling too, but its value is empty.
    let run = |is_valid: &dyn Fn(Span) -> bool| {
        let is_repeat = |it: &&Entry| it.spelling == entries[0].spelling && is_valid(it.value);
        entries.iter().take_while(is_repeat).count()
    };
    let starts_macro = |&first: &u8| first.is_ascii_alphabetic() || first == b'_';
    match spelling.work {
        Work::All => 0,
        _ if !spelling.accepted_in.meets(record.accepting) => 0,
        Work::None => 1,
        Work::CheckNotEmpty => run(&|value| !value.is_empty()),
        Work::CheckMacro => run(&|value| {
            !value.is_empty() && input.get(value.range().start).is_some_and(starts_macro)
        }),
    }
}
