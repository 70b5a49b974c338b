//! The toolchain under test: Debian's, or the one whose prefix is in `TEST_TOOLCHAIN`.

use std::env::consts::ARCH;
use std::path::PathBuf;

pub fn prefix() -> Option<PathBuf> {
    std::env::var_os("TEST_TOOLCHAIN").map(PathBuf::from)
}

/// The toolchain's own version of a program such as `llvm-nm-19`. Any other name stays.
pub fn program(name: &str) -> PathBuf {
    let both = prefix().zip(name.strip_suffix("-19"));
    both.map_or(name.into(), |(prefix, name)| prefix.join("bin").join(name))
}

pub fn device_libraries() -> PathBuf {
    let debian = format!("/usr/lib/{ARCH}-linux-gnu").into();
    prefix().map_or(debian, |prefix| prefix.join("lib")).join("amdgcn/bitcode")
}

/// A target with wavefronts of 64 lanes, then those with 32. Debian's libraries have no newer ones.
pub fn targets() -> &'static [&'static str] {
    match prefix() {
        Some(_) => &["gfx942", "gfx1100", "gfx11-generic"],
        None => &["gfx90a", "gfx1030"],
    }
}
