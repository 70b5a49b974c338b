//! The header in C++17. It gives types to what the C header declares, and has no data of its own.

use super::c99::{INDENT, banner};
use super::interface::{
    CField, Classes, ConstantGroup, Count, DeclaredSetting, Interface, ItemType, PRESENCE,
};
use super::text::{comment, hiding_macros, literal};
use crate::common::value::Value;

const NO_VARIABLES: &str = "::optdef::detail::NoVariables";

pub(super) fn header(interface: &Interface) -> String {
    let Interface { table, keys, enums, masks, fields, settings, .. } = interface;
    let (banner, stem) = (banner(*table), interface.stem());
    let guard = format!("{}_HPP", stem.to_uppercase());
    let library = if interface.extends_opencl { "optdef.hpp" } else { "optdef_table.hpp" };
    let groups = keys.iter().chain(enums).chain(masks);
    let enumerators = groups.clone().flat_map(|group| &group.constants).map(|it| &*it.cpp_name);
    let names = (groups.map(|group| &*group.cpp_type).chain(enumerators))
        .chain(fields.iter().map(|field| &*field.name))
        .chain(settings.iter().map(|setting| &*setting.cpp_name));
    let namespace = hiding_macros(names, &namespace(interface));
    format!(
        "{banner}
#ifndef {guard}
#define {guard}

#include \"{stem}.h\"
#include \"{library}\"

{namespace}
#endif  // {guard}
"
    )
}

fn namespace(interface: &Interface) -> String {
    let Interface { prefix, keys, enums, masks, fields, settings, classes, .. } = interface;
    let stem = interface.stem();
    let types: String = keys.iter().chain(enums).chain(masks).map(enum_class).collect();
    let spellings: String = enums.iter().map(to_string).collect();
    let operators: String =
        masks.iter().map(|mask| format!("OPTDEF_MASK_OPERATORS({})\n\n", mask.cpp_type)).collect();
    let accessors: String = fields.iter().map(|field| accessor(field, "_fields", &stem)).collect();
    let (state, table, stages) = (state(interface), table(interface), stages(interface));
    let settings: String =
        settings.iter().enumerate().map(|(at, it)| setting(it, at, &stem)).collect();
    let trace = &classes.trace;
    format!(
        "namespace {stem} {{

{types}{spellings}{operators}\
/* The variables. They and their strings live as long as the options. */
class Variables : ::optdef::detail::Struct<::{prefix}_variables> {{
public:
    explicit Variables(const ::{prefix}_variables *variables)
        : ::optdef::detail::Struct<::{prefix}_variables>(variables) {{}}
{accessors}}};

{state}{table}
using Options = ::optdef::TableOptions<Table>;
using Parser = ::optdef::Parser<Table>;
using Settings = ::optdef::Settings<Table>;
using {trace} = ::optdef::Trace<Table>;

{stages}/* The environment variables, as keys for Settings. */
namespace setting {{
{settings}}}  // namespace setting

}}  // namespace {stem}
"
    )
}

fn table(interface: &Interface) -> String {
    let Interface { prefix, keys, fields, classes, dump_flags, .. } = interface;
    let stem = interface.stem();
    let own = |name: &str| format!("::{stem}::{name}");
    let has_state = fields.iter().any(CField::is_state);
    let no_dumps = "::optdef::detail::NoDumps".to_owned();
    let mut members = Vec::from_iter(keys.iter().map(|key| (&*key.cpp_type, own(&key.cpp_type))));
    members.extend([
        ("Variables", own("Variables")),
        ("State", if has_state { own(&classes.state) } else { NO_VARIABLES.to_owned() }),
        ("DumpFlags", dump_flags.as_ref().map_or(no_dumps, |mask| cpp_type(mask, &stem))),
    ]);
    if interface.extends_opencl {
        members.push(("Base", "::optdef::OpenClOperations<Table>".to_owned()));
    }
    let aliases: String =
        members.iter().map(|(name, of)| format!("{INDENT}using {name} = {of};\n")).collect();
    format!(
        "/* Stands for the table in the templates of optdef_table.hpp. */
struct Table {{
{aliases}
    static const ::optdef_table *get() {{ return ::{prefix}_table(); }}
    static Variables variables(const ::optdef_options *options) {{
        return Variables(::{prefix}_get(options));
    }}
}};
"
    )
}

fn state(interface: &Interface) -> String {
    let name = &interface.classes.state;
    let head = format!("/* The variables as they are at one input. */\nclass {name}");
    reader(interface, &head, name, CField::is_state).unwrap_or_default()
}

/// A view for each stage, with classes for the variables and the state that the stage may read.
fn stages(interface: &Interface) -> String {
    let Classes { stage_variables, stage_state, .. } = &interface.classes;
    let (stem, mut classes, mut views) = (interface.stem(), String::new(), String::new());
    for (index, stage) in interface.stages().iter().enumerate() {
        let key = format!("::{stem}::Stage::{}", stage.cpp_name);
        let mut class = |name: &str, is_wanted: fn(&CField) -> bool| {
            let head = format!("template <>\nclass {name}<{key}>");
            let is_own = |field: &CField| field.row.read_by.contains(index) && is_wanted(field);
            let Some(code) = reader(interface, &head, name, is_own) else {
                return NO_VARIABLES.to_owned();
            };
            classes += &code;
            format!("::{stem}::{name}<{key}>")
        };
        let (variables, state) =
            (class(stage_variables, |_| true), class(stage_state, CField::is_state));
        views += &format!(
            "{}using {} = ::optdef::StageView<
    ::{stem}::Table, {key},
    {variables},
    {state}>;
",
            comment("", &stage.help),
            stage.cpp_name
        );
    }
    if views.is_empty() {
        return views;
    }
    format!(
        "/* The variables that a stage may read, and those of them that apply to one input. */
template <Stage>
class {stage_variables};
template <Stage>
class {stage_state};

{classes}/* A view for each stage, as in options.view<stage::NAME>(). */
namespace stage {{
{views}}}  // namespace stage

"
    )
}

/// The class `name` with accessors for the wanted variables, each of which tells the library of its
/// read. `head` is all that stands before its base. `None` if no variable is wanted.
fn reader(
    interface: &Interface,
    head: &str,
    name: &str,
    is_wanted: impl Fn(&CField) -> bool,
) -> Option<String> {
    let (prefix, stem) = (&interface.prefix, interface.stem());
    let wanted = interface.fields.iter().filter(|field| is_wanted(field));
    let accessors: String =
        wanted.map(|field| accessor(field, &format!("_fields({})", field.id), &stem)).collect();
    let base = format!("::optdef::detail::Reader<::{prefix}_variables>");
    (!accessors.is_empty()).then(|| {
        format!(
            "{head} : {base} {{
public:
    explicit {name}(const ::optdef_options *options)
        : {base}(options, ::{prefix}_table()) {{}}
{accessors}}};

"
        )
    })
}

fn enum_class(group: &ConstantGroup) -> String {
    let ConstantGroup { cpp_type, holder, help, constants, .. } = group;
    let values = constants.iter().map(|constant| {
        let help = comment(INDENT, &constant.help);
        format!("{help}{INDENT}{} = {},\n", constant.cpp_name, constant.c_name)
    });
    let (help, values) = (comment("", help), values.collect::<String>());
    format!("{help}enum class {cpp_type} : ::std::{holder} {{\n{values}}};\n\n")
}

/// The function that gives the table's spelling of each value of an enum.
fn to_string(group: &ConstantGroup) -> String {
    let name = &group.cpp_type;
    let cases = group.constants.iter().map(|value| {
        format!("{INDENT}case {name}::{}: return {};\n", value.cpp_name, literal(value.name))
    });
    format!(
        "constexpr const char *to_string({name} value) {{
    switch (value) {{
{}    }}
    return \"\";
}}

",
        cases.collect::<String>()
    )
}

/// The whole path of the type, since an accessor may have the same name as it has.
fn cpp_type(item: &ItemType, namespace: &str) -> String {
    match item {
        ItemType::Number(name) => (*name).to_owned(),
        ItemType::Text => "::std::string_view".to_owned(),
        ItemType::Named { cpp_type, .. } => format!("::{namespace}::{cpp_type}"),
    }
}

/// `fields` is the expression that gives a pointer to the struct.
fn accessor(field: &CField, fields: &str, namespace: &str) -> String {
    let CField { name, item, count, help, .. } = field;
    let (of, member) = (cpp_type(item, namespace), format!("{fields}->{name}"));
    let value = match item {
        ItemType::Number(_) => member.clone(),
        ItemType::Text => format!("::optdef::detail::view({member})"),
        ItemType::Named { .. } => format!("static_cast<{of}>({member})"),
    };
    let (result, value) = match count {
        Count::One => (of, value),
        Count::Optional => {
            let is_present = match field.has_presence() {
                true => format!("{fields}->{PRESENCE}.{name}"),
                false => format!("{member} != nullptr"),
            };
            let value = format!("::optdef::detail::when({is_present}, {value})");
            (format!("::std::optional<{of}>"), value)
        }
        Count::List => (
            format!("::optdef::List<{of}, {}>", item.c_type()),
            format!("{{{member}.items, {member}.count}}"),
        ),
    };
    let help = comment(INDENT, help);
    format!(
        "\n{help}{INDENT}{result} {name}() const {{\n{INDENT}{INDENT}return {value};\n{INDENT}}}\n"
    )
}

fn setting(setting: &DeclaredSetting, position: usize, namespace: &str) -> String {
    let DeclaredSetting { descriptor, c_name, cpp_name, item } = setting;
    let of = match item {
        ItemType::Text => "::std::string".to_owned(),
        ItemType::Number(_) | ItemType::Named { .. } => cpp_type(item, namespace),
    };
    let mut help = descriptor.help().to_owned();
    if descriptor.default_value() != Value::Absent {
        help += &format!(" Default: {}.", descriptor.default_value());
    }
    let help = comment("", &help);
    format!(
        "{help}inline constexpr ::optdef::Setting<Table, {of}> {cpp_name}{{{c_name}, {position}}};\n"
    )
}
