//! Cache keys.

use std::ffi::OsStr;
use std::fmt;
use std::sync::Arc;

use hmac_sha256::Hash as Sha256;

use crate::common::value::Value;
use crate::options::order::in_order;
use crate::options::sink::forward;
use crate::options::{Options, Parsed};
use crate::parse::Record;
use crate::parse::off::LastUses;
use crate::table::data::{Position, Row, RowIndex};
use crate::table::{Key, Label, Schema, Table, Variables};

/// Changes whenever the bytes that are hashed are laid out differently.
const LAYOUT: &str = "optdef cache key 1";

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
    /// this stage or an earlier one can read. Only a `cache` key in the table leaves an option out.
    pub fn cache_key(&self, stage: S::Stage) -> CacheKey {
        let mut chain = Chain::new(self);
        self.table().stages().take(stage.index() + 1).for_each(|stage| chain.add(stage));
        chain.key()
    }

    /// The key of every stage, in order. This costs no more than the last one alone.
    pub fn cache_keys(&self) -> impl Iterator<Item = (S::Stage, CacheKey)> {
        let mut chain = Chain::new(self);
        self.table().stages().filter_map(move |stage| {
            chain.add(stage);
            Some((S::Stage::from_label(stage)?, chain.key()))
        })
    }
}

/// The digest of the stages so far.
///
/// It follows [`View`](super::View) item by item: the mode, and for each stage its variables, its
/// settings, its sinks and its uses. Whatever a view learns to offer has to be added here.
struct Chain<'o> {
    options: &'o dyn Parsed,
    last_uses: LastUses<'o>,
    digest: Digest,
    /// Most stages see the same options in a list, and a list can be long, so each is hashed once.
    lists: Vec<(List, Vec<Share>, [u8; 32])>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Sink(usize),
    /// The inputs, and the uses of options that leave no other trace.
    InOrder,
}

/// How much of an option is in the key of one stage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Nothing,
    /// It is an input whose name does not count. Its place among the others and its state still do.
    Place,
    All,
}

impl<'o> Chain<'o> {
    fn new(options: &'o dyn Parsed) -> Self {
        let (record, mut digest) = (options.record(), Digest::default());
        digest.item(b'L', LAYOUT);
        digest.item(b'T', record.table.name);
        if let Some(mode) = record.table.modes.get(record.mode) {
            digest.item(b'M', mode.name);
        }
        let last_uses = LastUses::new(record, options.seen_rows());
        Self { options, last_uses, digest, lists: Vec::new() }
    }

    fn key(&self) -> CacheKey {
        CacheKey(self.digest.0.finalize())
    }

    fn add(&mut self, stage: Label) {
        let (record, table) = (self.options.record(), self.options.record().table);
        let shares: Vec<_> = table.rows.iter().map(|row| self.share(row, stage.index())).collect();
        self.digest.item(b'S', stage.name());
        for (option, &share) in Table(table).options().zip(&shares) {
            if let Some(value) =
                (share == Share::All).then(|| self.options.value(option.index)).flatten()
            {
                self.digest.item(b'V', option.id());
                self.digest.value(&value);
            }
        }
        for (index, setting) in table.settings.iter().enumerate() {
            if setting.read_by.contains(stage.index()) {
                self.digest.item(b'E', setting.name);
                self.digest.value(&record.setting(index));
            }
        }
        for (index, sink) in table.sinks.iter().enumerate() {
            self.add_list(sink.name, List::Sink(index), &shares);
        }
        self.add_list("", List::InOrder, &shares);
    }

    fn share(&self, row: &Row, stage: usize) -> Share {
        let is_on = |&switch: &RowIndex| {
            let mut is_off = false;
            self.options
                .with_fields(&mut |fields| is_off = self.last_uses.ends_off(fields, switch));
            !is_off
        };
        let counts = || {
            row.cached_for.contains(stage)
                && (row.cached_when.is_empty() || row.cached_when.iter().any(is_on))
        };
        match row.read_by.contains(stage) {
            true if counts() => Share::All,
            true if row.is_input() => Share::Place,
            _ => Share::Nothing,
        }
    }

    fn add_list(&mut self, name: &str, list: List, shares: &[Share]) {
        let (record, written) = (self.options.record(), &self.options.seen_rows().written);
        let matters = |index: RowIndex, row: &Row| match list {
            List::Sink(sink) => written.contains(index) && row.forwards_to(sink).next().is_some(),
            List::InOrder if row.position == Some(Position::State) => true,
            List::InOrder => written.contains(index) && row.is_read_in_order(),
        };
        let rows = (0..).zip(record.table.rows).zip(shares);
        let shares: Vec<_> = rows
            .map(|((index, row), &share)| if matters(index, row) { share } else { Share::Nothing })
            .collect();
        let known = self.lists.iter().position(|known| known.0 == list && known.1 == shares);
        let known = known.unwrap_or_else(|| {
            let digest = match list {
                List::Sink(sink) => sink_digest(record, sink, &shares),
                List::InOrder => order_digest(record, &shares),
            };
            self.lists.push((list, shares, digest.0.finalize()));
            self.lists.len() - 1
        });
        self.digest.item(b'K', name);
        self.digest.0.update(self.lists[known].2);
    }
}

fn sink_digest(record: &Record<'_>, sink: usize, shares: &[Share]) -> Digest {
    let mut digest = Digest::default();
    let start = record.table.sink_starts.get(sink).copied().unwrap_or_default();
    start.iter().for_each(|argument| digest.item(b'a', argument));
    for used in record.uses() {
        match shares[usize::from(used.spelling.row)] {
            Share::Nothing => {}
            Share::Place => forward(&used, sink, &mut |_| digest.item(b'p', "")),
            Share::All => forward(&used, sink, &mut |argument| digest.item(b'a', argument)),
        }
    }
    digest
}

fn order_digest(record: &Record<'_>, shares: &[Share]) -> Digest {
    let share = |row: RowIndex| shares[usize::from(row)];
    let mut digest = Digest::default();
    // Many inputs in a row share a state, which is hashed only for the first of them.
    let mut last_state = (None, None);
    for placed in in_order(record, |row, _| share(row) != Share::Nothing) {
        let (spelling, row) = (placed.used.spelling, placed.used.row);
        digest.item(if spelling.negated { b'N' } else { b'O' }, row.id);
        if share(spelling.row) == Share::All {
            placed.values().for_each(|value| digest.item(b'a', value));
        }
        let Some(snapshot) = placed.state.clone() else { continue };
        if last_state.0.as_ref().is_some_and(|last| Arc::ptr_eq(last, &snapshot)) {
            continue;
        }
        let mut state = Digest::default();
        let counted = placed.state().filter(|&(row, _)| share(row) == Share::All);
        counted.for_each(|(_, value)| state.value(value));
        let state = state.0.finalize();
        if last_state.1 != Some(state) {
            digest.item(b's', "");
            digest.0.update(state);
        }
        last_state = (Some(snapshot), Some(state));
    }
    digest
}

#[derive(Default)]
struct Digest(Sha256);

impl Digest {
    fn value(&mut self, value: &Value<'_>) {
        match value {
            Value::Absent => self.item(b'-', ""),
            Value::List(items) => items.iter().for_each(|item| self.item(b'i', item.to_text())),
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
