//! From rows to a whole table.

use super::row::MacroRow;
use super::spelling::TakenSpellings;
use super::{base, id, value};
use crate::common::limits;
use crate::read::import::report::{Remark, Report};
use crate::read::import::write::{TomlRow, TomlValue, comment};
use crate::read::toml::format::group_words;
use crate::table::{Groups, Visibility};

const START: &str = "\
# Imported from a macro file, without its C comments.
# Each REVIEW comment marks a decision that the macro file could not give.

format = 1

[table]
quoting = \"opencl\"
";

/// Stands in where a public option must have help.
const NO_HELP: &str = "Not described yet.";

/// The option that turns a link into the link of a library.
const CREATE_LIBRARY: &str = "-create-library";

/// A mode of the table, and the group of the options that belong to it.
struct Mode {
    name: &'static str,
    group: Groups,
    help: &'static str,
}

const COMPILE: Mode =
    Mode { name: "compile", group: Groups::RUNTIME, help: "Compile or build a program." };
const LINK: Mode = Mode { name: "link", group: Groups::LINK_EXECUTABLE, help: "Link a program." };
const LIBRARY: Mode =
    Mode { name: "library", group: Groups::LINK_LIBRARY, help: "Link a library." };

/// The text of the table. Its comments are added to the notes of the `report`.
pub(super) fn write(mut rows: Vec<MacroRow>, report: &mut Report<'_>) -> String {
    let ids = id::assign(&mut rows, []);
    let lost = base::lost_behaviour(&rows);

    let mut library_switch = None;
    let find_switch = |row: &MacroRow, id, _: &mut TomlRow, patterns: &[String]| {
        if patterns.iter().any(|pattern| pattern == CREATE_LIBRARY)
            && row.attributes.value.groups.contains(LIBRARY.group)
        {
            library_switch = Some(id);
        }
    };
    let options = options(&rows, &ids, TakenSpellings::default(), report, find_switch);

    let groups = rows.iter().map(|row| row.attributes.value.groups).collect();
    let warning = lost.as_ref().map(|note| format!("\n{}", comment(note))).unwrap_or_default();
    let table = format!("{START}{warning}{}{options}", modes(groups, library_switch));
    report.notes.extend(lost);
    if table.len() > limits::TABLE_BYTES {
        let limit = limits::TABLE_BYTES >> 20;
        let message = format!("the table would be larger than the limit of {limit} MiB");
        report.error(Remark::new(Default::default(), message, "split the file").past_limit());
    }
    table
}

/// An entry for each of the `rows`, which has the id at its position. The notes that the `report`
/// has about the file go between them. `finish` sees each entry before it is written, with its
/// row, its id and its patterns.
pub(super) fn options<'i>(
    rows: &'i [MacroRow],
    ids: &'i [String],
    mut spellings: TakenSpellings<'i>,
    report: &mut Report<'_>,
    mut finish: impl FnMut(&'i MacroRow, &'i str, &mut TomlRow, &[String]),
) -> String {
    let mut file_notes = std::mem::take(&mut report.notes);
    file_notes.sort_by_key(|note| note.span.start);
    let mut file_notes = file_notes.into_iter().peekable();

    let mut options = String::new();
    for (row, id) in rows.iter().zip(ids) {
        let span = row.written_as.span;
        while let Some(note) = file_notes.next_if(|note| note.span.start < span.start) {
            options += &format!("\n{}", comment(&note));
            report.notes.push(note);
        }
        let (mut entry, patterns) = option(row, id, &mut spellings);
        finish(row, id, &mut entry, &patterns);
        options += &format!("\n{entry}");
        report.notes.extend(entry.notes);
        if spellings.count() > limits::TABLE_SPELLINGS {
            let message =
                format!("there are more spellings than the limit of {}", limits::TABLE_SPELLINGS);
            report.error(Remark::new(span, message, "split the file").past_limit());
            return String::new();
        }
    }
    for note in file_notes {
        options += &format!("\n{}", comment(&note));
        report.notes.push(note);
    }
    options
}

/// The modes that options of these `groups` need, and a heading that puts all options in the first.
fn modes(groups: Groups, library_switch: Option<&str>) -> String {
    let declare = |mode: &Mode| {
        let mut entry = TomlRow::new(format!("mode.{}", mode.name));
        entry.add("help", TomlValue::string(mode.help));
        entry.add("groups", group_names(mode.group));
        entry
    };
    let mut entries = vec![declare(&COMPILE)];
    if groups.contains(LINK.group) || library_switch.is_some() {
        entries.push(declare(&LINK));
    }
    if groups.contains(LIBRARY.group) {
        let mut library = declare(&LIBRARY);
        if let Some(id) = library_switch {
            library.add("refines", TomlValue::string(LINK.name));
            library.add("when", TomlValue::string(id));
        }
        entries.push(library);
    }
    entries.push(heading("Options"));
    entries.iter().map(|entry| format!("\n{entry}")).collect()
}

/// A heading that puts the options under it in the mode `compile`.
pub(super) fn heading(title: &str) -> TomlRow {
    let mut heading = TomlRow::new("[heading]");
    heading.add("title", TomlValue::string(title));
    heading.add("modes", TomlValue::string(COMPILE.name));
    heading
}

/// The modes that take an option of these `groups`. clr looks at the groups only when it links.
fn modes_of(groups: Groups) -> impl Iterator<Item = Mode> {
    let links = [LINK, LIBRARY].into_iter().filter(move |mode| groups.contains(mode.group));
    [COMPILE].into_iter().chain(links)
}

pub(super) fn mode_names(groups: Groups) -> TomlValue {
    TomlValue::one_or_list(modes_of(groups).map(|mode| mode.name))
}

/// The entry for a row, and its patterns.
pub(super) fn option<'i>(
    row: &MacroRow,
    id: &'i str,
    spellings: &mut TakenSpellings<'i>,
) -> (TomlRow, Vec<String>) {
    let (attributes, span) = (row.attributes.value, row.written_as.span);
    let mut entry = TomlRow::new(format!("option.{id}"));
    entry.notes = row.notes.clone();
    let spelled = spellings.spell(row, id, &mut entry.notes);
    entry.add("spell", TomlValue::one_or_list(&spelled.patterns));
    if spelled.patterns.is_empty() {
        entry.is_commented_out = true;
        let message = "the option has no spelling, and is commented out";
        entry.notes.push(Remark::new(span, message, "give it one, or remove it"));
    }
    value::add_keys(row, &spelled, &mut entry);

    if modes_of(attributes.groups).count() > 1 {
        entry.add("modes", mode_names(attributes.groups));
    }
    if attributes.groups != modes_of(attributes.groups).map(|mode| mode.group).collect() {
        entry.add("groups", group_names(attributes.groups));
    }
    if attributes.visibility != Visibility::Public {
        entry.add("visibility", TomlValue::string(attributes.visibility));
    }
    add_help(row, &mut entry);

    if attributes.is_alias {
        let message = "the option is an alias, and the file cannot say for what";
        entry.notes.push(Remark::new(span, message, "add a 'set' or an 'add' for what it changes"));
    } else if !row.has_variable() {
        let message = "the option has no variable, and the file cannot say what it does";
        entry.notes.push(Remark::new(span, message, "add a 'forward', a 'set' or a 'type'"));
    }
    (entry, spelled.patterns)
}

fn add_help(row: &MacroRow, entry: &mut TomlRow) {
    let help = row.help.value.as_deref().unwrap_or_default();
    if !help.trim_ascii().is_empty() {
        entry.add("help", TomlValue::Prose(help.to_owned()));
    } else if row.attributes.value.visibility == Visibility::Public {
        entry.add("help", TomlValue::string(NO_HELP));
        let message = "the option is public, and has no help";
        entry.notes.push(Remark::new(row.help.span, message, "say what it does"));
    }
}

pub(super) fn group_names(groups: Groups) -> TomlValue {
    TomlValue::one_or_list(group_words(groups))
}
