//! What differs between Unix and Windows. Each test runs on both, and expects each one's result.
#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod c_bytes;
mod command;
