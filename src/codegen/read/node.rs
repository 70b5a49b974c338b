//! TOML values that know their place, and report what is wrong with them.
//!
//! A getter that fails reports the fault and returns `None`, so that reading goes on and one pass
//! finds every fault.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::str::FromStr;

use strum::VariantNames;
use toml::Spanned;
use toml::de::DeValue;

use crate::codegen::rust_name;
use crate::diagnostic::similar::closest;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Location};
use crate::limits;
use crate::text::{list, quoted};

/// Gives data the lifetime of a generated table's.
pub(super) fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub(super) fn leak_str(text: impl Into<Box<str>>) -> &'static str {
    Box::leak(text.into())
}

pub(super) struct File<'f> {
    pub name: &'f str,
    pub text: &'f str,
    pub faults: RefCell<Diagnostics>,
}

impl File<'_> {
    pub fn report(&self, span: Range<usize>, build: impl FnOnce() -> Diagnostic) {
        self.faults
            .borrow_mut()
            .error(|| build().at(Location::new(self.name, self.text.as_bytes(), span)));
    }
}

/// A value, with the key that it stands under. An array's items have the array's key.
#[derive(Clone, Copy)]
pub(super) struct Node<'f> {
    file: &'f File<'f>,
    pub key: &'f str,
    key_span: (usize, usize),
    value: &'f Spanned<DeValue<'f>>,
}

impl<'f> Node<'f> {
    pub fn root(file: &'f File<'f>, value: &'f Spanned<DeValue<'f>>) -> Self {
        Self { file, key: "", key_span: (0, 0), value }
    }

    pub fn value(self) -> &'f DeValue<'f> {
        self.value.get_ref()
    }

    /// Where the value stands, to tell the order of the file.
    pub fn position(self) -> usize {
        self.value.span().start
    }

    /// Reports a fault in the value.
    pub fn fail<T>(
        self,
        code: Code,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.report(|| Diagnostic::new(code, message).advise(hint.into()))
    }

    /// Reports a fault in the key.
    pub fn fail_key(self, code: Code, message: impl Into<String>, hint: impl Into<String>) {
        self.report_key(|| Diagnostic::new(code, message).advise(hint.into()));
    }

    pub fn report<T>(self, build: impl FnOnce() -> Diagnostic) -> Option<T> {
        self.file.report(self.value.span(), build);
        None
    }

    pub fn report_key(self, build: impl FnOnce() -> Diagnostic) {
        self.file.report(self.key_span.0..self.key_span.1, build);
    }

    pub fn wrong_type<T>(self, wanted: &str, example: &str) -> Option<T> {
        let message =
            format!("{} takes {wanted}, not this {}", quoted(self.key), self.value().type_str());
        self.fail(Code::InvalidKey, message, format!("write it as {example}"))
    }

    pub fn string(self) -> Option<&'f str> {
        self.value().as_str().or_else(|| self.wrong_type("a string", "\"text\""))
    }

    /// Text for people, as one paragraph, however its lines were broken.
    pub fn prose(self) -> Option<&'static str> {
        Some(leak_str(self.string()?.split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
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
        match self.value() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(self) -> Vec<Self> {
        let table =
            self.value().as_table().or_else(|| self.wrong_type("a table", "{ key = value }"));
        let entries = table.into_iter().flatten().map(|(key, value)| Self {
            key: key.get_ref(),
            key_span: (key.span().start, key.span().end),
            value,
            ..self
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.key_span);
        entries
    }

    /// A table whose keys are among the `known`.
    pub fn keys(self, known: &[&'static str]) -> Keys<'f> {
        let entries = self.entries();
        for entry in entries.iter().filter(|entry| !known.contains(&entry.key)) {
            entry.report_key(|| unknown(Code::UnknownKey, "key", entry.key, known));
        }
        Keys { table: self, entries }
    }

    /// The key, as the name of something that the table declares.
    pub fn id(self) -> &'static str {
        let is_snake_case = rust_name::is_identifier(self.key)
            && !self.key.contains(|c: char| c.is_ascii_uppercase());
        if !is_snake_case || self.key.len() > limits::NAME_BYTES {
            let hint = format!(
                "use up to {} lower-case letters, digits and '_', and start with a letter",
                limits::NAME_BYTES
            );
            self.fail_key(
                Code::InvalidKey,
                format!("{} is not a valid name", quoted(self.key)),
                hint,
            );
        } else if rust_name::UNUSABLE
            .iter()
            .any(|unusable| *unusable == self.key || *unusable == rust_name::camel(self.key))
        {
            self.fail_key(
                Code::InvalidKey,
                format!("{} cannot be a name in Rust", quoted(self.key)),
                "rename it",
            );
        }
        leak_str(self.key)
    }
}

/// Keeps the first `limit` of `nodes`, and reports the one after them.
pub(super) fn at_most<'f>(mut nodes: Vec<Node<'f>>, limit: usize, what: &str) -> Vec<Node<'f>> {
    if let Some(extra) = nodes.get(limit) {
        extra.fail_key(
            Code::LimitExceeded,
            format!("there are more {what} than the limit of {limit}"),
            "split the table",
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
            let owner = if self.table.key.is_empty() {
                "the file".to_owned()
            } else {
                quoted(self.table.key)
            };
            let missing = || {
                Diagnostic::new(Code::MissingKey, format!("{owner} has no '{key}'"))
                    .advise(format!("add {key} = {example}"))
            };
            self.table.report::<()>(missing);
        }
        found
    }

    pub fn items(&self, key: &str) -> Vec<Node<'f>> {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    pub fn entries(&self, key: &str) -> Vec<Node<'f>> {
        self.get(key).map(Node::entries).unwrap_or_default()
    }

    /// Empty if absent.
    pub fn prose(&self, key: &str) -> &'static str {
        self.get(key).and_then(Node::prose).unwrap_or_default()
    }

    /// False if absent.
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

/// The names of one kind that a table declares, by position.
pub(super) struct Names {
    what: &'static str,
    pub list: Vec<&'static str>,
    positions: HashMap<&'static str, usize>,
}

impl Names {
    pub fn new(what: &'static str, list: Vec<&'static str>) -> Self {
        Self { what, positions: list.iter().copied().zip(0..).collect(), list }
    }

    /// Declares the keys of `nodes`, which become the variants of one Rust enum.
    pub fn declare(what: &'static str, nodes: &[Node<'_>]) -> Self {
        let mut variants = RustNames::default();
        for node in nodes {
            variants.claim(*node, node.key, rust_name::camel(node.key));
        }
        Self::new(what, nodes.iter().map(|node| node.id()).collect())
    }

    /// Unlike the other look-ups, this reports nothing.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The position of the name that is the value of `node`.
    pub fn by_value(&self, node: Node<'_>) -> Option<usize> {
        self.find(node, node.string()?)
    }

    /// The position of `name`, which is part of the value of `node`.
    pub fn find(&self, node: Node<'_>, name: &str) -> Option<usize> {
        self.position(name).or_else(|| node.report(|| self.unknown(name)))
    }

    /// The position of the name that is the key of `node`.
    pub fn by_key(&self, node: Node<'_>) -> Option<usize> {
        let found = self.position(node.key);
        if found.is_none() {
            node.report_key(|| self.unknown(node.key));
        }
        found
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        unknown(Code::UnknownName, self.what, name, &self.list)
    }
}

/// The names taken in one Rust scope, each with the table's name that took it.
#[derive(Default)]
pub(super) struct RustNames(HashMap<String, String>);

impl RustNames {
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| (name.to_owned(), "a generated item".to_owned())).collect())
    }

    pub fn claim(&mut self, node: Node<'_>, name: &str, rust_name: String) -> String {
        if let Some(other) = self.0.insert(rust_name.clone(), quoted(name)) {
            let message =
                format!("{} and {other} are both {} in Rust", quoted(name), quoted(&rust_name));
            let collision = || {
                Diagnostic::new(Code::Duplicate, message).advise("rename one of them".to_owned())
            };
            if node.key == name {
                node.report_key(collision)
            } else {
                _ = node.report::<()>(collision)
            }
        }
        rust_name
    }
}
