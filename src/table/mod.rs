//! A table as static data: descriptors, info words and the name index.
//!
//! A [`Table`] is what documentation and tools walk. Parsing starts from a [`Schema`], which ties a
//! table to the Rust types generated from it.

#[cfg(any(feature = "capi", feature = "generate", feature = "import"))]
pub(crate) mod clr;
pub(crate) mod data;
pub(crate) mod derive;
mod descriptor;
mod dumps;

mod handle;
#[cfg(any(feature = "capi", feature = "generate"))]
pub(crate) mod image;
mod info;
pub(crate) mod kind;
mod label;
mod loaded;
pub(crate) mod names;
pub(crate) mod opencl;
mod row;
pub(crate) mod schema;
pub(crate) mod select;
mod set;
mod spelling;
pub(crate) mod way;

pub use data::{Quoting, Safety, Status};
pub use descriptor::{Descriptor, Heading, SettingDescriptor, ValueType};
pub use dumps::{DumpMask, DumpSchema};

pub use handle::Table;
pub use info::{Form, Groups, Info, InfoType, Separators, ValueNeed, Visibility};
pub use label::{Family, Label, Mode, Sink, Stage, Tag};
pub use loaded::LoadedVariables;
pub use opencl::OpenClSchema;
pub use schema::{Key, Schema, Variables};
pub use select::Select;

pub use crate::common::value::Choice;
