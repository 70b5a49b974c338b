//! Cache keys.

use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use hmac_sha256::Hash as Sha256;

use super::scope::KeyScope;
use crate::common::value::Value;
use crate::options::order::in_order;
use crate::options::result::{Options, Parsed};
use crate::options::sink::forward;
use crate::parse::Record;
use crate::parse::off::LastUses;
use crate::table::data::{Row, RowIndex, Set};
use crate::table::{Key, Schema, Variables};

/// Changes whenever the hashed bytes are laid out differently, so that a key of one layout never
/// equals a key of another. The test `the_layout_of_keys_is_the_one_that_their_number_names` pins it.
const LAYOUT: &str = "optdef cache key 2";

/// The SHA-256 of all that a stage and those before it may read. It displays as 64 hex digits.
///
/// It is the same in every run and on every machine. It changes when the table gives one of those
/// stages another option to read. It covers options only: add your sources, target and compiler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CacheKey([u8; 32]);

impl CacheKey {
    /// The digest.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for CacheKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for CacheKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CacheKey({self})")
    }
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The key under which the output of `stage` can be cached.
    ///
    /// It is made from values, not from spellings, and covers all that a [`View`](super::View) of
    /// this stage or an earlier one can read. Only the table leaves an option out: by the row's
    /// `cache`, or by `hashed_output` on an earlier stage. It takes one pass over the arguments.
    ///
    /// For a stage of another table, the key covers what any stage reads.
    pub fn cache_key(&self, stage: S::Stage) -> CacheKey {
        cache_key(self, KeyScope::of(self.record.table, stage.index_in(self.table())))
    }

    /// The [key](Self::cache_key) of every stage, in order.
    pub fn cache_keys(&self) -> impl Iterator<Item = (S::Stage, CacheKey)> {
        let stages = self.table().stages().filter_map(S::Stage::from_label);
        stages.map(|stage| (stage, self.cache_key(stage)))
    }
}

/// Hashes what the views in `scope` offer: the mode, variables, settings, sinks and uses. Whatever
/// a [`View`](super::View) learns to offer has to be added here.
///
/// Each item is hashed once, together with the set of stages that see it. That tells each stage's
/// own view, at a cost that does not grow with the number of stages.
fn cache_key(options: &dyn Parsed, scope: KeyScope) -> CacheKey {
    let (record, table) = (options.record(), options.record().table);
    let mut digest = Digest::default();
    digest.item(b'L', LAYOUT);
    digest.item(b'T', table.name);
    if let Some(mode) = table.modes.get(record.mode) {
        digest.item(b'M', mode.name);
    }
    for (_, stage) in table.stages.iter().enumerate().filter(|it| scope.up_to.contains(it.0)) {
        digest.item(b'S', stage.name);
    }

    let last_uses = LastUses::new(record, options.seen_rows());
    let is_on = |switch| !last_uses.ends_off(switch, |row| options.value(row));
    let shares: Vec<_> = table.rows.iter().map(|row| Share::of(row, scope, &is_on)).collect();
    for ((index, row), &share) in (0..).zip(table.rows).zip(&shares) {
        if let (Share::All(stages), Some(value)) = (share, options.value(index)) {
            digest.seen_by(stages).item(b'V', row.id);
            digest.value(&value);
        }
    }
    for (index, setting) in table.settings.iter().enumerate() {
        let stages = scope.readers(setting.read_by);
        if stages != Set::NONE {
            digest.seen_by(stages).item(b'E', setting.name);
            digest.value(&record.setting(index));
        }
    }
    for (sink, arguments) in table.sinks.iter().zip(sink_digests(record, &shares)) {
        digest.item(b'K', sink.name);
        digest.0.update(arguments.0.finalize());
    }
    add_uses_in_order(&mut digest, record, &shares);
    CacheKey(digest.0.finalize())
}

/// How much of an option is in a key, with the stages for which it counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Nothing,
    /// It is an input whose name does not count. Its place among the others and its state still do.
    Place(Set),
    All(Set),
}

impl Share {
    fn of(row: &Row, scope: KeyScope, is_on: &dyn Fn(RowIndex) -> bool) -> Self {
        let readers = scope.readers(row.read_by);
        let counts = readers.meets(row.cached_for)
            && (row.cached_when.is_empty() || row.cached_when.iter().any(|&it| is_on(it)));
        match counts {
            true => Self::All(readers),
            false if row.is_input() && readers != Set::NONE => Self::Place(readers),
            false => Self::Nothing,
        }
    }
}

/// A digest of the arguments of each sink.
fn sink_digests(record: &Record<'_>, shares: &[Share]) -> Vec<Digest> {
    let mut digests: Vec<_> = record.table.sinks.iter().map(|_| Digest::default()).collect();
    for (digest, start) in digests.iter_mut().zip(record.table.sink_starts) {
        start.iter().for_each(|argument| digest.item(b'b', argument));
    }
    for used in record.uses() {
        for sink in used.spelling.sinks.iter() {
            let digest = &mut digests[sink];
            match shares[usize::from(used.spelling.row)] {
                Share::Nothing => {}
                Share::Place(stages) => {
                    forward(&used, sink, &mut |_| digest.seen_by(stages).item(b'p', ""))
                }
                Share::All(stages) => {
                    forward(&used, sink, &mut |word| digest.seen_by(stages).item(b'a', word))
                }
            }
        }
    }
    digests
}

/// Adds the inputs with their state, and the uses of options that leave no other trace.
fn add_uses_in_order(digest: &mut Digest, record: &Record<'_>, shares: &[Share]) {
    let share = |row: RowIndex| shares[usize::from(row)];
    let counts_in_full = |row: RowIndex| matches!(share(row), Share::All(_));
    // Many inputs in a row share a state, which is hashed only for the first of them.
    let (mut last_snapshot, mut last_state) = (None, None);
    for placed in in_order(record, |row, _| share(row) != Share::Nothing) {
        let (spelling, row) = (placed.used.spelling, placed.used.row);
        let (Share::Place(stages) | Share::All(stages)) = share(spelling.row) else { continue };
        digest.seen_by(stages).item(if spelling.negated { b'N' } else { b'O' }, row.id);
        if counts_in_full(spelling.row) {
            placed.values().for_each(|value| digest.item(b'a', value));
        }
        let Some(snapshot) = placed.state.clone() else { continue };
        if last_snapshot.replace(snapshot.clone()).is_some_and(|it| Arc::ptr_eq(&it, &snapshot)) {
            continue;
        }
        let mut state = Digest::default();
        placed.state().filter(|it| counts_in_full(it.0)).for_each(|(_, value)| state.value(value));
        let state = state.0.finalize();
        if last_state.replace(state) != Some(state) {
            digest.item(b's', "");
            digest.0.update(state);
        }
    }
}

#[derive(Default)]
struct Digest(Sha256);

impl Digest {
    /// Says which stages see the next item.
    fn seen_by(&mut self, stages: Set) -> &mut Self {
        let [a, b, c, d] = stages.0.to_le_bytes();
        self.0.update([b'#', a, b, c, d]);
        self
    }

    fn value(&mut self, value: &Value<'_>) {
        match value {
            Value::Absent => self.item(b'-', ""),
            Value::List(items) => {
                self.item(b'[', "");
                items.iter().for_each(|item| self.item(b'i', item.to_text()));
            }
            value => self.item(b'=', value.to_text()),
        }
    }

    /// A tag and a length go before each text, so that no two inputs run together.
    fn item(&mut self, tag: u8, text: impl AsRef<OsStr>) {
        let bytes = text.as_ref().as_encoded_bytes();
        let [a, b, c, d] = (bytes.len() as u32).to_le_bytes();
        self.0.update([tag, a, b, c, d]);
        self.0.update(bytes);
    }
}
