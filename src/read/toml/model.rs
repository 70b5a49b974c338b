//! The passes that turn the files of a table into its data.

use toml::Spanned;
use toml::de::DeValue;

use super::enums::Enum;
use super::family::Families;
use super::labels::Modes;
use super::masks::Mask;
use super::names::{Names, TakenNames};
use super::node::{Node, at_most};
use super::safety::Judgements;
use super::scope::Scope;
use super::source::{Files, TomlFile};
use super::spellings::Spellings;
use super::types::Types;
use super::variable::Draft;
use super::{dumps, effect, heading, labels, merge, relations, row, safety, setting, size, whole};
use crate::common::diagnostic::{Code, Diagnostics};
use crate::common::keep::keep;
use crate::common::limits;
use crate::table::data::{Derived, Position, Row, TableData};
use crate::table::derive;

/// The version of the table format that this reads.
const FORMAT: i64 = 1;

/// A table, with what only the generated code needs.
#[derive(Debug)]
pub(crate) struct Model {
    pub data: &'static TableData,
    pub enums: Vec<Enum>,
    pub masks: Vec<Mask>,
    /// Where each option is declared, as `file:line`.
    pub places: Vec<String>,
    pub warnings: Diagnostics,
}

/// `sources` are a table and its bases, as `bases::with_bases` gives them.
pub(super) fn model(sources: &[TomlFile]) -> Result<Model, Diagnostics> {
    let files = Files::new(sources.iter().rev());
    let (mut merged, mut judgements) = (None, Judgements::default());
    for (index, source) in sources.iter().rev().enumerate() {
        let mut document = files.place(index, source.document()?);
        check_format(Node::new(&files, "", &document)).ok_or_else(|| files.faults())?;
        if source.path.is_none() {
            merge::detach_bundled(&mut document);
        }
        merge::gather_options(&files, &mut document);
        judgements.add_file(Node::new(&files, "", &document));
        if let Some(mut base) = merged.take() {
            merge::extend(&files, &mut base, document);
            document = base;
        }
        judgements.judge(Node::new(&files, "", &document));
        merged = Some(document);
    }
    let own = merged.as_ref().zip(sources.first());
    let model = own.map(|(root, own)| read(&files, root, &own.name, &judgements));
    let report = files.faults();
    match model.filter(|_| report.errors().next().is_none()) {
        Some(model) => Ok(Model { warnings: report, ..model }),
        None => Err(report),
    }
}

fn read<'f>(
    files: &'f Files<'f>,
    root: &'f Spanned<DeValue<'f>>,
    file_name: &str,
    judgements: &Judgements,
) -> Model {
    let top = Node::new(files, "", root).keys(&[
        "format", "table", "heading", "option", "rule", "mode", "sink", "stage", "enum", "mask",
        "setting", "family", "tag", "dumps",
    ]);
    let whole = whole::keys(&top);
    let syntax = whole::syntax(&whole);

    let mut types = Types::read(&top);
    let nodes = at_most(top.entries("option"), limits::TABLE_ROWS, "options");
    let options = Names::declare("option", &nodes);
    let mut drafts: Vec<_> = nodes
        .iter()
        .zip(&options.list)
        .map(|(node, id)| Draft::read(*node, id, &mut types))
        .collect();
    let (sinks, sink_starts) =
        labels::sinks(&top, drafts.iter().filter_map(|draft| draft.keys.get("forward")));
    let (stages, hashed_outputs) = labels::stages(&top);
    let scope = Scope {
        modes: Modes::read(&top, &options),
        options,
        storage: drafts.iter().map(|draft| draft.storage).collect(),
        sinks,
        stages,
        families: Families::read(&top),
        tags: labels::tags(&top),
    };

    let headings = heading::read(&top, &nodes, whole.flag("literal"), &scope);
    let traits = headings.iter().flat_map(|(heading, traits)| {
        let under = &drafts[heading.rows.0.into()..heading.rows.1.into()];
        under.iter().map(|draft| traits.overridden_by(&draft.keys, &scope))
    });
    let traits: Vec<_> = traits.collect();
    let patterns = drafts.iter().zip(&traits).map(|(draft, it)| (&draft.patterns[..], it.modes));
    let other_modes = whole.word("other_modes").unwrap_or_default();
    let mut spellings = Spellings::new(syntax, other_modes, patterns);
    let mut c_names = TakenNames::in_c();
    let rows = drafts.iter_mut().zip(traits).zip(0..).map(|((draft, traits), index)| Row {
        safety: judgements.declared(draft.id),
        ..row::read(draft, index, traits, &scope, &mut types, &mut spellings, &mut c_names)
    });
    let mut rows: Vec<_> = rows.collect();
    relations::check(&drafts, &mut rows);
    scope.modes.check_selectors(&top, &rows);
    let rules = at_most(top.items("rule"), limits::TABLE_ROWS, "rules");
    let rules = keep(rules.into_iter().map(|node| effect::rule(node, &rows, &scope, &types)));
    safety::spread(&nodes, &mut rows, rules);

    let setting_prefixes = whole::setting_prefixes(&whole);
    let settings = keep(setting::read(&top, setting_prefixes, syntax.quoting, &scope, &mut types));
    let headings = keep(headings.into_iter().map(|(heading, _)| heading));
    let described = nodes.iter().copied().chain(top.table.entries_under("setting"));
    size::check(described, &rows, headings, settings);
    let first_state = drafts.iter().zip(&rows).find(|(_, it)| it.position == Some(Position::State));
    types.reserve("State", first_state.and_then(|(draft, _)| draft.keys.get("position")));
    types.reserve("Family", top.get("family"));
    types.reserve("Tag", top.get("tag"));

    let name = whole::name(&whole, file_name);
    let dumps = dumps::read(&top, name, &scope, &types);
    let declared = TableData {
        name,
        about: whole.prose("about"),
        syntax,
        rows: &[],
        spellings: &[],
        input: spellings.input,
        unknown: spellings.unknown,
        ignore_environment: whole::ignore_environment(&whole, settings, &scope),
        rules,
        headings,
        modes: scope.modes.plain(),
        submodes: scope.modes.submodes,
        sinks: scope.sinks.rows,
        sink_starts,
        stages: scope.stages.rows,
        families: scope.families.rows,
        tags: scope.tags.rows,
        settings,
        setting_prefixes,
        dumps,
        version: whole.prose("version"),
        dialects: scope.modes.dialects,
        hashed_outputs,
        derived: Derived::PENDING,
    };
    let data = derive::complete(declared, rows, spellings.all);
    let places = files.places(nodes.iter().map(|node| node.position()));
    Model { data, enums: types.enums, masks: types.masks, places, warnings: Diagnostics::default() }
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
