//! Where words come from: strings in each quoting, argument arrays and response files.

pub(crate) mod opencl;
pub(crate) mod plain;
mod quote;
mod response;
mod split;
mod texts;

pub(crate) use opencl::Backslash;
pub(crate) use quote::quote;
pub(crate) use response::Expansion;
pub(crate) use split::{Split, split};
pub(crate) use texts::{Span, Store, Texts, Word};
