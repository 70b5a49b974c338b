//! What the documents say: a table as an outline, in the same words for every format.

mod effect;
mod option;
mod setting;
mod term;
mod value;

use std::collections::HashMap;

use super::builtin::Builtin;
use super::coverage::{Audience, Coverage};
use super::outline::{Definition, Item, List, Outline, Section, Text, code, prose};
use crate::table::data::{RowIndex, Set};
use crate::table::{Descriptor, Heading, Key, Label, Mode, Stage, Status, Table, Visibility};

/// The title over the options that stand before the first heading.
const UNTITLED: &str = "Options";

/// How much a document says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// What it takes to write an option.
    Help,
    /// Also all that the option does.
    Reference,
}

pub(super) fn table(scope: Coverage, usage: &str, depth: Depth) -> Outline {
    let table = scope.table;
    let writer = Describer { table, scope, depth, usual_modes: usual_modes(scope) };
    let mut sections: Vec<_> = table.headings().map(|heading| writer.options(heading)).collect();
    // With no titled heading to set them apart from, the added options join the table's own.
    match &mut sections[..] {
        [only] if only.title == UNTITLED && only.text.is_empty() => {
            only.entries.extend(writer.added())
        }
        all => {
            let title = if all.is_empty() { UNTITLED } else { "General options" };
            sections.push(Section { title, entries: writer.added(), ..Section::default() });
        }
    }
    if depth == Depth::Reference {
        sections.extend([writer.rules(), writer.modes(), writer.sinks(), writer.stages()]);
    }
    sections.push(writer.settings());
    for section in &mut sections {
        section.lists.retain(|list| !list.items.is_empty());
    }
    sections.retain(|section| !section.entries.is_empty() || !section.lists.is_empty());
    let usage =
        usage.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect();
    Outline { name: table.name(), about: scope.about(), usage, notes: writer.notes(), sections }
}

struct Describer {
    table: Table,
    scope: Coverage,
    depth: Depth,
    /// The reference names these modes once, and not for each option.
    usual_modes: Option<Set>,
}

/// The modes of more than half of the listed options, if there are such.
fn usual_modes(scope: Coverage) -> Option<Set> {
    let listed = scope.table.options().filter(|&option| scope.lists(option));
    let mut modes: Vec<_> = listed.map(|option| option.row().modes).collect();
    modes.sort_unstable_by_key(|modes| modes.0);
    let middle = *modes.get(modes.len() / 2)?;
    (modes.iter().filter(|&&it| it == middle).count() * 2 > modes.len()).then_some(middle)
}

impl Describer {
    /// What holds for all options.
    fn notes(&self) -> Text {
        let modes = self.usual_modes.filter(|_| self.depth == Depth::Reference);
        let modes = modes.map(|modes| codes(self.table.0.mode_names(modes))).unwrap_or_default();
        self.convention()
            .then(fact("An option that lists no modes has these", modes).unwrap_or_default())
    }

    /// The section of one heading. What all its options share is said once, at the top. Deprecated
    /// and ignored options get a line each, in one list for each set of traits.
    fn options(&self, heading: Heading) -> Section {
        let title = if heading.title().is_empty() { UNTITLED } else { heading.title() };
        let mut section = Section { title, text: prose(heading.text()), ..Section::default() };
        let listed = heading.options().filter(|&option| self.scope.lists(option));
        let (retired, current): (Vec<_>, Vec<_>) = listed.partition(|option| {
            matches!(option.status(), Status::Deprecated(_) | Status::Ignored(_))
        });

        let traits: Vec<_> = current.iter().map(|&option| self.traits(option)).collect();
        let mut shared = if current.len() > 1 { traits[0].clone() } else { Vec::new() };
        shared.retain(|fact| traits.iter().all(|own| own.contains(fact)));
        for (option, traits) in current.into_iter().zip(traits) {
            let mut entry = self.option(option);
            entry.facts.extend(traits.into_iter().filter(|fact| !shared.contains(fact)));
            section.entries.push(entry);
        }
        if !shared.is_empty() {
            let lead = section.text.sentence().prose("The following holds for all of these.");
            section.text = shared.into_iter().fold(lead, Text::then);
        }

        let mut lists = HashMap::new();
        for option in retired {
            let lead = self.traits(option).into_iter().fold(Text::default(), Text::then);
            let at = *lists.entry(lead.clone()).or_insert_with(|| {
                section.lists.push(List { lead, kind: "Option", items: Vec::new() });
                section.lists.len() - 1
            });
            section.lists[at].items.push(self.option(option).into_item());
        }
        section
    }

    /// The options that the parser or the program takes, though the table has no row for them.
    fn added(&self) -> Vec<Definition> {
        let entry =
            |term, help: &str| Definition { term, help: prose(help), ..Definition::default() };
        let mut added = Vec::new();
        if self.scope.has_response_files {
            added.push(entry(code("@<file>"), "Read more arguments from this file."));
        }
        if let Some(builtins) = self.scope.builtins {
            for builtin in Builtin::ALL {
                added.push(entry(codes(builtins.patterns(builtin)), builtin.help()));
            }
        }
        added.retain(|entry| !entry.term.is_empty());
        added
    }

    fn modes(&self) -> Section {
        let submodes = self.table.0.submodes.iter().filter(|mode| self.may_name(mode.when));
        let submodes = submodes.map(|mode| {
            let of = self.table.0.modes[usize::from(mode.of)].name;
            let text = prose("What").code(of).prose("becomes with").then(self.name(mode.when));
            Item { term: code(mode.name), text: text.sentence() }
        });
        let text = "An option is refused outside its modes. The first mode is the default.";
        glossary("Modes", text, "Mode", self.table.modes().map(|it| self.mode(it)).chain(submodes))
    }

    /// A mode, with what selects it on a whole command line.
    fn mode(&self, mode: Mode) -> Item {
        let dialect = self.table.0.dialects.iter().find(|it| usize::from(it.mode) == mode.index());
        let facts = dialect.into_iter().flat_map(|dialect| {
            [
                fact("Chosen by the program's name", codes(dialect.programs)),
                fact("Chosen by the first argument", codes(dialect.first_words)),
                fact("Chosen by any argument", codes(dialect.words)),
                fact("Quoting", codes(dialect.quoting)),
            ]
        });
        label(mode, facts.flatten())
    }

    fn sinks(&self) -> Section {
        let sinks = self.table.sinks().zip(self.table.0.sink_starts).map(|(sink, start)| {
            let start = start.iter().fold(Text::default(), |text, argument| text.code(argument));
            label(sink, fact("Starts with", start))
        });
        let text = "A sink collects the arguments that options forward to another tool, in order.";
        glossary("Sinks", text, "Sink", sinks)
    }

    fn stages(&self) -> Section {
        let text = "The stages run in this order. Only those that an option lists may read it, or all \
            if it has no list.";
        let stage = |stage: Stage| {
            let is_hashed = self.table.0.hashed_outputs.contains(stage.index());
            label(stage, is_hashed.then(|| prose("The caller hashes its output for later keys.")))
        };
        glossary("Stages", text, "Stage", self.table.stages().map(stage))
    }

    /// Whether the text may refer to this option. Only internal documents name internal ones.
    fn may_name(&self, row: RowIndex) -> bool {
        let visibility = Descriptor::new(self.table, row.into()).info().visibility();
        visibility != Visibility::Internal || self.scope.audience == Audience::Internal
    }

    /// How the text refers to an option.
    fn name(&self, row: RowIndex) -> Text {
        code(self.table.0.usual_name(row))
    }
}

fn glossary(
    title: &'static str,
    text: &str,
    kind: &'static str,
    items: impl Iterator<Item = Item>,
) -> Section {
    let list = List { lead: Text::default(), kind, items: items.collect() };
    Section { title, text: prose(text), entries: Vec::new(), lists: vec![list] }
}

fn label<Kind>(label: Label<Kind>, facts: impl IntoIterator<Item = Text>) -> Item {
    let text = facts.into_iter().fold(prose(label.help()).sentence(), Text::then);
    Item { term: code(label.name()), text }
}

/// "Label: text.", unless there is no text.
fn fact(label: &str, text: Text) -> Option<Text> {
    (!text.is_empty()).then(|| prose(label).mark(":").then(text).sentence())
}

fn codes(items: impl IntoIterator<Item: ToString>) -> Text {
    Text::join(items.into_iter().map(code), ",")
}
