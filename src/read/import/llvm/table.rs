//! The whole table file: its syntax, its labels, and its options under a heading for each family.

use std::collections::{BTreeMap, BTreeSet};

use super::clang;
use super::dump::{Dump, HELP_HIDDEN, Members, RENDER_JOINED, RENDER_SEPARATE};
use super::ids::LlvmIds;
use super::order::{self, LlvmSpelling};
use super::switches::Switches;
use crate::common::text::quoted;
use crate::read::import::report::{Remark, Report};
use crate::read::import::write::{TomlRow, TomlValue};
use crate::read::toml::format::expand;

/// A longer title is not repeated for the groups within its own.
const LONGEST_SHARED_TITLE: usize = 80;

pub(super) fn write(dump: &Dump, switches: Switches, report: &mut Report<'_>) -> String {
    let table = OptTable {
        dump,
        switches,
        is_clangs: clang::is_clangs(dump),
        ids: LlvmIds::new(dump),
        modes: dump.options.iter().map(|it| order::modes_of(it, dump, switches)).collect(),
        spellings: order::spellings(dump, switches),
    };
    let syntax = table.syntax();
    let mut parts = vec!["format = 1\n".to_owned(), syntax.to_string()];
    report.notes.extend(syntax.notes);
    parts.extend(table.labels());
    // The rows for inputs and unknown options stand before any heading, so that they are in every
    // mode, even one added later.
    let (catch_alls, named): (Vec<_>, _) = (0..dump.options.len())
        .partition(|&at| dump.options[at].kind.is_catch_all() && dump.options[at].group.is_none());
    parts.extend(catch_alls.iter().map(|&at| table.row(at, &dump.all_modes(), &mut report.notes)));
    let mut sections = table.sections(named);
    for group in [None].into_iter().chain(table.groups_within(None).into_iter().map(Some)) {
        if let Some(options) = sections.remove(&group) {
            parts.extend(table.section(group, &options, &mut report.notes));
        }
    }
    parts.join("\n")
}

/// A dump, and what has been worked out for its options. `modes` and `spellings` have an item for
/// each option, in the order of the dump.
pub(super) struct OptTable<'d> {
    pub dump: &'d Dump,
    pub switches: Switches,
    pub is_clangs: bool,
    pub ids: LlvmIds,
    pub modes: Vec<Members>,
    pub spellings: Vec<Vec<LlvmSpelling<'d>>>,
}

impl OptTable<'_> {
    /// The tools that stand in for Microsoft's take `/` before most names, and most ignore case.
    fn note_on_case(&self) -> Option<Remark> {
        let options = &self.dump.options;
        let mut slashed = options.iter().filter(|it| it.prefixes.iter().any(|it| it == "/"));
        let is_likely = slashed.clone().count() * 2 > options.len();
        let first = slashed.next().filter(|_| !self.switches.contains(Switches::IGNORE_CASE));
        let message = "most options take '/', as in lld-link, but this table minds their case: \
                       it would take '/OUT:a.exe' for an input";
        let advice = "if the tool ignores case, import the dump with --ignore-case";
        first.filter(|_| is_likely).map(|option| Remark::new(option.span, message, advice))
    }

    fn notes_on_subcommands(&self) -> impl Iterator<Item = Remark> {
        self.dump.subcommands.iter().map(|subcommand| {
            let name = quoted(&subcommand.value);
            let message =
                format!("the subcommand {name} is not imported: its options work anywhere");
            let advice = "add a mode with that name in 'first_words', and give it to those options";
            Remark::new(subcommand.span, message, advice)
        })
    }

    /// The keys under `[table]`, with the notes that concern the whole table.
    fn syntax(&self) -> TomlRow {
        let mut entry = TomlRow::new("table");
        entry.notes.extend(self.note_on_case());
        entry.notes.extend(self.notes_on_subcommands());
        entry.add("prefixes", TomlValue::one_or_list(self.prefixes_of_unknown_options()));
        entry.add("other_modes", TomlValue::string("absent"));
        // LLVM leaves a word with `@` alone if there is no such file.
        entry.add("missing_response_files", TomlValue::string("kept"));
        if self.is_clangs {
            // Even on Windows, only clang-cl reads response files as Windows does.
            entry.add("quoting", TomlValue::string("gnu"));
        }
        let flags = [
            ("literal", true),
            ("drop_empty", true),
            ("any_case", self.switches.contains(Switches::IGNORE_CASE)),
            ("clusters", self.switches.contains(Switches::GROUPED)),
            ("end_of_options", self.switches.contains(Switches::DASH_DASH)),
        ];
        for (key, _) in flags.into_iter().filter(|&(_, is_on)| is_on) {
            entry.add(key, TomlValue::Bool(true));
        }
        entry
    }

    fn prefixes_of_unknown_options(&self) -> Vec<&str> {
        // A word with a slash that matches nothing is taken for a path, except among short groups.
        let counts = |prefix: &&String| {
            (!prefix.starts_with('/') || self.switches.contains(Switches::GROUPED))
                && !prefix.is_empty()
                && expand(&format!("[{prefix}|{prefix}]x")).is_ok()
        };
        let all = self.dump.options.iter().flat_map(|option| &option.prefixes);
        let all: BTreeSet<_> = all.collect();
        let mut prefixes: Vec<_> = all.into_iter().filter(counts).map(String::as_str).collect();
        prefixes.dedup_by(|later, earlier| later.starts_with(*earlier));
        prefixes
    }

    /// The tables of modes, tags and families, with a line for each.
    fn labels(&self) -> impl Iterator<Item = String> {
        let from =
            |class, name| format!("help = {}", TomlValue::Prose(format!("LLVM's {class} {name}.")));
        let modes = self.dump.visibilities.iter().zip(&self.ids.modes);
        let modes = modes.map(|(name, id)| {
            let selectors = if self.is_clangs { clang::mode_keys(name) } else { String::new() };
            (id, from("visibility", name) + &selectors)
        });
        let tags = (0..self.dump.flags.len()).filter(|&flag| self.is_tag(flag));
        let tags = tags.map(|flag| (&self.ids.tags[flag], from("flag", &self.dump.flags[flag])));
        let families = self.groups_within(None).into_iter().map(|at| {
            let group = &self.dump.groups[at];
            let within = group.parent.map(|it| format!("within = \"{}\", ", self.ids.families[it]));
            (
                &self.ids.families[at],
                within.unwrap_or_default() + &from("group", &group.record_name),
            )
        });
        [
            inline_tables("mode", modes.collect()),
            inline_tables("tag", tags.collect()),
            inline_tables("family", families.collect()),
        ]
        .into_iter()
        .flatten()
    }

    pub fn is_tag(&self, flag: usize) -> bool {
        ![HELP_HIDDEN, RENDER_JOINED, RENDER_SEPARATE].contains(&self.dump.flags[flag].as_str())
    }

    /// The groups inside `outer`, each followed by those inside it.
    fn groups_within(&self, outer: Option<usize>) -> Vec<usize> {
        let groups = &self.dump.groups;
        let mut direct: Vec<_> =
            (0..groups.len()).filter(|&at| groups[at].parent == outer).collect();
        direct.sort_by_key(|&at| &self.ids.families[at]);
        direct
            .into_iter()
            .flat_map(|at| [vec![at], self.groups_within(Some(at))].concat())
            .collect()
    }

    /// The options of each group, by name. No query sees an alias's own group, so an alias that has
    /// none stands in its target's, where a reader looks for it.
    fn sections(&self, mut sorted: Vec<usize>) -> BTreeMap<Option<usize>, Vec<usize>> {
        let options = &self.dump.options;
        let target = |at: usize| options[at].alias.unwrap_or(at);
        let group = |at: usize| options[at].group.or(options[target(at)].group);
        sorted.sort_by_cached_key(|&at| {
            let lead = if group(at) == group(target(at)) { target(at) } else { at };
            (options[lead].name.to_ascii_lowercase(), lead, at != lead)
        });
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        sorted.into_iter().for_each(|at| sections.entry(group(at)).or_default().push(at));
        sections
    }

    /// A heading, with the modes that most of its `options` have, and then their rows.
    fn section(
        &self,
        group: Option<usize>,
        options: &[usize],
        notes: &mut Vec<Remark>,
    ) -> Vec<String> {
        let mut counts = BTreeMap::<_, usize>::new();
        options.iter().for_each(|&at| *counts.entry(&self.modes[at]).or_default() += 1);
        let all = self.dump.all_modes();
        let usual = counts.into_iter().filter(|(modes, _)| !modes.is_empty());
        let usual = usual.max_by_key(|&(_, count)| count).map_or(&all, |(modes, _)| modes);

        let mut heading = TomlRow::new("[heading]");
        heading.add("title", TomlValue::Prose(group.map_or("Options".into(), |at| self.title(at))));
        if let Some(at) = group {
            heading.add("family", TomlValue::string(&self.ids.families[at]));
        }
        if *usual != all {
            heading.add("modes", self.mode_list(usual));
        }
        let rows = options.iter().map(|&at| self.row(at, usual, notes));
        [heading.to_string()].into_iter().chain(rows).collect()
    }

    /// A group without a title is named after the nearest one around it that has one.
    fn title(&self, at: usize) -> String {
        let groups = &self.dump.groups;
        let mut lineage = std::iter::successors(Some(at), |&inner| groups[inner].parent);
        let title = |at: usize| groups[at].title.trim_end_matches(['.', ':']);
        match lineage.find(|&it| !title(it).trim().is_empty()) {
            Some(titled) if titled == at => title(at).to_owned(),
            Some(outer) if title(outer).len() <= LONGEST_SHARED_TITLE => {
                format!("{} ({})", title(outer), self.ids.families[at])
            }
            _ => format!("Options ({})", self.ids.families[at]),
        }
    }

    pub fn mode_list(&self, modes: &Members) -> TomlValue {
        TomlValue::one_or_list(modes.iter().map(|&mode| &self.ids.modes[mode]))
    }
}

/// `[header]`, and `id = { keys }` for each of the `rows`. `None` if there are none.
fn inline_tables(header: &str, rows: Vec<(&String, String)>) -> Option<String> {
    let width = rows.iter().map(|(id, _)| id.len()).max()?;
    let lines = rows.iter().map(|(id, keys)| format!("{id:width$} = {{ {keys} }}\n"));
    Some(format!("[{header}]\n{}", lines.collect::<String>()))
}
