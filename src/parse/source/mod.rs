//! Where words come from: strings in each quoting, argument arrays and response files.

mod allowance;
mod array;
pub(crate) mod opencl;
pub(crate) mod plain;
mod quote;
mod response;
mod split;
mod texts;

pub(crate) use allowance::{Allowance, Excess, count_words};
pub(crate) use array::Elements;
pub(crate) use opencl::QuoteRules;
pub(crate) use quote::quote;
pub(crate) use response::{Expansion, ResponseFiles};
pub(crate) use split::{Split, split};
pub(crate) use texts::{Span, Store, Texts, Word};
