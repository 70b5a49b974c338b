//! The promise of a key, held against the real compilers: equal keys give equal outputs.

#![cfg(unix)]

mod builds;
mod pairs;
mod project;
mod sweep;
