//! The keys under `[table]`, which are about the whole table.

use std::path::Path;

use strum::{EnumString, VariantNames};

use super::node::{Keys, Node, at_most, leak, leak_str};
use super::scope::Scope;
use super::{pattern, setting};
use crate::common::diagnostic::Code;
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

pub(super) struct Whole<'f>(Option<Keys<'f>>);

impl<'f> Whole<'f> {
    pub fn read(top: &Keys<'f>) -> Self {
        let whole = Self(top.get("table").map(|node| node.keys(&KEYS)));
        // A string has been followed to the base already. Anything else is a fault.
        whole.get("extends").and_then(Node::string);
        whole
    }

    fn get(&self, key: &str) -> Option<Node<'f>> {
        self.0.as_ref()?.get(key)
    }

    /// The boolean `key`, or false if it is absent.
    pub fn flag(&self, key: &str) -> bool {
        self.0.as_ref().is_some_and(|keys| keys.flag(key))
    }

    /// The text of `key` as one paragraph, or an empty one if the key is absent.
    pub fn prose(&self, key: &str) -> &'static str {
        self.get(key).and_then(Node::prose).unwrap_or_default()
    }

    pub fn other_modes(&self) -> OtherModes {
        self.get("other_modes").and_then(Node::word).unwrap_or_default()
    }

    pub fn syntax(&self) -> Syntax {
        let prefix = |node: Node<'_>| {
            Some(node.string()?).filter(|it| pattern::is_prefix(it)).map(leak_str).or_else(|| {
                node.fail(Code::InvalidKey, "this is not a prefix", "write it like \"-\" or \"--\"")
            })
        };
        let prefixes = |node: Node<'f>| at_most(node.items(), limits::TABLE_LABELS, "prefixes");
        let prefixes = self.get("prefixes").map(prefixes);
        let missing_files = self.get("missing_response_files").and_then(Node::word);
        Syntax {
            quoting: DeclaredQuoting(self.get("quoting").and_then(Node::word)),
            prefixes: prefixes.map_or(&["-"], |nodes| leak(nodes.into_iter().filter_map(prefix))),
            drop_empty: self.flag("drop_empty"),
            any_case: self.flag("any_case"),
            clusters: self.flag("clusters"),
            end_of_options: self.flag("end_of_options"),
            keep_missing_files: missing_files == Some(MissingFiles::Kept),
            long_names: self.get("long_names").and_then(Node::word).unwrap_or_default(),
        }
    }

    pub fn setting_prefixes(&self) -> &'static [&'static str] {
        let nodes = self.get("setting_prefixes").map(Node::items).unwrap_or_default();
        leak(nodes.into_iter().filter_map(setting::prefix))
    }

    /// The table's name. Generated files are named after it, so it has only harmless characters.
    pub fn name(&self, file_name: &str) -> &'static str {
        let is_harmless = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let given = self.get("name").and_then(|node| match node.string()? {
            name if !name.is_empty() && name.chars().all(is_harmless) => Some(name),
            _ => node.fail(
                Code::InvalidKey,
                "this cannot name a table",
                "use ASCII letters, digits, '_' and '-'",
            ),
        });
        let file_name =
            Path::new(file_name).file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let stem = file_name.split('.').find(|part| !part.is_empty()).unwrap_or("options");
        leak_str(given.unwrap_or(stem).replace(|c| !is_harmless(c), "_"))
    }

    pub fn ignore_environment(&self, settings: &[SettingRow], scope: &Scope) -> Option<RowIndex> {
        let node = self.get("ignore_environment")?;
        if settings.iter().any(|row| row.options.is_some_and(|it| it.place == Place::Before)) {
            let message = "an option cannot turn off a variable that is read before it";
            let hint = "give each variable options = \"after\" or \"last\"";
            return node.fail(Code::InvalidKey, message, hint);
        }
        scope.options.by_value(node).map(|row| row as RowIndex)
    }
}
