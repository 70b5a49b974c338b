//! A table as the bytes that generated C carries, and the numbers that C knows its names by.
//!
//! Two Rust static libraries cannot share a program, so a C user's table cannot be compiled into a
//! library of its own. It is data, which the one library loads when it is first used.

pub(crate) mod number;

use crate::codegen::TableFile;

/// The version of generated sources that this release writes. It reads every version up to this.
pub(crate) const FORMAT: u32 = 1;

#[cfg(feature = "capi")]
pub(crate) const DAMAGED: &str = "it is damaged; generate the sources again";

pub(crate) fn write(file: &TableFile) -> Vec<u8> {
    let stored = |path: &std::path::PathBuf| {
        let text = crate::text::read_text_file(path, crate::limits::TABLE_BYTES).ok()?;
        Some(format!("{}\0{}", std::path::absolute(path).ok()?.display(), text.display()))
    };
    file.files().first().and_then(stored).unwrap_or_else(|| file.table().name().into()).into_bytes()
}

#[cfg(feature = "capi")]
pub(crate) fn read(image: &'static [u8]) -> Result<crate::Table, String> {
    let text = str::from_utf8(image).map_err(|error| error.to_string())?;
    let file = match text.split_once('\0') {
        Some((name, text)) => TableFile::parse(name, text),
        None => TableFile::bundled(text),
    };
    file.map(|file| file.table()).map_err(|faults| faults.to_string())
}
