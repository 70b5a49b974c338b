//! Merges the document of a table into that of its base, before any row is read.
//!
//! The rest of the reader then sees one document, so every key of the format works with `extends`.

use std::collections::HashSet;
use std::mem;

use strum::{EnumString, VariantNames};
use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use super::node::{Node, unknown};
use super::source::Files;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::quoted;

type Key<'f> = Spanned<DeString<'f>>;
type Value<'f> = Spanned<DeValue<'f>>;

/// The key of a row that says what becomes of the base's row with the same id.
const CHANGE: &str = "base";

/// The keys of a file that hold lists. The others, but for `format`, `table` and `dumps`,
/// hold rows by id.
const LISTS: [&str; 2] = ["heading", "rule"];

#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Change {
    /// The row stays in its place, and takes the keys that are given.
    Amend,
    /// The row goes, and the new one is like any other of the extending file.
    Replace,
    Remove,
}

/// Adds the document `own` to the document `base`.
pub(super) fn extend<'f>(files: &Files<'_>, base: &mut Value<'f>, own: Value<'f>) {
    let start = own.span();
    let (Some(base), DeValue::Table(own)) = (table_mut(base), own.into_inner()) else { return };

    // A name and a version set one table's files, cache keys and program apart from another's.
    if let Some(about) = base.get_mut("table").and_then(table_mut) {
        about.remove("name");
        about.remove("version");
    }
    // An empty heading ends the base's last one, whose defaults are not meant for these rows.
    let key = |name: &'static str| Spanned::new(start.clone(), name.into());
    let value = |value| Spanned::new(start.clone(), value);
    let untitled = DeTable::from_iter([(key("title"), value(DeValue::String("".into())))]);
    append(base, key("heading"), value(DeValue::Table(untitled)));

    let (lists, others): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|(key, _)| LISTS.contains(&&**key.get_ref()));
    for (key, value) in others {
        let kind = key.get_ref().clone();
        if !value.get_ref().is_table() {
            base.insert(key, value);
            continue;
        }
        let empty = Spanned::new(value.span(), DeValue::Table(DeTable::new()));
        let merged = base.entry(key).or_insert(empty);
        if kind == "table" || kind == "dumps" {
            amend(merged, value);
        } else if let (Some(rows), DeValue::Table(own)) = (table_mut(merged), value.into_inner()) {
            let removed = merge_rows(files, &kind, rows, own);
            if kind == "option" {
                drop_rules_about(&removed, base);
            }
        }
    }
    for (key, value) in lists {
        append(base, key, value);
    }
}

/// Moves the rows of each `[heading.option]` to the other options of the `document`. They keep their
/// places in the file, and so stay under their headings.
pub(super) fn gather_options(files: &Files<'_>, document: &mut Value<'_>) {
    let Some(top) = table_mut(document) else { return };
    let Some(headings) = top.get_mut("heading") else { return };
    let mut items = take_items(headings);
    let nested = items.iter_mut().filter_map(|it| table_mut(it)?.remove_entry("option"));
    let nested: Vec<_> = nested.collect();
    *headings.get_mut() = DeValue::Array(items);
    for (key, mut rows) in nested {
        let Some(own) = table_mut(&mut rows).map(mem::take) else {
            Node::new(files, "option", &rows).wrong_type::<()>("a table", "[heading.option]");
            continue;
        };
        let Some(all) = table_mut(top.entry(key).or_insert(rows)) else { return };
        for (id, row) in own {
            let message = format!("there are two options {}", quoted(&**id.get_ref()));
            let fault =
                || Diagnostic::new(Code::Duplicate, message).advise("rename one".to_owned());
            match all.contains_key(&id) {
                true => files.report(id.span(), fault),
                false => _ = all.insert(id, row),
            }
        }
    }
}

/// A bundled mask may borrow its Rust type from another module of optdef. The crate of a table that
/// extends it has no such module, and gets a type of its own.
pub(super) fn detach_bundled(document: &mut Value<'_>) {
    let masks = table_mut(document).and_then(|top| top.get_mut("mask")).and_then(table_mut);
    for mask in masks.into_iter().flatten().filter_map(|(_, mask)| table_mut(mask)) {
        mask.remove("rust_type");
    }
}

/// Adds the file's `own` rows of one `kind` to the base's `rows`. Returns the ids that it removed.
fn merge_rows<'f>(
    files: &Files<'_>,
    kind: &str,
    rows: &mut DeTable<'f>,
    own: DeTable<'f>,
) -> HashSet<DeString<'f>> {
    let mut removed = HashSet::new();
    for (id, mut row) in own {
        let name: &str = id.get_ref();
        let Some(asked) = table_mut(&mut row).and_then(|keys| keys.remove(CHANGE)) else {
            match rows.contains_key(name) {
                true => files.report(id.span(), || unmarked(kind, name)),
                false => _ = rows.insert(id, row),
            }
            continue;
        };
        let Some(change) = Node::new(files, CHANGE, &asked).word() else { continue };
        let Some(earlier) = rows.get_mut(name) else {
            files.report(id.span(), || not_in_base(kind, name, rows));
            continue;
        };
        match change {
            Change::Amend => amend(earlier, row),
            Change::Replace => {
                rows.remove(name);
                rows.insert(id, row);
            }
            Change::Remove => {
                for extra in Node::new(files, name, &row).entries() {
                    let message = format!("{} has no meaning here", quoted(extra.key));
                    extra.fail_key(Code::InvalidKey, message, "a removed row has no other keys");
                }
                rows.remove(name);
                removed.insert(id.into_inner());
            }
        }
    }
    removed
}

fn unmarked(kind: &str, id: &str) -> Diagnostic {
    let hint = format!("rename this one, or add {CHANGE} = \"amend\", \"replace\" or \"remove\"");
    Diagnostic::new(Code::Duplicate, format!("the base has the {kind} {} too", quoted(id)))
        .advise(hint)
}

fn not_in_base(kind: &str, id: &str, rows: &DeTable<'_>) -> Diagnostic {
    let known: Vec<&str> = rows.keys().map(|id| &**id.get_ref()).collect();
    unknown(Code::UnknownName, kind, id, &known)
        .advise(format!("name a row of the base, or take '{CHANGE}' away to add a new one"))
}

/// Gives `row` the keys of `changes`, each in place of its own.
fn amend<'f>(row: &mut Value<'f>, changes: Value<'f>) {
    if let (Some(keys), DeValue::Table(changes)) = (table_mut(row), changes.into_inner()) {
        for (key, value) in changes {
            // Inserting alone would keep the old key, and with it the old place for faults.
            keys.remove(&key);
            keys.insert(key, value);
        }
    }
}

/// A rule has no id by which a file could remove it, so it goes with any option that it names.
fn drop_rules_about(removed: &HashSet<DeString<'_>>, base: &mut DeTable<'_>) {
    let is_affected = |rule: &Value<'_>| {
        let clauses = rule.get_ref().as_table().into_iter().flat_map(DeTable::values);
        let mut named = clauses.filter_map(|clause| clause.get_ref().as_table()).flatten();
        named.any(|(option, _)| removed.contains(option.get_ref()))
    };
    if let Some(rules) = base.get_mut("rule") {
        let kept = take_items(rules).into_iter().filter(|rule| !is_affected(rule));
        *rules.get_mut() = DeValue::Array(kept.collect());
    }
}

fn append<'f>(top: &mut DeTable<'f>, key: Key<'f>, mut more: Value<'f>) {
    let list = top.entry(key).or_insert(Spanned::new(more.span(), DeValue::Array(DeArray::new())));
    let items = take_items(list).into_iter().chain(take_items(&mut more));
    *list.get_mut() = DeValue::Array(items.collect());
}

/// Empties a list. Anything else counts as a list of one.
fn take_items<'f>(list: &mut Value<'f>) -> DeArray<'f> {
    match mem::replace(list.get_mut(), DeValue::Array(DeArray::new())) {
        DeValue::Array(items) => items,
        only => DeArray::from_iter([Spanned::new(list.span(), only)]),
    }
}

fn table_mut<'v, 'f>(value: &'v mut Value<'f>) -> Option<&'v mut DeTable<'f>> {
    match value.get_mut() {
        DeValue::Table(entries) => Some(entries),
        _ => None,
    }
}
