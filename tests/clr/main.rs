//! The generated `options.hpp` and `options.cpp`, as clr's sources meet them.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod client;
mod conformance;
mod generator;
mod guide;
mod interface;
mod reference;
#[allow(dead_code, reason = "the tests of the C interface use the rest")]
#[path = "../capi/tools.rs"]
mod tools;
