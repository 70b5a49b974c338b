//! The header in C++17. It gives types to what the C header declares, and has no data of its own.

use super::c99::{INDENT, banner};
use super::interface::{CField, Count, Group, Interface, Item, PRESENCE, Setting};
use super::text::{comment, literal};
use crate::common::value::Value;

pub(super) fn header(interface: &Interface) -> String {
    let Interface { table, prefix, keys, enums, masks, fields, settings } = interface;
    let (banner, stem) = (banner(*table), interface.stem());
    let guard = format!("{}_HPP", stem.to_uppercase());
    let types: String = keys.iter().chain(enums).chain(masks).map(enum_class).collect();
    let spellings: String = enums.iter().map(to_string).collect();
    let operators: String =
        masks.iter().map(|mask| format!("OPTDEF_MASK_OPERATORS({})\n\n", mask.cpp_type)).collect();
    let accessors: String = fields.iter().map(|field| accessor(field, &stem)).collect();
    let aliases: String = keys
        .iter()
        .map(|key| format!("{INDENT}using {0} = ::{stem}::{0};\n", key.cpp_type))
        .collect();
    let settings: String = settings.iter().map(|it| setting(it, &stem)).collect();
    format!(
        "{banner}
#ifndef {guard}
#define {guard}

#include \"{stem}.h\"
#include \"optdef_table.hpp\"

namespace {stem} {{

{types}{spellings}{operators}\
/* The variables. They and their strings live as long as the options. */
class Variables : ::optdef::detail::Struct<::{prefix}_variables> {{
public:
    explicit Variables(const ::{prefix}_variables *variables)
        : ::optdef::detail::Struct<::{prefix}_variables>(variables) {{}}
{accessors}}};

/* Stands for the table in the templates of optdef_table.hpp. */
struct Table {{
{aliases}    using Variables = ::{stem}::Variables;

    static const ::optdef_table *get() {{ return ::{prefix}_table(); }}
    static Variables variables(const ::optdef_options *options) {{
        return Variables(::{prefix}_get(options));
    }}
}};

using Options = ::optdef::TableOptions<Table>;
using Parser = ::optdef::Parser<Table>;
using Settings = ::optdef::Settings<Table>;

/* The environment variables, as keys for Settings. */
namespace setting {{
{settings}}}  // namespace setting

}}  // namespace {stem}

#endif  // {guard}
"
    )
}

fn enum_class(group: &Group) -> String {
    let Group { cpp_type, holder, help, constants, .. } = group;
    let values = constants.iter().map(|constant| {
        let help = comment(INDENT, &constant.help);
        format!("{help}{INDENT}{} = {},\n", constant.cpp_name, constant.c_name)
    });
    let (help, values) = (comment("", help), values.collect::<String>());
    format!("{help}enum class {cpp_type} : ::std::{holder} {{\n{values}}};\n\n")
}

/// The function that gives the table's spelling of each value of an enum.
fn to_string(group: &Group) -> String {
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
fn cpp_type(item: &Item, namespace: &str) -> String {
    match item {
        Item::Number(name) => (*name).to_owned(),
        Item::Text => "::std::string_view".to_owned(),
        Item::Named { cpp_type, .. } => format!("::{namespace}::{cpp_type}"),
    }
}

fn accessor(field: &CField, namespace: &str) -> String {
    let CField { name, item, count, help, .. } = field;
    let (of, member) = (cpp_type(item, namespace), format!("_fields->{name}"));
    let value = match item {
        Item::Number(_) => member.clone(),
        Item::Text => format!("::optdef::detail::view({member})"),
        Item::Named { .. } => format!("static_cast<{of}>({member})"),
    };
    let (result, value) = match count {
        Count::One => (of, value),
        Count::Optional => {
            let is_present = match field.has_presence() {
                true => format!("_fields->{PRESENCE}.{name}"),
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
    format!("\n{help}{INDENT}{result} {name}() const {{ return {value}; }}\n")
}

fn setting(setting: &Setting, namespace: &str) -> String {
    let Setting { descriptor, c_name, cpp_name, item } = setting;
    let of = match item {
        Item::Text => "::std::string".to_owned(),
        Item::Number(_) | Item::Named { .. } => cpp_type(item, namespace),
    };
    let mut help = descriptor.help().to_owned();
    if descriptor.default_value() != Value::Absent {
        help += &format!(" Default: {}.", descriptor.default_value());
    }
    let help = comment("", &help);
    format!("{help}inline constexpr ::optdef::Setting<Table, {of}> {cpp_name}{{{c_name}}};\n")
}
