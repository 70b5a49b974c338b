//! The driver, through `optdef build` and as a library.
#![cfg(all(feature = "cli", unix))]

mod accuracy;
mod agreement;
mod dumps;
mod effects;
mod files;
mod hip;
mod link;
mod log;
mod object;
mod promises;
mod refusals;
mod runtime;
mod toolchain;
mod tools;
mod untrusted;
mod workspace;
