//! The engine. It matches first and interprets second:
//!
//! 1. [`scan`] turns text into a [`Record`], the ordered list of what was written;
//! 2. [`apply`] checks that list, and has a [`write::Writer`] store it in the variables.
//!
//! [`values`] reads the values of one use, and [`shortcut`] holds the faster ways through both
//! steps. Nothing here is generic, or names an option.

mod apply;
mod bits;
mod constraints;
mod cost;
pub(crate) mod decode;
mod guess;
pub(crate) mod off;
mod record;
mod refusal;
pub(crate) mod replay;
pub(crate) mod request;
mod run;
mod scan;
pub mod settings;
pub(crate) mod shortcut;
pub(crate) mod source;
mod suggest;
mod values;
mod warnings;
pub(crate) mod words;
pub(crate) mod write;

pub(crate) use bits::{Bits, Seen};
pub(crate) use record::{Entry, Record, Role, Trust, Use};
