//! Cache keys.

use std::ffi::OsStr;
use std::fmt;

use hmac_sha256::Hash as Sha256;

use crate::options::sink::RowFilter;
use crate::options::{Options, Parsed, SinkArgs};
use crate::table::data::{Row, Set};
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
        cache_key(self, stage.index())
    }
}

fn cache_key(options: &dyn Parsed, last_stage: usize) -> CacheKey {
    let table = Table(options.record().table);
    let mut digest = Digest(Sha256::new());
    digest.text(LAYOUT);
    digest.text(table.name());
    for stage in table.stages().take(last_stage + 1) {
        digest.stage(options, stage);
    }
    CacheKey(digest.0.finalize())
}

/// Each item is a tag, and each text has its length before it, so no two inputs run together.
struct Digest(Sha256);

impl Digest {
    fn stage(&mut self, options: &dyn Parsed, stage: Label) {
        let (record, rows) = (options.record(), RowFilter::CachedFor(Set::of(stage.index())));
        let table = Table(record.table);
        self.named(b'S', stage.name());

        for option in table.options().filter(|option| rows.passes(option.row())) {
            if let Some(value) = options.value(option.index) {
                self.named(b'V', option.id());
                self.value(&value);
            }
        }
        for sink in table.sinks() {
            self.named(b'K', sink.name());
            SinkArgs::new(record, sink.index())
                .only(rows)
                .for_each(|argument| self.named(b'a', argument));
        }
        for used in record.uses().filter(|used| rows.passes(used.row) && leaves_no_trace(used.row))
        {
            self.named(if used.spelling.negated { b'N' } else { b'O' }, used.row.id);
            used.values().for_each(|value| self.named(b'a', value));
        }
    }

    fn value(&mut self, value: &Value<'_>) {
        match value {
            Value::Absent => self.0.update(b"-"),
            Value::List(items) => items.iter().for_each(|item| self.named(b'i', item.to_text())),
            value => self.named(b'=', value.to_text()),
        }
    }

    fn named(&mut self, tag: u8, text: impl AsRef<OsStr>) {
        self.0.update([tag]);
        self.text(text);
    }

    fn text(&mut self, text: impl AsRef<OsStr>) {
        let bytes = text.as_ref().as_encoded_bytes();
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }
}

/// Such an option is found only among the arguments, so that is how it has to count.
fn leaves_no_trace(row: &Row) -> bool {
    row.variable.is_none() && row.forwards.is_empty() && row.effects.is_empty()
}
