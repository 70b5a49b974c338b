//! The engine. It matches first and interprets second:
//!
//! 1. [`scan`] turns text into a [`Record`], the ordered list of what was written;
//! 2. [`apply`] checks that list and stores it in the variables, then runs the table's rules.
//!
//! Nothing here is generic, or names an option.

pub(crate) mod apply;
mod bits;
mod constraints;
pub(crate) mod decode;
mod joined;
mod record;
mod refusal;
pub(crate) mod request;
mod scan;
mod suggest;
mod warnings;

pub(crate) use bits::{Bits, Seen};
pub(crate) use record::{Entry, Record, Trust, Use, Uses};
