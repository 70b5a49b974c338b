//! The C interface. The headers in `include/` declare and document it.
//!
//! The exported functions are in `calls` and `clr`. The other modules define what those work on,
//! and import neither. A type that C sees has its C name.
//!
//! Where it can, a signature says in Rust's types what the header asks of the caller: a handle is
//! an `Option<&T>`, a handle that changes hands an `Option<Box<T>>`, a string a [`boundary::CText`].
//! So most functions need no `unsafe` block.

#![allow(unsafe_code, reason = "C is on the other side")]
#![allow(non_camel_case_types, reason = "a type that C sees has its C name")]
#![deny(clippy::undocumented_unsafe_blocks)]

mod argv;
mod boundary;
#[cfg(test)]
mod bundled_header;
mod bytes;
mod calls;
mod catalog;
mod clr;
mod environment;
mod handle;
mod index;
mod layout;
mod loans;
mod parser;
mod pool;
mod registry;
mod setting_cell;
mod settings;
mod table;
mod value;
#[cfg(windows)]
mod windows;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/guides/embedding.md")]
struct GuideExamples;
