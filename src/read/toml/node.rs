//! TOML values that know their place, and report what is wrong with them.
//!
//! A getter that fails reports the fault and returns `None`, so that reading goes on and one pass
//! finds every fault.

use std::ops::Range;
use std::str::FromStr;

use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::source::Files;
use crate::common::diagnostic::similar::closest;
use crate::common::diagnostic::{Code, Diagnostic, Severity};
use crate::common::keep::keep_str;
use crate::common::text::{list, quoted};

/// A value, with the key that it stands under. An array's items have the array's key, though a
/// fault in that is shown at the item.
#[derive(Clone, Copy)]
pub(super) struct Node<'f> {
    files: &'f Files<'f>,
    pub key: &'f str,
    key_span: (usize, usize),
    value: &'f Spanned<DeValue<'f>>,
}

impl<'f> Node<'f> {
    /// A node whose `key` is not in the file. A fault in that key is shown at the value.
    pub fn new(files: &'f Files<'f>, key: &'f str, value: &'f Spanned<DeValue<'f>>) -> Self {
        Self { files, key, key_span: (value.span().start, value.span().end), value }
    }

    pub fn value(self) -> &'f DeValue<'f> {
        self.value.get_ref()
    }

    /// The offset of the key in the table's files, which gives the order of declarations.
    pub fn position(self) -> usize {
        self.key_span.0
    }

    /// The file that it stands in. The first base is file 0, and the table's own file is the last.
    pub fn file(self) -> usize {
        self.files.index_of(self.position())
    }

    /// Reports a fault in the value.
    pub fn fail<T>(
        self,
        code: Code,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.fail_at(self.value.span(), code, message.into(), hint.into());
        None
    }

    /// Reports a fault in the key.
    pub fn fail_key(self, code: Code, message: impl Into<String>, hint: impl Into<String>) {
        self.fail_at(self.key_span.0..self.key_span.1, code, message.into(), hint.into());
    }

    fn fail_at(self, span: Range<usize>, code: Code, message: String, hint: String) {
        self.files.report(span, || Diagnostic::new(code, message).advise(hint));
    }

    /// Warns of a key that is valid, but probably not what was meant.
    pub fn warn(self, message: String, hint: String) {
        let build = || Diagnostic::new(Code::SuspiciousKey, message).advise(hint);
        self.files.report_as(Severity::Warning, self.key_span.0..self.key_span.1, build);
    }

    pub fn report<T>(self, build: impl FnOnce() -> Diagnostic) -> Option<T> {
        self.files.report(self.value.span(), build);
        None
    }

    pub fn report_key(self, build: impl FnOnce() -> Diagnostic) {
        self.files.report(self.key_span.0..self.key_span.1, build);
    }

    /// Whether a base wrote this value, and not the table's own file.
    pub fn is_inherited(self) -> bool {
        self.files.is_in_base(self.value.span().start)
    }

    pub fn wrong_type<T>(self, wanted: &str, example: &str) -> Option<T> {
        let message =
            format!("{} takes {wanted}, not this {}", quoted(self.key), self.value().type_str());
        self.fail(Code::InvalidKey, message, format!("write it as {example}"))
    }

    pub fn string(self) -> Option<&'f str> {
        self.value().as_str().or_else(|| self.wrong_type("a string", "\"text\""))
    }

    /// A string for which `is_valid` holds. Any other is reported with this `message` and `hint`.
    pub fn valid_string(
        self,
        is_valid: impl FnOnce(&str) -> bool,
        message: &str,
        hint: &str,
    ) -> Option<&'f str> {
        let text = self.string()?;
        if is_valid(text) { Some(text) } else { self.fail(Code::InvalidKey, message, hint) }
    }

    /// Text for people, as one paragraph, however its lines were broken.
    pub fn prose(self) -> Option<&'static str> {
        Some(keep_str(self.string()?.split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
    }

    pub fn boolean(self) -> Option<bool> {
        self.value().as_bool().or_else(|| self.wrong_type("a boolean", "true or false"))
    }

    pub fn integer<T: TryFrom<i128>>(self) -> Option<T> {
        let integer =
            self.value().as_integer().or_else(|| self.wrong_type("an integer", "42 or 0x2a"))?;
        let number = i128::from_str_radix(integer.as_str(), integer.radix()).ok();
        number.and_then(|number| number.try_into().ok()).or_else(|| {
            let hint = format!("it must fit in {}", std::any::type_name::<T>());
            self.fail(Code::InvalidKey, "this number is out of range", hint)
        })
    }

    /// A word of one of the format's own vocabularies.
    pub fn word<T: FromStr + VariantNames>(self) -> Option<T> {
        let word = self.string()?;
        word.parse()
            .ok()
            .or_else(|| self.report(|| unknown(Code::InvalidKey, self.key, word, T::VARIANTS)))
    }

    /// The items of an array. Anything else counts as an array of one.
    pub fn items(self) -> Vec<Self> {
        let item = |value: &'f Spanned<_>| Self {
            value,
            key_span: (value.span().start, value.span().end),
            ..self
        };
        match self.value() {
            DeValue::Array(items) => items.iter().map(item).collect(),
            _ => vec![self],
        }
    }

    /// Treats a string as a key, so that `"cc"` can be read like `{ cc = .. }`. `None` for any other
    /// value, without a fault.
    pub fn string_as_key(self) -> Option<Self> {
        let span = self.value.span();
        Some(Self { key: self.value().as_str()?, key_span: (span.start, span.end), ..self })
    }

    /// The entry `key`, if this is a table that has it. Anything else is no fault here.
    pub fn get(self, key: &str) -> Option<Self> {
        let (key, value) = self.value().as_table()?.get_key_value(key)?;
        Some(self.entry(key, value))
    }

    fn entry(self, key: &'f Spanned<DeString<'f>>, value: &'f Spanned<DeValue<'f>>) -> Self {
        Self { key: key.get_ref(), key_span: (key.span().start, key.span().end), value, ..self }
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(self) -> Vec<Self> {
        let table =
            self.value().as_table().or_else(|| self.wrong_type("a table", "{ key = value }"));
        let entries = table.into_iter().flatten().map(|(key, value)| self.entry(key, value));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.key_span);
        entries
    }

    /// The entries of the table under `key`, if there is one. Any other value is left for its own
    /// reader to report.
    pub fn entries_under(self, key: &str) -> Vec<Self> {
        self.get(key).filter(|node| node.value().is_table()).map(Self::entries).unwrap_or_default()
    }

    /// A table whose keys are among the `known`.
    pub fn keys(self, known: &[&'static str]) -> Keys<'f> {
        let entries = self.entries();
        for entry in entries.iter().filter(|entry| !known.contains(&entry.key)) {
            entry.report_key(|| unknown(Code::UnknownKey, "key", entry.key, known));
        }
        Keys { table: self, entries }
    }
}

/// Keeps the first `limit` of `nodes`, and reports the one after them.
pub(super) fn at_most<'f>(mut nodes: Vec<Node<'f>>, limit: usize, what: &str) -> Vec<Node<'f>> {
    if let Some(extra) = nodes.get(limit) {
        extra.fail_key(
            Code::LimitExceeded,
            format!("there are more {what} than the limit of {limit}"),
            format!("keep at most {limit}"),
        );
    }
    nodes.truncate(limit);
    nodes
}

pub(super) fn unknown(code: Code, what: &str, name: &str, known: &[&str]) -> Diagnostic {
    let hint = match known {
        [] => format!("the table declares no {what}"),
        _ => format!("expected {}", list(known, "or")),
    };
    let suggestion = closest(name, known.iter().copied());
    Diagnostic::new(code, format!("unknown {what} {}", quoted(name)))
        .suggest(suggestion)
        .advise(hint)
}

/// A table with fixed keys.
pub(super) struct Keys<'f> {
    pub table: Node<'f>,
    entries: Vec<Node<'f>>,
}

impl<'f> Keys<'f> {
    pub fn get(&self, key: &str) -> Option<Node<'f>> {
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub fn require(&self, key: &str, example: &str) -> Option<Node<'f>> {
        let found = self.get(key);
        if found.is_none() && self.table.value().is_table() {
            let message = format!("{} has no '{key}'", quoted(self.table.key));
            self.table.fail_key(Code::MissingKey, message, format!("add {key} = {example}"));
        }
        found
    }

    pub fn items(&self, key: &str) -> Vec<Node<'f>> {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    pub fn entries(&self, key: &str) -> Vec<Node<'f>> {
        self.get(key).map(Node::entries).unwrap_or_default()
    }

    /// The table under `key`, whose keys are among the `known`, or an empty one if `key` is absent.
    pub fn keys(&self, key: &str, known: &[&'static str]) -> Self {
        let empty = Self { table: self.table, entries: Vec::new() };
        self.get(key).map_or(empty, |node| node.keys(known))
    }

    /// The word under `key`, from one of the format's own vocabularies.
    pub fn word<T: FromStr + VariantNames>(&self, key: &str) -> Option<T> {
        self.get(key)?.word()
    }

    /// The text of `key` as one paragraph, or an empty one if the key is absent.
    pub fn prose(&self, key: &str) -> &'static str {
        self.get(key).and_then(Node::prose).unwrap_or_default()
    }

    /// The boolean `key`, or false if it is absent.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(Node::boolean).unwrap_or_default()
    }

    /// Reports each of the `keys` that is present, as out of place `because` of something.
    pub fn forbid(&self, keys: &[&str], because: &str) {
        for node in keys.iter().filter_map(|key| self.get(key)) {
            node.fail_key(Code::InvalidKey, format!("'{}' has no meaning here", node.key), because);
        }
    }
}
