//! Typed access: a view for each stage, and a key for each setting.

use super::text::{doc, lines, option_doc};
use super::types::{RustTypes, text_type};
use super::variables::{StructField, fields, lifetime};
use crate::common::text::markdown_code;
use crate::common::value::{Constant, Scalar};
use crate::read::toml::rust_name;
use crate::table::data::{LabelRow, SettingRow, Shape};

pub(super) fn stages(types: &RustTypes<'_>) -> String {
    let stages = types.model.data.stages.iter().enumerate();
    let help = "A view for each stage, with accessors for the options that it may read.";
    submodule("stage", help, &lines(stages, |(index, stage)| view(types, index, stage)))
}

pub(super) fn settings(types: &RustTypes<'_>) -> String {
    let settings = types.model.data.settings.iter().enumerate();
    let help = "A key for each environment variable.";
    submodule("setting", help, &lines(settings, |(index, row)| setting(types, index, row)))
}

fn submodule(name: &str, help: &str, items: &str) -> String {
    if items.is_empty() {
        String::new()
    } else {
        format!("/// {help}\npub mod {name} {{\nuse super::__optdef;\n\n{items}\n}}\n")
    }
}

fn view(types: &RustTypes<'_>, index: usize, stage: &LabelRow) -> String {
    let table = types.model.data;
    let readable = fields(table).filter(|field| field.row.read_by.contains(index));
    format!(
        "{doc}
#[derive(Clone, Copy)]
pub struct {name}<'a> {{
    variables: &'a super::Variables{a},
    view: {view},
}}

impl<'a> {name}<'a> {{
{accessors}
}}

impl<'a, 'input: 'a> __optdef::stage::StageView<'a, super::Variables{input}, super::Schema> for {name}<'a> {{
    const STAGE: usize = {index};

    #[inline]
    fn wrap(variables: &'a super::Variables{input}, view: {view}) -> Self {{
        Self {{ variables, view }}
    }}
}}

impl<'a> ::core::ops::Deref for {name}<'a> {{
    type Target = {view};

    #[inline]
    fn deref(&self) -> &Self::Target {{ &self.view }}
}}

impl ::core::fmt::Debug for {name}<'_> {{
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{
        ::core::fmt::Debug::fmt(&self.view, f)
    }}
}}
",
        doc = doc(&format!("What the {} stage may read", markdown_code(stage.name)), stage.help),
        name = rust_name::camel(stage.name),
        view = "__optdef::stage::View<'a, super::Schema>",
        a = lifetime(table, "'a"),
        input = lifetime(table, "'input"),
        accessors = lines(readable, |field| accessor(&field, types)),
    )
}

fn accessor(field: &StructField, types: &RustTypes<'_>) -> String {
    let StructField { index, name, .. } = field;
    let text = text_type(field.row.scalar);
    let (result, borrow, convert) = match field.shape {
        Shape::List => (format!("&'a [{}]", field.item_type(types, "super::")), "&", ""),
        _ if !field.row.scalar.is_text() => (field.rust_type(types, "super::"), "", ""),
        Shape::One if field.borrows() && field.is_optional() => {
            (format!("::core::option::Option<&'a {text}>"), "", ".as_deref()")
        }
        Shape::One if field.borrows() => (format!("&'a {text}"), "&", ""),
        Shape::One | Shape::Array { .. } => {
            (format!("&'a {}", field.rust_type(types, "super::")), "&", "")
        }
    };
    format!(
        "    {doc}
    #[inline]
    pub fn {name}(&self) -> {result} {{
        self.view.note_read({index});
        {borrow}self.variables.{name}{convert}
    }}
",
        doc = option_doc(types.model, field.index),
    )
}

fn setting(types: &RustTypes<'_>, index: usize, row: &SettingRow) -> String {
    let owned_text =
        if row.scalar == Scalar::Path { "::std::path::PathBuf" } else { "::std::ffi::OsString" };
    let value = types.plain(row.scalar, "super::").unwrap_or_else(|| owned_text.to_owned());
    let read = if row.default == Constant::Absent {
        format!(", ::core::option::Option<{value}>")
    } else {
        String::new()
    };
    format!(
        "{doc}
pub const {constant}: __optdef::settings::Setting<super::Schema, {value}{read}> = \
    __optdef::settings::Setting::new({index}, {name:?});
",
        doc = doc(&markdown_code(row.name), row.help),
        constant = rust_name::constant(row.name),
        name = row.name,
    )
}
