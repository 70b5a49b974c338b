//! From TOML to a checked table.

mod bases;
mod constant;
mod convention;
mod dialect;
mod dumps;
mod effect;
mod enums;
mod family;
mod file;
mod forward;
mod handling;
mod heading;
#[cfg(feature = "import")]
mod id_pool;
mod labels;
mod masks;
mod merge;
mod model;
mod names;
mod node;
mod pattern;
mod relations;
mod row;
pub(crate) mod rust_name;
mod safety;
mod scope;
mod setting;
mod size;
mod source;
mod spellings;
mod syntax;
mod types;
mod variable;
mod whole;

/// The rules of the format that a program which writes tables has to keep.
#[cfg(feature = "import")]
pub(crate) mod format {
    pub(crate) use super::id_pool::{IdPool, is_usable_id};
    pub(crate) use super::labels::group_words;
    pub(crate) use super::names::is_c_name;
    pub(crate) use super::pattern::expand;
}

pub(crate) use enums::Enum;
pub use file::TableFile;
pub(crate) use masks::Mask;
pub(crate) use model::Model;
