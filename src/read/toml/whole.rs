//! The keys under `[table]`, which are about the whole table.

use std::path::Path;

use strum::{EnumString, VariantNames};

use super::node::{Keys, Node, at_most};
use super::pattern;
use super::scope::Scope;
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_str};
use crate::common::limits;
use crate::table::data::{DeclaredQuoting, Place, RowIndex, Set, SettingRow, Syntax};

const KEYS: [&str; 17] = [
    "name",
    "about",
    "version",
    "extends",
    "privileged",
    "long_names",
    "quoting",
    "drop_empty",
    "ignore_environment",
    "setting_prefixes",
    "prefixes",
    "other_modes",
    "literal",
    "any_case",
    "clusters",
    "end_of_options",
    "missing_response_files",
];

/// What becomes of an option of another mode.
#[derive(Clone, Copy, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum OtherModes {
    /// It matches, and is then an error.
    #[default]
    Refused,
    /// It does not exist, so it neither matches nor hides a shorter name.
    Absent,
}

impl OtherModes {
    /// The modes in which the names of an option with these `modes` match.
    pub fn matching(self, modes: Set) -> Set {
        if self == Self::Absent { modes } else { Set::ALL }
    }
}

/// What becomes of `@word` if there is no such file.
#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum MissingFiles {
    Refused,
    Kept,
}

/// The keys under `[table]`, which the other functions here take as `whole`.
pub(super) fn keys<'f>(top: &Keys<'f>) -> Keys<'f> {
    let whole = top.keys("table", &KEYS);
    // `bases` has followed an `extends` that is a string. This reports any other value.
    whole.get("extends").and_then(Node::string);
    whole
}

pub(super) fn syntax(whole: &Keys<'_>) -> Syntax {
    let prefix = |node: Node<'_>| {
        let hint = "write it like \"-\" or \"--\"";
        node.valid_string(pattern::is_prefix, "this is not a prefix", hint).map(keep_str)
    };
    let prefixes =
        whole.get("prefixes").map(|node| at_most(node.items(), limits::TABLE_LABELS, "prefixes"));
    Syntax {
        quoting: DeclaredQuoting(whole.word("quoting")),
        prefixes: prefixes.map_or(&["-"], |nodes| keep(nodes.into_iter().filter_map(prefix))),
        drop_empty: whole.flag("drop_empty"),
        any_case: whole.flag("any_case"),
        clusters: whole.flag("clusters"),
        end_of_options: whole.flag("end_of_options"),
        keep_missing_files: whole.word("missing_response_files") == Some(MissingFiles::Kept),
        long_names: whole.word("long_names").unwrap_or_default(),
    }
}

pub(super) fn setting_prefixes(whole: &Keys<'_>) -> &'static [&'static str] {
    let prefix = |node: Node<'_>| {
        let message = "an empty prefix would claim every environment variable";
        node.valid_string(|it| !it.is_empty(), message, "write it like \"MYCC_\"").map(keep_str)
    };
    keep(whole.items("setting_prefixes").into_iter().filter_map(prefix))
}

/// The table's name. Generated files are named after it, so it has only harmless characters.
pub(super) fn name(whole: &Keys<'_>, file_name: &str) -> &'static str {
    let is_harmless = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let is_name = |name: &str| !name.is_empty() && name.chars().all(is_harmless);
    let hint = "use ASCII letters, digits, '_' and '-'";
    let given =
        whole.get("name").and_then(|it| it.valid_string(is_name, "this cannot name a table", hint));
    let file_name =
        Path::new(file_name).file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let stem = file_name.split('.').find(|part| !part.is_empty()).unwrap_or("options");
    keep_str(given.unwrap_or(stem).replace(|c| !is_harmless(c), "_"))
}

pub(super) fn ignore_environment(
    whole: &Keys<'_>,
    settings: &[SettingRow],
    scope: &Scope,
) -> Option<RowIndex> {
    let node = whole.get("ignore_environment")?;
    if settings.iter().any(|row| row.options.is_some_and(|it| it.place == Place::Before)) {
        let message = "an option cannot turn off a variable that is read before it";
        let hint = "give each variable options = \"after\" or \"last\"";
        return node.fail(Code::InvalidKey, message, hint);
    }
    scope.options.by_value(node).map(|row| row as RowIndex)
}
