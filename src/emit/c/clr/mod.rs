//! `options.hpp` and `options.cpp` for AMD's clr runtime.
//!
//! The C++ files of those names in this folder hold all that is the same for every table. Each
//! includes `.inc` files that do not exist: the parts that are printed here take their places.

mod member;
mod rules;

use member::Member;

use super::c99::{INDENT, banner, include_library, table_definition};
use super::text::{comment, literal};
use crate::common::diagnostic::Diagnostic;
use crate::read::toml::TableFile;
use crate::table::clr::{self, ClrField};
use crate::table::{InfoType, Table};

const HEADER: &str = include_str!("options.hpp");
const SOURCE: &str = include_str!("options.cpp");

/// The fields that the C++ files read themselves.
const NEEDED: [(&str, InfoType); 2] =
    [("DumpFlags", InfoType::U32), ("DumpPrefix", InfoType::String)];

pub(super) fn files(file: &TableFile) -> Result<Vec<(String, String)>, Diagnostic> {
    let table = file.table();
    clr::check_fits(table)?;
    let members = Member::all(table);
    for (name, of) in NEEDED {
        let is_it = |member: &Member| member.name == name && member.field_type() == Some(of);
        if !members.iter().any(is_it) {
            return Err(clr::lacks(
                table,
                &format!("a variable of type {of} with c_name = \"{name}\""),
            ));
        }
    }

    let library = format!("{}\n#include \"optdef_clr.h\"\n", include_library());
    let definitions = [
        table_definition(file, "table", "char", ""),
        descriptors(&members),
        fields(table, &members),
        defaults(&members),
        rules::function(table, &members),
    ];
    let header = include(HEADER, "declarations.inc", &declarations(&members));
    let source = include(SOURCE, "library.inc", &library);
    let source = include(&source, "definitions.inc", &definitions.join("\n"));
    let named = |name: &str, text| (name.to_owned(), format!("{}\n{text}", banner(table)));
    Ok(vec![named("options.hpp", header), named("options.cpp", source)])
}

/// Puts `part` in place of the line of `text` that includes `name`.
fn include(text: &str, name: &str, part: &str) -> String {
    let directive = format!("#include \"{name}\"");
    let lines = text.lines().map(|line| if line == directive { part.trim_end() } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// One indented line for each item, with a comma after it.
fn items(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("{INDENT}{item},\n")).collect()
}

fn declarations(members: &[Member]) -> String {
    let identifiers = items(members.iter().map(Member::identifier));
    let field = |member: &Member| {
        let option = member.row.option;
        let help = comment(INDENT, &format!("{} {}", option.patterns().join(", "), option.help()));
        Some(format!("{help}{INDENT}{} {};\n", member.c_type()?, member.name))
    };
    let fields: String = members.iter().filter_map(field).collect();
    format!(
        "enum OptionIdentifier {{\n{identifiers}{INDENT}OID_LAST\n}};

// An enum is its spelling, and a list has commas between its items. An absent string is null.
struct OptionVariables {{\n{fields}}};\n"
    )
}

fn descriptors(members: &[Member]) -> String {
    let rows = members.iter().map(|member| {
        let row = member.row;
        let [short, long] = [row.short_name(), row.long_name()].map(member::nullable);
        let (min, max) = row.bounds();
        let numbers = [row.default_number(), min, max].map(member::signed).join(", ");
        let default = member::nullable(row.default_string().as_deref());
        let (info, offset, help) = (row.info_word(), member.offset(), literal(row.option.help()));
        format!("{{{short}, {long}, {info:#x}, {offset}, {numbers}, {default}, {help}}}")
    });
    format!("OptionDescriptor descriptors[OID_LAST + 1] = {{\n{}}};\n", items(rows))
}

fn fields(table: Table, members: &[Member]) -> String {
    let fields = items(members.iter().map(|member| {
        let size = member.c_type().map_or("0".to_owned(), |of| format!("sizeof({of})"));
        let is_string = member.row.field.is_some_and(|field| field != ClrField::Number);
        format!("{{{}, {size}, {is_string}}}", member.offset())
    }));
    let mut identifiers = vec!["OID_LAST".to_owned(); table.options().len()];
    for member in members {
        identifiers[usize::from(member.row.option.index)] = member.identifier();
    }
    format!(
        "constexpr Field kFields[OID_LAST] = {{\n{fields}}};

// For each option of the table, in the table's order. One that clr lacks has OID_LAST.
constexpr OptionIdentifier kIdentifiers[] = {{\n{}}};\n",
        items(identifiers)
    )
}

fn defaults(members: &[Member]) -> String {
    let default = |member: &Member| member.row.option.default_value();
    let values = members.iter().filter(|member| member.row.field.is_some()).map(|member| {
        let value = default(member).and_then(|value| member.constant(&value));
        format!("/* {} */ {}", member.name, value.as_deref().unwrap_or("nullptr"))
    });
    let sizes = members
        .iter()
        .find_map(|member| clr::work_group_size(member.row.option, &default(member)?));
    let [x, y, z] = sizes.unwrap_or([-1; 3]);
    format!(
        "constexpr OptionVariables kDefaults = {{\n{}}};

constexpr int kDefaultWorkGroupSize[] = {{{x}, {y}, {z}}};\n",
        items(values)
    )
}
