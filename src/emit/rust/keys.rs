//! The enums that name a table's options, modes, sinks, stages, families and tags.

use super::text::{doc, lines, option_doc};
use crate::common::text::markdown_code;
use crate::read::toml::Model;
use crate::read::toml::rust_name::camel;
use crate::table::data::LabelRow;

pub(super) fn all(model: &Model) -> String {
    let table = model.data;
    let labels =
        |rows: &[LabelRow]| Vec::from_iter(rows.iter().map(|it| KeyVariant::new(it.name, it.help)));
    let ids = table.rows.iter().enumerate().map(|(index, row)| KeyVariant {
        variant: camel(row.id),
        name: row.id,
        doc: option_doc(model, index),
    });
    let ids: Vec<_> = ids.collect();
    let families =
        Vec::from_iter(table.families.iter().map(|it| KeyVariant::new(it.name, it.help)));
    let tags = labels(table.tags);
    let by_descriptor = "fn from_descriptor(key: __optdef::table::Descriptor)";
    let by_label = "fn from_label<__Kind: 'static>(key: __optdef::table::Label<__Kind>)";
    let stage_help = "A stage that reads options. They are listed in the order that they run.";
    [
        key("Id", "Names an option.", &ids, by_descriptor),
        key("Mode", "A mode that a parser can be put in.", &labels(table.modes), by_label),
        key("Sink", "Collects arguments for a later tool.", &labels(table.sinks), by_label),
        key("Stage", stage_help, &labels(table.stages), by_label),
        DESCRIPTOR.to_owned(),
        selector("Id", "Option"),
        family_or_tag("Family", "A named set of options, for queries.", &families),
        family_or_tag("Tag", "A mark that the table puts on options, for queries.", &tags),
    ]
    .join("\n")
}

/// The families or the tags. A table without any gets no type, so that it can have its own of that
/// name.
fn family_or_tag(type_name: &str, help: &str, members: &[KeyVariant]) -> String {
    match members {
        [] => String::new(),
        _ => named_enum(type_name, &doc(help, ""), members) + &selector(type_name, type_name),
    }
}

/// Lets queries take the enum `type_name`, as this `variant` of the library's `Selector`.
fn selector(type_name: &str, variant: &str) -> String {
    format!(
        "impl __optdef::table::Select<Schema> for {type_name} {{
    #[inline]
    fn any(&self, _: __optdef::Table, test: &impl ::core::ops::Fn(__optdef::__private::Selector) -> bool) -> bool {{
        test(__optdef::__private::Selector::{variant}(*self as _))
    }}
}}
"
    )
}

const DESCRIPTOR: &str = "impl Id {
    /// What the table says about the option.
    #[inline]
    pub fn descriptor(self) -> __optdef::table::Descriptor {
        __optdef::__private::descriptor(TABLE, self as usize)
    }
}
";

/// A variant, with its name in the table.
pub(super) struct KeyVariant {
    pub variant: String,
    pub name: &'static str,
    pub doc: String,
}

impl KeyVariant {
    pub fn new(name: &'static str, help: &str) -> Self {
        Self { variant: camel(name), name, doc: doc(&markdown_code(name), help) }
    }
}

/// An enum whose variants have names.
pub(super) fn named_enum(type_name: &str, type_doc: &str, members: &[KeyVariant]) -> String {
    let all: Vec<_> = members.iter().map(|member| format!("Self::{}", member.variant)).collect();
    format!(
        "{type_doc}
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum {type_name} {{
{variants}
}}

impl {type_name} {{
    /// Every value, in the order of the table.
    pub const ALL: &'static [Self] = &[{all}];

    /// Its name in the table.
    #[inline]
    pub const fn name(self) -> &'static str {{
        const NAMES: &[&str] = &{names:?};
        NAMES[self as usize]
    }}
}}

impl ::core::fmt::Display for {type_name} {{
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{
        f.pad(self.name())
    }}
}}
",
        variants = lines(members, |member| format!("    {}\n    {},", member.doc, member.variant)),
        all = all.join(", "),
        names = members.iter().map(|member| member.name).collect::<Vec<_>>(),
    )
}

fn key(type_name: &str, help: &str, members: &[KeyVariant], constructor: &str) -> String {
    let definition = named_enum(type_name, &doc(help, ""), members);
    format!(
        "{definition}
impl __optdef::table::Key for {type_name} {{
    #[inline]
    fn name(self) -> &'static str {{ {type_name}::name(self) }}

    #[inline]
    fn index(self) -> usize {{ self as usize }}

    #[inline]
    {constructor} -> ::core::option::Option<Self> {{
        Self::ALL.get(__optdef::table::Key::index(key)).copied()
    }}
}}
"
    )
}
