//! Checking and storing the uses that need no [`Writer`](crate::parse::write::Writer).

use crate::common::value::{Choice, Scalar, Value};
use crate::parse::record::{Entry, Role};
use crate::parse::{Record, Seen};
use crate::table::data::{Spelling, Work};
use crate::table::schema::Fields;

/// Applies the entries from `index` on, for as long as their [`Work`] is simple and their values
/// are plainly right. Gives the index of the first that has to take the plain path.
#[inline(always)]
pub(in crate::parse) fn apply_simple(
    record: &Record<'_>,
    index: usize,
    fields: &mut dyn Fields<'_>,
    seen: &mut Seen,
) -> usize {
    let mut rest = record.entries.get(index..).unwrap_or_default();
    let (spellings, input) = (record.table.spellings, record.texts.input.as_encoded_bytes());
    while let [entry @ Entry { role: Role::Option, .. }, later @ ..] = rest
        && let Some(spelling) = spellings.get(usize::from(entry.spelling))
        && spelling.accepted_in.meets(record.accepting)
    {
        let is_given = |it: &Entry| !it.value.is_empty();
        let starts_macro = |&first: &u8| first.is_ascii_alphabetic() || first == b'_';
        // A value that had quotes is not in the input.
        let is_macro = |it: &Entry| {
            is_given(it) && input.get(it.value.range().start).is_some_and(starts_macro)
        };
        rest = match spelling.work {
            Work::None => later,
            Work::CheckNotEmpty if is_given(entry) => after_run(entry, later, is_given),
            Work::CheckMacro if is_macro(entry) => after_run(entry, later, is_macro),
            Work::StoreBool(on) => {
                let Some(field) = fields.field_mut(spelling.row) else { break };
                field.set(Value::Bool(on));
                later
            }
            Work::StoreChoice => {
                let Some(choice) = choice(record, spelling, entry) else { break };
                let Some(field) = fields.field_mut(spelling.row) else { break };
                field.set(Value::Enum(choice));
                later
            }
            Work::CheckNotEmpty | Work::CheckMacro | Work::All => break,
        };
        seen.written.insert(spelling.row);
    }
    record.entries.len() - rest.len()
}

/// Skips the entries of `later` that repeat the spelling of `first` with a valid value, such as the
/// rest of `-DA -DB -DC`. Roles need no test: an unfinished option's value is empty, so not valid.
#[inline(always)]
fn after_run<'r>(
    first: &Entry,
    mut later: &'r [Entry],
    is_valid: impl Fn(&Entry) -> bool,
) -> &'r [Entry] {
    while let [next, rest @ ..] = later
        && next.spelling == first.spelling
        && is_valid(next)
    {
        later = rest;
    }
    later
}

/// The enum's value that `entry` names exactly. Other cases and numbers are left to the writer.
#[inline(always)]
fn choice(record: &Record<'_>, spelling: &Spelling, entry: &Entry) -> Option<Choice> {
    let Scalar::Enum { of, .. } = record.table.row(spelling.row).scalar else { return None };
    let name = record.texts.input.as_encoded_bytes().get(entry.value.range());
    of.named(name.filter(|name| !name.is_empty())?)
}
