//! Generates the code for the bundled tables that the features ask for.
//!
//! A crate cannot depend on itself to build, so the table reader, the Rust emitter and the folders
//! below them are mounted here under the names that `lib.rs` gives them. Every feature with a table
//! implies `opencl`. Without it this script is empty, and users compile the generator only once.

#![allow(dead_code, unused_imports, reason = "only reading and printing a table is used here")]

#[cfg(feature = "opencl")]
#[path = "src/common/mod.rs"]
mod common;
#[cfg(feature = "opencl")]
#[path = "src/table/mod.rs"]
mod table;
#[cfg(feature = "opencl")]
#[path = "src/read"]
mod read {
    pub(crate) mod toml;
}
#[cfg(feature = "opencl")]
#[path = "src/emit"]
mod emit {
    pub(crate) mod rust;
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "opencl")]
    emit::rust::build("options.def.toml");
    #[cfg(feature = "hip")]
    emit::rust::build("src/rocm/hip/options.def.toml");
    #[cfg(feature = "driver")]
    emit::rust::build("src/rocm/driver/settings.def.toml");
    #[cfg(feature = "cli")]
    emit::rust::build("src/cli/flags.def.toml");
    #[cfg(feature = "capi")]
    for name in ["opencl", "hip"] {
        write_image(name);
    }
}

/// The C library carries a bundled table as generated C carries any other.
#[cfg(feature = "capi")]
fn write_image(name: &str) {
    let table = read::toml::TableFile::bundled(name).expect("a bundled table is valid").table();
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(folder.join(format!("{name}.image")), table::image::write(table))
        .expect("OUT_DIR is writable");
}
