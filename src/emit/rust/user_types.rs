//! The types that a table names with `rust_type`.

use std::collections::HashMap;

use super::text::lines;
use crate::common::value::Constant;
use crate::read::toml::Model;
use crate::read::toml::rust_name::camel;
use crate::table::data::{Row, UserType};

/// For each `rust_type`, the row that needs the most traits of it. The type's alias is named after
/// that row, and a compiler error about the type points to it.
pub(super) struct UserTypes<'m> {
    model: &'m Model,
    rows: HashMap<&'static str, usize>,
}

impl<'m> UserTypes<'m> {
    pub fn new(model: &'m Model) -> Self {
        let (all, mut rows) = (model.data.rows, HashMap::new());
        let need = |row: &Row| (needs_default(row), row.variable.is_some());
        for (index, row) in all.iter().enumerate() {
            if let Some(user_type) = row.user_type {
                let neediest = rows.entry(user_type.path).or_insert(index);
                if need(row) > need(&all[*neediest]) {
                    *neediest = index;
                }
            }
        }
        Self { model, rows }
    }

    /// The alias that stands for the type. `module` is the path to the generated types.
    pub fn alias(&self, user_type: &UserType, module: &str) -> String {
        format!("{module}__TypeOf{}", camel(self.model.data.rows[self.rows[user_type.path]].id))
    }

    pub fn definitions(&self) -> String {
        let rows = self.model.data.rows;
        let chosen = (0..rows.len()).filter_map(|index| {
            let path = rows[index].user_type?.path;
            (self.rows[path] == index).then_some((path, index))
        });
        lines(chosen, |(path, index)| definition(path, &rows[index], &self.model.places[index]))
    }
}

fn needs_default(row: &Row) -> bool {
    row.variable.is_some_and(|it| !matches!(it.default, Constant::Absent | Constant::List([])))
}

/// The alias depends on a constant that checks the type's traits. If the check fails, the compiler
/// takes the alias for unknown and says nothing about its uses, so that one error is all there is.
fn definition(path: &str, row: &Row, place: &str) -> String {
    let (default_bound, default_name) = match needs_default(row) {
        true => (" + ::core::default::Default", ", `Default` (for its `default`)"),
        false => ("", ""),
    };
    let place = place.replace('{', "{{").replace('}', "}}");
    let message = format!("`{{Self}}` cannot be the `rust_type` of option '{}' at {place}", row.id);
    let note = format!(
        "it needs `FromStr` with `Err: Display`{default_name}, `Clone`, `Debug`, `Send` and `Sync`"
    );
    format!(
        "type __PathOf{name} = {path};

        const __CHECK_OF_{id}: usize = {{
            #[diagnostic::on_unimplemented(message = {message:?}, note = {note:?})]
            trait RustType {{}}
            #[diagnostic::do_not_recommend]
            impl<T: __optdef::__private::FitsOption{default_bound}> RustType for T {{}}
            const fn check<T: RustType>() -> usize {{ 0 }}
            check::<__PathOf{name}>()
        }};

        #[cfg(not(doc))]
        type __TypeOf{name} = <[(); __CHECK_OF_{id}] as __optdef::__private::Checked<__PathOf{name}>>::Type;
        #[cfg(doc)]
        type __TypeOf{name} = __PathOf{name};
        ",
        name = camel(row.id),
        id = row.id.to_ascii_uppercase(),
        path = from_generated_module(path),
    )
}

/// A `rust_type` as the generated module has to write it. The table's author sees the module that
/// holds `include_table!`, which is one further out.
pub(super) fn from_generated_module(path: &str) -> String {
    const PRIMITIVES: &str =
        "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    match path.split("::").next() {
        Some("" | "crate") => path.to_owned(),
        Some("std" | "core") => format!("::{path}"),
        _ if PRIMITIVES.split(' ').any(|it| it == path) => format!("::core::primitive::{path}"),
        _ => format!("super::{}", path.trim_start_matches("self::")),
    }
}
