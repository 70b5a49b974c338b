//! The variables struct.

use super::keys::option_doc;
use super::lines;
use super::types::{Types, text_type};
use crate::codegen::rust_name;
use crate::table::data::{Row, Shape, TableData};
use crate::value::{Constant, Scalar};

/// A row that has a variable.
pub(super) struct Field {
    pub index: usize,
    pub row: &'static Row,
    pub name: String,
    pub shape: Shape,
    default: Constant,
}

pub(super) fn fields(table: &TableData) -> impl Iterator<Item = Field> {
    table.rows.iter().enumerate().filter_map(|(index, row)| {
        let variable = row.variable?;
        Some(Field {
            index,
            row,
            name: rust_name::field(row.id),
            shape: variable.shape,
            default: variable.default,
        })
    })
}

/// The struct's generic arguments. One without text borrows nothing, and has none.
pub(super) fn lifetime(table: &TableData, lifetime: &str) -> String {
    if fields(table).any(|field| field.borrows()) { format!("<{lifetime}>") } else { String::new() }
}

impl Field {
    pub fn borrows(&self) -> bool {
        matches!(self.row.scalar, Scalar::Text | Scalar::Macro | Scalar::Path)
    }

    pub fn is_optional(&self) -> bool {
        self.default == Constant::Absent
    }

    /// The type of one of its values. `module` is the path to the generated types.
    pub fn item_type(&self, types: &Types<'_>, module: &str) -> String {
        let scalar = self.row.scalar;
        types
            .plain(scalar, module)
            .unwrap_or_else(|| format!("::std::borrow::Cow<'a, {}>", text_type(scalar)))
    }

    pub fn rust_type(&self, types: &Types<'_>, module: &str) -> String {
        let item = self.item_type(types, module);
        let whole = match self.shape {
            Shape::One => item,
            Shape::List => format!("::std::vec::Vec<{item}>"),
            Shape::Array { len, .. } => format!("[{item}; {len}]"),
        };
        if self.is_optional() { format!("::core::option::Option<{whole}>") } else { whole }
    }

    fn declaration(&self, types: &Types<'_>) -> String {
        let (doc, rust_type) = (option_doc(self.row), self.rust_type(types, ""));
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

    fn default_expression(&self, types: &Types<'_>) -> String {
        let one = |constant: &Constant| types.expression(self.row.scalar, *constant);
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

pub(super) fn definition(table: &TableData, types: &Types<'_>) -> String {
    let each = |line: &dyn Fn(&Field) -> String| lines(fields(table), |field| line(&field));
    let arms = |borrow: &str| {
        each(&|field| format!("            {} => {borrow}self.{},", field.index, field.name))
    };
    format!(
        "/// The variables of the options that have a type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variables{a} {{
{declarations}
}}

impl{a} ::core::default::Default for Variables{a} {{
    #[inline]
    fn default() -> Self {{
        Self {{
{defaults}
        }}
    }}
}}

impl<'a> __optdef::table::Variables<'a> for Variables{a} {{
    type Schema = Schema;

    fn detach(self) -> Variables{forever} {{
        Variables {{
{detached}
        }}
    }}
}}

impl<'a> __optdef::__private::Fields<'a> for Variables{a} {{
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
        a = lifetime(table, "'a"),
        forever = lifetime(table, "'static"),
        declarations = each(&|field| field.declaration(types)),
        defaults = each(&|field| field.initialiser(&field.default_expression(types))),
        detached = each(&|field| field.initialiser(&field.detached_expression())),
        shared = arms("&"),
        exclusive = arms("&mut "),
    )
}
