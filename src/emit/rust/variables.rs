//! The structs of the variables and of the positional state.

use super::text::{lines, option_doc};
use super::types::{RustTypes, text_type};
use crate::common::value::Constant;
use crate::read::toml::rust_name;
use crate::table::data::{Position, Row, Shape, TableData, Variable};

/// A row that has a variable.
pub(super) struct StructField {
    pub index: usize,
    pub row: &'static Row,
    pub name: String,
    pub shape: Shape,
    default: Constant,
}

pub(super) fn fields(table: &TableData) -> impl Iterator<Item = StructField> {
    table.rows.iter().enumerate().filter_map(|(index, row)| {
        let Variable { shape, default } = row.variable?;
        Some(StructField { index, row, name: rust_name::field(row.id), shape, default })
    })
}

/// The generic arguments of `Variables`. Without a field of text it borrows nothing, and has none.
pub(super) fn lifetime(table: &TableData, lifetime: &str) -> String {
    if fields(table).any(|field| field.borrows()) { format!("<{lifetime}>") } else { String::new() }
}

impl StructField {
    pub fn borrows(&self) -> bool {
        self.row.scalar.is_text() && self.row.user_type.is_none()
    }

    pub fn is_optional(&self) -> bool {
        self.default == Constant::Absent
    }

    /// The type of one of its values. `module` is the path to the generated types.
    pub fn item_type(&self, types: &RustTypes<'_>, module: &str) -> String {
        if let Some(user_type) = self.row.user_type {
            return format!("__optdef::Typed<{}>", types.users.alias(user_type, module));
        }
        let scalar = self.row.scalar;
        types
            .plain(scalar, module)
            .unwrap_or_else(|| format!("::std::borrow::Cow<'a, {}>", text_type(scalar)))
    }

    pub fn rust_type(&self, types: &RustTypes<'_>, module: &str) -> String {
        let item = self.item_type(types, module);
        let whole = match self.shape {
            Shape::One => item,
            Shape::List => format!("::std::vec::Vec<{item}>"),
            Shape::Array { len, .. } => format!("[{item}; {len}]"),
        };
        if self.is_optional() { format!("::core::option::Option<{whole}>") } else { whole }
    }

    fn declaration(&self, types: &RustTypes<'_>) -> String {
        let (doc, rust_type) = (option_doc(types.model, self.index), self.rust_type(types, ""));
        format!("    {doc}\n    pub {}: {rust_type},", self.name)
    }

    fn initialiser(&self, expression: &str) -> String {
        format!("            {}: {expression},", self.name)
    }

    fn detached_expression(&self) -> String {
        match self.borrows() {
            true => format!("__optdef::__private::IntoOwned::detach(self.{})", self.name),
            false => format!("self.{}", self.name),
        }
    }

    fn default_expression(&self, types: &RustTypes<'_>) -> String {
        let one = |constant: &Constant| match *constant {
            Constant::Text(text) if self.row.user_type.is_some() => {
                format!("__optdef::Typed::from_table({text:?})")
            }
            constant => types.expression(self.row.scalar, constant),
        };
        match self.default {
            Constant::Absent => "::core::option::Option::None".to_owned(),
            Constant::List(items) => {
                let items = items.iter().map(one).collect::<Vec<_>>().join(", ");
                if self.shape == Shape::List {
                    format!("::std::vec![{items}]")
                } else {
                    format!("[{items}]")
                }
            }
            constant => one(&constant),
        }
    }
}

pub(super) fn definition(types: &RustTypes<'_>) -> String {
    let table = types.model.data;
    let (all, a) = (Vec::from_iter(fields(table)), lifetime(table, "'a"));
    format!(
        "/// The variables of the options that have a type.
{structure}
impl<'a> __optdef::table::Variables<'a> for Variables{a} {{
    type Schema = Schema;

    #[inline]
    fn defaults(_: __optdef::Table) -> Self {{ ::core::default::Default::default() }}

    fn detach(self) -> Variables{forever} {{
        Variables {{
{detached}
        }}
    }}
}}
",
        structure = structure(&format!("Variables{a}"), &a, &all, types),
        forever = lifetime(table, "'static"),
        detached = lines(&all, |field| field.initialiser(&field.detached_expression())),
    )
}

/// The struct for the positional state, if the table has any.
pub(super) fn state(types: &RustTypes<'_>) -> String {
    let state = Vec::from_iter(state_fields(types.model.data));
    if state.is_empty() {
        return String::new();
    }
    let a = if state.iter().any(StructField::borrows) { "<'a>" } else { "" };
    let structure = structure(&format!("State{a}"), a, &state, types);
    format!("/// The variables that apply to one input, as they are at its place.\n{structure}")
}

/// What `Schema::State` is.
pub(super) fn state_type(table: &TableData) -> &'static str {
    match state_fields(table).map(|field| field.borrows()).max() {
        None => "()",
        Some(false) => "State",
        Some(true) => "State<'static>",
    }
}

fn state_fields(table: &TableData) -> impl Iterator<Item = StructField> {
    fields(table).filter(|field| field.row.position == Some(Position::State))
}

/// A struct of these `fields` that the engine can fill. `a` are its generic parameters.
fn structure(name: &str, a: &str, fields: &[StructField], types: &RustTypes<'_>) -> String {
    let arms = |borrow: &str| {
        lines(fields, |field| {
            format!("            {} => {borrow}self.{},", field.index, field.name)
        })
    };
    format!(
        "#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct {name} {{
{declarations}
}}

impl{a} ::core::default::Default for {name} {{
    #[inline]
    fn default() -> Self {{
        Self {{
{defaults}
        }}
    }}
}}

impl<'a> __optdef::__private::Fields<'a> for {name} {{
    #[inline]
    fn field(&self, row: u16) -> ::core::option::Option<&{field}> {{
        ::core::option::Option::Some(match row {{
{shared}
            _ => return ::core::option::Option::None,
        }})
    }}

    #[inline]
    fn field_mut(&mut self, row: u16) -> ::core::option::Option<&mut {field}> {{
        ::core::option::Option::Some(match row {{
{exclusive}
            _ => return ::core::option::Option::None,
        }})
    }}
}}
",
        field = "dyn __optdef::__private::Field<'a>",
        declarations = lines(fields, |field| field.declaration(types)),
        defaults = lines(fields, |field| field.initialiser(&field.default_expression(types))),
        shared = arms("&"),
        exclusive = arms("&mut "),
    )
}
