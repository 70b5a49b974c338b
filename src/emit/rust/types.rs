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
    enums: HashMap<*const EnumType, &'m Enum>,
    masks: HashMap<*const MaskType, &'m Mask>,
    pub users: UserTypes<'m>,
}

impl<'m> RustTypes<'m> {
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
        Self { model, enums, masks, users: UserTypes::new(model) }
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
