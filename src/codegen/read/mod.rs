//! From TOML to a checked table.

mod bases;
mod constant;
mod derived;
mod effect;
mod enums;
mod forward;
mod heading;
mod labels;
mod masks;
mod merge;
mod names;
mod node;
mod pattern;
mod row;
mod setting;
mod source;
mod spellings;
mod syntax;
mod types;
mod variable;

use std::path::Path;

/// The rules of the format that a program which writes tables has to keep.
pub(crate) mod format {
    pub(crate) use super::labels::group_words;
    pub(crate) use super::names::{is_c_name, variant_of_option};
    pub(crate) use super::pattern::{expand, prefix};
    pub(crate) use super::types::BuiltIn;
}

pub(super) use bases::{bundled, with_bases};
pub(crate) use enums::Enum;
pub(crate) use masks::Mask;
pub(super) use source::Source;

use crate::diagnostic::{Code, Diagnostics};
use crate::limits;
use crate::table::Quoting;
use crate::table::data::{Place, Row, RowIndex, SettingRow, TableData};
use labels::{Labels, Modes};
use names::Names;
use node::{Keys, Node, at_most, leak, leak_str};
use source::Files;
use spellings::Spellings;
use types::Types;
use variable::{Draft, Storage};

/// The version of the table format that this reads.
const FORMAT: i64 = 1;

/// A table, with what only the generated code needs.
#[derive(Debug)]
pub(super) struct Model {
    pub data: &'static TableData,
    pub enums: Vec<Enum>,
    pub masks: Vec<Mask>,
}

/// All that a row can refer to.
struct Scope {
    options: Names,
    /// For each option.
    storage: Vec<Storage>,
    modes: Modes,
    sinks: Labels,
    stages: Labels,
}

/// `sources` are a table and its bases, as [`with_bases`] gives them.
pub(super) fn model(sources: &[Source]) -> Result<Model, Diagnostics> {
    let files = Files::new(sources.iter().rev());
    let mut merged = None;
    for (index, source) in sources.iter().rev().enumerate() {
        let mut document = files.place(index, source.document()?);
        check_format(Node::new(&files, "", &document)).ok_or_else(|| files.faults())?;
        if source.path.is_none() {
            merge::detach_bundled(&mut document);
        }
        match &mut merged {
            Some(base) => merge::extend(&files, base, document),
            None => merged = Some(document),
        }
    }
    let own = merged.as_ref().zip(sources.first());
    let model = own.map(|(root, own)| read(Node::new(&files, "", root), &own.name));
    let faults = files.faults();
    model.filter(|_| faults.is_empty()).ok_or(faults)
}

fn read(root: Node<'_>, file_name: &str) -> Model {
    let top = root.keys(&[
        "format", "table", "heading", "option", "rule", "mode", "sink", "stage", "enum", "mask",
        "setting",
    ]);
    let about = top.get("table").map(|node| {
        node.keys(&[
            "name",
            "about",
            "extends",
            "quoting",
            "drop_empty",
            "ignore_environment",
            "setting_prefixes",
        ])
    });
    let about_key = |key| about.as_ref().and_then(|keys| keys.get(key));
    // A string has been followed to the base already. Anything else is a fault.
    about_key("extends").and_then(Node::string);

    let mut types = Types::read(&top);
    let nodes = at_most(top.entries("option"), limits::TABLE_ROWS, "options");
    let options = Names::declare("option", &nodes);
    let drafts: Vec<_> = nodes
        .iter()
        .zip(&options.list)
        .map(|(node, id)| Draft::read(*node, id, &mut types))
        .collect();
    let (sinks, sink_starts) =
        labels::sinks(&top, drafts.iter().filter_map(|draft| draft.keys.get("forward")));
    let storage = drafts.iter().map(|draft| draft.storage).collect();
    let scope = Scope {
        modes: Modes::read(&top, &options),
        options,
        storage,
        sinks,
        stages: labels::stages(&top),
    };

    let headings = heading::read(&top, &nodes, &scope);
    let traits = headings.iter().flat_map(|(heading, traits)| {
        (heading.rows.0..heading.rows.1).map(move |index| (index, *traits))
    });
    let (mut spellings, mut c_names) = (Spellings::default(), names::CNames::default());
    let rows = drafts.into_iter().zip(traits).map(|(draft, (index, traits))| {
        row::read(draft, index, traits, &scope, &mut types, &mut spellings, &mut c_names)
    });
    let mut rows: Vec<_> = rows.collect();
    let rules = at_most(top.items("rule"), limits::TABLE_ROWS, "rules");
    let rules = leak(rules.into_iter().map(|node| effect::rule(node, &scope, &types)));
    derived::mirror_conflicts(&mut rows);
    derived::trace_reach(&mut rows, rules);
    let rules_always_run = derived::find_rule_inputs(&mut rows, rules);

    let quoting = about_key("quoting").and_then(Node::word).unwrap_or(Quoting::Gnu);
    let prefixes = about_key("setting_prefixes").map(Node::items).unwrap_or_default();
    let setting_prefixes = leak(prefixes.into_iter().filter_map(setting::prefix));
    let settings = leak(setting::read(&top, setting_prefixes, quoting, &scope, &mut types));

    let is_constrained =
        |&(_, row): &(RowIndex, &Row)| !row.conflicts.is_empty() || !row.requires.is_empty();
    let data = TableData {
        name: table_name(about_key("name"), file_name),
        about: about_key("about").and_then(Node::prose).unwrap_or_default(),
        quoting,
        drop_empty: about.as_ref().is_some_and(|keys: &Keys<'_>| keys.flag("drop_empty")),
        constrained: leak((0..).zip(&rows).filter(is_constrained).map(|(index, _)| index)),
        rows: leak(rows),
        names: spellings.index(),
        input: spellings.input,
        unknown: spellings.unknown,
        spellings: leak(spellings.all),
        ignore_environment: about_key("ignore_environment")
            .and_then(|node| ignore_environment(node, settings, &scope)),
        rules,
        rules_always_run,
        headings: leak(headings.into_iter().map(|(heading, _)| heading)),
        modes: scope.modes.plain(),
        submodes: scope.modes.submodes,
        sinks: scope.sinks.rows,
        sink_starts,
        stages: scope.stages.rows,
        settings,
        setting_prefixes,
        field_offset: |_| None,
    };
    Model { data: Box::leak(Box::new(data)), enums: types.enums, masks: types.masks }
}

/// A later format is refused before anything else, since its keys would all look like faults.
fn check_format(root: Node<'_>) -> Option<()> {
    let Some(node) = root.entries().into_iter().find(|entry| entry.key == "format") else {
        root.fail::<()>(
            Code::MissingKey,
            "the file has no 'format'",
            format!("start it with format = {FORMAT}"),
        );
        return Some(());
    };
    match node.integer::<i64>() {
        Some(format) if format != FORMAT => {
            let hint = format!("this version of optdef reads format {FORMAT}");
            node.fail(Code::InvalidKey, format!("unknown format {format}"), hint)
        }
        _ => Some(()),
    }
}

/// The name is also that of the generated file, so it is kept to harmless characters.
fn table_name(given: Option<Node<'_>>, file_name: &str) -> &'static str {
    let is_harmless = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let given = given.and_then(|node| match node.string()? {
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

fn ignore_environment(node: Node<'_>, settings: &[SettingRow], scope: &Scope) -> Option<RowIndex> {
    if settings.iter().any(|row| row.options.is_some_and(|options| options.place == Place::Before))
    {
        let message = "an option cannot turn off a variable that is read before it";
        return node.fail(
            Code::InvalidKey,
            message,
            "give each variable options = \"after\" or \"last\"",
        );
    }
    scope.options.by_value(node).map(|row| row as RowIndex)
}
