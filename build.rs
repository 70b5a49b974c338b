//! Generates the code for the bundled tables.
//!
//! A crate cannot depend on itself to build, so the generator and the modules below it are mounted
//! here under the names that `lib.rs` gives them.

// Only their part that reads and prints tables is used here.
#![allow(dead_code, unused_imports)]

#[path = "src/codegen/mod.rs"]
mod codegen;
#[path = "src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "src/limits.rs"]
mod limits;
#[path = "src/table/mod.rs"]
mod table;
#[path = "src/text/mod.rs"]
mod text;
#[path = "src/value/mod.rs"]
mod value;

fn main() {
    codegen::build("options.def.toml");
    codegen::build("src/hip/options.def.toml");
    codegen::build("src/driver/settings.def.toml");
    if cfg!(feature = "cli") {
        codegen::build("src/cli/flags.def.toml");
    }
}
