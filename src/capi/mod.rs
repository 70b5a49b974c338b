//! The C interface. `include/optdef.h` declares and documents it.
//!
//! Where it can, a signature says in Rust's types what the header asks of the caller: a handle is
//! an `Option<&T>`, a handle that changes hands an `Option<Box<T>>`, a string a [`boundary::Text`].
//! So most functions need no `unsafe` block. Every exported name starts with `optdef_`, which keeps
//! it from clashing with another symbol.

#![allow(unsafe_code, reason = "C is on the other side")]
#![deny(clippy::undocumented_unsafe_blocks)]

mod argument;
mod argv;
mod boundary;
mod build;
mod catalog;
mod clr;
mod compare;
mod descriptor;
mod diagnostic;
mod environment;
mod handle;
mod index;
mod layout;
mod log;
mod parse;
mod parser;
mod pool;
mod query;
mod render;
mod settings;
mod table;
#[cfg(test)]
mod tables_header;
mod variable;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;
