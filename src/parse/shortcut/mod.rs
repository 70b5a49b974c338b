//! The shortcuts. Real input is mostly long runs of one option, such as `-DA -DB` or `-I a -I b`.
//!
//! The first of a run always takes the plain path. Each shortcut then handles those after it that
//! have the same spelling, and gives what the plain path would:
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
use super::record::{Entry, Role};
use crate::source::Span;
use crate::source::plain::plain_word;
use crate::table::data::{Kind, Spelling, Work};
use crate::table::names::{Match, Matcher};

/// Takes the options at the start of `text` that repeat the one that was just `found`, if its name
/// is a prefix and a letter. `end` is the address of the text's end. Gives the text that is left.
#[inline(always)]
pub(super) fn scan_run<'t>(
    matcher: &Matcher,
    found: Match,
    text: &'t [u8],
    end: usize,
    entries: &mut Vec<Entry>,
) -> &'t [u8] {
    let (&[prefix, letter], &[b' ', next_prefix, next_letter, ..]) =
        (found.spelling.name.as_bytes(), text)
    else {
        return text;
    };
    let is_repeat = (prefix, letter) == (next_prefix, next_letter) && found.spelling.is_plain;
    match (found.spelling.kind, matcher.bucket(prefix, letter)) {
        (Kind::Separate(1), _) if is_repeat => {
            take_each([prefix, letter, b' '], |_| true, found, &text[1..], end, entries)
        }
        (Kind::Joined, Some(bucket)) if is_repeat => {
            let starts_value = |first| first != b'=' && !bucket.has_longer_name(first);
            take_each([prefix, letter], starts_value, found, &text[1..], end, entries)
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
        && let Some(len @ 1..) = plain_word(from_value)
        && entries.len() != entries.capacity()
    {
        let start = end - from_value.len();
        let (span, value) = (Span::new(start - LEN, start + len), Span::new(start, start + len));
        entries.push(Entry::option(found.index, span, value));
        text = from_value.get(len + 1..).unwrap_or_default();
    }
    text
}

/// How many entries from `index` on are uses of `spelling` that are accepted at a glance and change
/// no variable. Whatever this leaves out, such as a value that had quotes, takes the plain path.
#[inline(always)]
pub(super) fn valid_run(record: &Record<'_>, index: usize, spelling: &Spelling) -> usize {
    let (entries, input) = (&record.entries[index..], record.texts.input.as_encoded_bytes());
    let run = |is_valid: &dyn Fn(Span) -> bool| {
        let is_repeat = |entry: &&Entry| {
            (entry.role, entry.spelling) == (Role::Option, entries[0].spelling)
                && is_valid(entry.value)
        };
        entries.iter().take_while(is_repeat).count()
    };
    let starts_macro = |first: &u8| first.is_ascii_alphabetic() || *first == b'_';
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
