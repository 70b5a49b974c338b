//! The Rust types of values, and the definitions of a table's enums and masks.

use std::collections::{BTreeSet, HashMap};

use super::keys::{KeyVariant, named_enum};
use super::{doc, lines};
use crate::common::text::markdown_code;
use crate::common::value::{Constant, EnumType, MaskType, Scalar};
use crate::read::toml::{Enum, Mask, Model};
use crate::table::data::UserType;

pub(super) struct Types<'m> {
    model: &'m Model,
    enums: HashMap<*const EnumType, &'m Enum>,
    masks: HashMap<*const MaskType, &'m Mask>,
    /// The paths of the user's own types, sorted. Each gets an alias, which is named by its position.
    user_paths: Vec<&'static str>,
}

impl<'m> Types<'m> {
    pub fn new(model: &'m Model) -> Self {
        let enums = model
            .enums
            .iter()
            .map(|declared| (std::ptr::from_ref(declared.of), declared))
            .collect();
        let masks = model
            .masks
            .iter()
            .map(|declared| (std::ptr::from_ref(declared.of), declared))
            .collect();
        let user_types = model.data.rows.iter().filter_map(|row| row.user_type);
        let user_paths = BTreeSet::from_iter(user_types.map(|it| it.path)).into_iter().collect();
        Self { model, enums, masks, user_paths }
    }

    pub fn definitions(&self) -> String {
        let aliases = lines(self.user_paths.iter().enumerate(), |(index, path)| {
            format!("type __User{index} = {};", from_generated_module(path))
        });
        lines(&self.model.enums, enum_definition)
            + &lines(&self.model.masks, mask_definition)
            + &aliases
    }

    /// The alias of a user's own type. `module` is the path to the generated types.
    pub fn user(&self, user_type: &UserType, module: &str) -> String {
        format!("{module}__User{}", self.user_paths.partition_point(|it| *it < user_type.path))
    }

    /// The type of one value, unless it is text. `module` is the path to the generated types.
    pub fn plain(&self, scalar: Scalar, module: &str) -> Option<String> {
        match scalar {
            Scalar::Text | Scalar::Macro | Scalar::Path => None,
            Scalar::Enum { of, .. } => Some(format!("{module}{}", self.of_enum(of).rust_name)),
            Scalar::Mask(of) => {
                Some(format!("{module}{}", self.masks[&std::ptr::from_ref(of)].rust_name))
            }
            Scalar::Bool | Scalar::Integer(_) | Scalar::Char { .. } => {
                Some(scalar.name().to_owned())
            }
        }
    }

    /// One value, as an expression of its Rust type.
    pub fn expression(&self, scalar: Scalar, constant: Constant) -> String {
        let type_name = self.plain(scalar, "").unwrap_or_default();
        match (constant, scalar) {
            (Constant::Enum(choice), Scalar::Enum { of, .. }) => {
                format!("{type_name}::{}", self.of_enum(of).rust_variants[choice.index()])
            }
            (Constant::Mask(bits), _) => format!("{type_name}::from_bits_retain({bits:#x})"),
            (Constant::Text(text) | Constant::Path(text), _) => {
                format!("::std::borrow::Cow::Borrowed({}::new({text:?}))", text_type(scalar))
            }
            (Constant::Char(value), _) => format!("{value:?}"),
            _ => constant.value().to_string(),
        }
    }

    fn of_enum(&self, of: &'static EnumType) -> &Enum {
        self.enums[&std::ptr::from_ref(of)]
    }
}

/// The unsized type of a text or a path.
pub(super) fn text_type(scalar: Scalar) -> &'static str {
    if scalar == Scalar::Path { "::std::path::Path" } else { "::std::ffi::OsStr" }
}

fn type_doc(name: &str, help: &str) -> String {
    if help.is_empty() {
        doc(&format!("A value of {}.", markdown_code(name)), "")
    } else {
        doc("", help)
    }
}

fn enum_definition(declared: &Enum) -> String {
    let members =
        declared.of.variants.iter().zip(&declared.rust_variants).map(|(variant, rust_name)| {
            KeyVariant {
                variant: rust_name.clone(),
                name: variant.name,
                doc: doc(&markdown_code(variant.name), variant.help),
            }
        });
    let name = &declared.rust_name;
    let definition =
        named_enum(name, &type_doc(declared.of.name, declared.help), &members.collect::<Vec<_>>());
    format!("{definition}\n__optdef::__enum_field!({name});\n")
}

/// A `rust_type` as the generated module has to write it. The table's author sees the module that
/// holds `include_table!`, which is one further out.
fn from_generated_module(path: &str) -> String {
    const PRIMITIVES: &str =
        "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    match path.split("::").next() {
        Some("" | "crate") => path.to_owned(),
        Some("std" | "core") => format!("::{path}"),
        _ if PRIMITIVES.split(' ').any(|it| it == path) => format!("::core::primitive::{path}"),
        _ => format!("super::{}", path.trim_start_matches("self::")),
    }
}

fn mask_definition(declared: &Mask) -> String {
    let name = &declared.rust_name;
    if let Some(existing) = &declared.rust_type {
        let existing = from_generated_module(existing);
        return format!("#[doc(no_inline)]\npub use {existing} as {name};\n");
    }
    format!(
        "__optdef::__private::bitflags! {{
    {type_doc}
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct {name}: {bits} {{
{flags}
    }}
}}

__optdef::__mask_field!({name});
",
        type_doc = type_doc(declared.of.name, declared.help),
        bits = if declared.of.wide { "u64" } else { "u32" },
        flags = lines(&declared.flags, |flag| {
            format!(
                "        {}\n        const {} = {:#x};",
                doc(&markdown_code(flag.name), flag.help),
                flag.rust_name,
                flag.bits
            )
        }),
    )
}
