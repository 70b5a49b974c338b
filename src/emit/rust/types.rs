//! The Rust types of values, and the definitions of a table's enums and masks.

use std::collections::HashMap;

use super::keys::{KeyVariant, named_enum};
use super::text::{doc, lines};
use super::user_types::{UserTypes, from_generated_module};
use crate::common::text::markdown_code;
use crate::common::value::{Constant, EnumType, MaskType, Scalar};
use crate::read::toml::{Enum, Mask, Model};

pub(super) struct RustTypes<'m> {
    pub model: &'m Model,
    /// The position of each enum among the enums, and of each mask among the masks. No two of them
    /// share a name.
    pub positions: HashMap<&'static str, usize>,
    pub users: UserTypes<'m>,
}

impl<'m> RustTypes<'m> {
    pub fn new(model: &'m Model) -> Self {
        let enums = model.enums.iter().map(|declared| declared.of.name).zip(0..);
        let masks = model.masks.iter().map(|declared| declared.of.name).zip(0..);
        Self { model, positions: enums.chain(masks).collect(), users: UserTypes::new(model) }
    }

    pub fn definitions(&self) -> String {
        let Model { enums, masks, .. } = self.model;
        [lines(enums, enum_definition), lines(masks, mask_definition), self.users.definitions()]
            .join("\n")
    }

    /// The type of one value, unless it is text. `module` is the path to the generated types.
    pub fn plain(&self, scalar: Scalar, module: &str) -> Option<String> {
        match scalar {
            Scalar::Text | Scalar::Macro | Scalar::Path => None,
            Scalar::Enum { of, .. } => Some(format!("{module}{}", self.of_enum(of).rust_name)),
            Scalar::Mask(of) => Some(format!("{module}{}", self.of_mask(of).rust_name)),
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

    fn of_enum(&self, of: &EnumType) -> &Enum {
        &self.model.enums[self.positions[of.name]]
    }

    fn of_mask(&self, of: &MaskType) -> &Mask {
        &self.model.masks[self.positions[of.name]]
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
    let Enum { of, help, rust_name: name, rust_variants } = declared;
    let members = of.variants.iter().zip(rust_variants).map(|(value, variant)| KeyVariant {
        variant: variant.clone(),
        ..KeyVariant::new(value.name, value.help)
    });
    let definition = named_enum(name, &type_doc(of.name, help), &Vec::from_iter(members));
    format!("{definition}\n__optdef::__enum_field!({name});\n")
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
