//! The C interface: called from Rust through its symbols, and from C and C++ programs.
#![cfg(feature = "capi")]
#![allow(unsafe_code, reason = "these tests play the part of C")]

#[path = "../support/mod.rs"]
mod support;

mod agreement;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod bytes;
mod client;
mod cost;
mod ffi;
#[cfg(all(feature = "generate", target_os = "linux"))]
mod generated;
#[cfg(all(feature = "generate", target_os = "linux"))]
mod guide;
mod header;
#[cfg(all(feature = "generate", target_os = "linux"))]
mod hosts;
mod lifetimes;
#[cfg(target_os = "linux")]
mod programs;
#[cfg(target_os = "linux")]
mod prototypes;
#[cfg(all(feature = "generate", target_os = "linux"))]
mod settings;
