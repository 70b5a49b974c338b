//! The generated `options.hpp` and `options.cpp`, as clr's sources meet them.

#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

mod client;
mod conformance;
mod generator;
mod guide;
mod interface;
mod reference;
mod static_hip;
