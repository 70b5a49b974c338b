//! The driver, through `optdef build` and as a library.
#![cfg(all(feature = "cli", unix))]

mod dumps;
mod effects;
mod files;
mod hip;
mod link;
mod log;
mod object;
mod refusals;
mod tools;
mod workspace;
