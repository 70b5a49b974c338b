//! Cache keys.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;

use hmac_sha256::Hash as Sha256;

use crate::options::sink::RowFilter;
use crate::options::{Options, Parsed, SinkArgs};
use crate::parse::Record;
use crate::table::data::{Row, RowIndex, Set};
use crate::table::{Key, Label, Schema, Table, Variables};
use crate::value::Value;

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
    /// It is made from values, not from spellings, and leaves out the options that the table marks
    /// `cache = false`.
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
struct Chain<'o> {
    options: &'o dyn Parsed,
    digest: Digest,
    /// Most stages see the same options in a list, and a list can be long, so each is hashed once.
    lists: BTreeMap<(List, Vec<RowIndex>), [u8; 32]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum List {
    Sink(usize),
    /// The uses of options that leave no other trace.
    Others,
}

impl<'o> Chain<'o> {
    fn new(options: &'o dyn Parsed) -> Self {
        let mut digest = Digest::default();
        digest.item(b'L', LAYOUT);
        digest.item(b'T', options.record().table.name);
        Self { options, digest, lists: BTreeMap::new() }
    }

    fn key(&self) -> CacheKey {
        CacheKey(self.digest.0.finalize())
    }

    fn add(&mut self, stage: Label) {
        let table = Table(self.options.record().table);
        let rows = RowFilter::CachedFor(Set::of(stage.index()));
        self.digest.item(b'S', stage.name());
        for option in table.options().filter(|option| rows.passes(option.row())) {
            if let Some(value) = self.options.value(option.index) {
                self.digest.item(b'V', option.id());
                self.digest.value(&value);
            }
        }
        for sink in table.sinks() {
            self.add_list(sink.name(), List::Sink(sink.index()), rows);
        }
        self.add_list("", List::Others, rows);
    }

    fn add_list(&mut self, name: &str, list: List, rows: RowFilter) {
        let record = self.options.record();
        let members = Table(record.table).options().filter(|option| {
            self.options.has_written(option.index)
                && rows.passes(option.row())
                && list.holds(option.row())
        });
        let members = members.map(|option| option.index).collect();
        let digest = self.lists.entry((list, members)).or_insert_with(|| list.digest(record, rows));
        self.digest.item(b'K', name);
        self.digest.0.update(digest);
    }
}

impl List {
    fn holds(self, row: &Row) -> bool {
        match self {
            Self::Sink(sink) => row.forwards_to(sink).next().is_some(),
            Self::Others => {
                row.variable.is_none() && row.forwards.is_empty() && row.effects.is_empty()
            }
        }
    }

    fn digest(self, record: &Record<'_>, rows: RowFilter) -> [u8; 32] {
        let mut digest = Digest::default();
        match self {
            Self::Sink(sink) => SinkArgs::new(record, sink)
                .only(rows)
                .for_each(|argument| digest.item(b'a', argument)),
            Self::Others => {
                for used in
                    record.uses().filter(|used| rows.passes(used.row) && self.holds(used.row))
                {
                    digest.item(if used.spelling.negated { b'N' } else { b'O' }, used.row.id);
                    used.values().for_each(|value| digest.item(b'a', value));
                }
            }
        }
        digest.0.finalize()
    }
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
