//! The front half of a compiler cache. Given a command line of `gcc`, `clang` or `clang-cl`, it
//! gives a key under which the outputs can be stored, or says why they cannot be.
//!
//! It gives a key only where it knows every option and input to be safe. All that it knows about
//! options is in `cc.def.toml`. On a [`Refusal`], a cache runs the command unchanged.
//!
//! ```no_run
//! use cc_wrapper::{Client, Compilation};
//!
//! let line = ["gcc", "-O2", "-c", "a.c", "-o", "a.o"];
//! let compilation = Compilation::new(line, Client::current()?)?;
//! println!("{} holds {:?}", compilation.key()?, compilation.outputs());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]

mod client;
mod compilation;
mod key;
mod preprocessed;
mod refusal;

pub use client::Client;
pub use compilation::Compilation;
pub use key::Key;
pub use refusal::Refusal;

/// The code that is generated from the table.
pub mod cc {
    optdef::include_table!("cc");
}
