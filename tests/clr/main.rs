//! The generated `options.hpp` and `options.cpp`, as clr's sources meet them.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod conformance;
mod generator;
mod interface;
mod program;
mod reference;
