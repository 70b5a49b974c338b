//! The name of a dump.

use std::ffi::{OsStr, OsString};
use std::path::is_separator;

use clap_lex::OsStrExt;

use super::Build;
use crate::common::text::{cut, os_str};

/// The longest file name that common file systems take.
const NAME_BYTES: usize = 255;

/// See [`Dumps::path`](super::Dumps::path).
pub(crate) fn path(prefix: &OsStr, build: Build<'_>, suffix: &OsStr) -> OsString {
    let Build { number, target, kernel, .. } = build;
    let target = Some(target).filter(|target| !target.is_empty());
    let pieces: Vec<_> = prefix.split("%pid%").collect();
    let mut stem = pieces.join(OsStr::new(&std::process::id().to_string()));
    stem.push(format!("_{number}"));
    let names = [target.map(|name| harmless(name, "+-.")), kernel.map(|name| harmless(name, ""))];
    for name in names.into_iter().flatten() {
        stem.push(format!("_{name}"));
    }
    [&shortened(stem, suffix.len()), suffix].join(OsStr::new(""))
}

/// `name` with `_` for all but letters, digits and the `kept` characters.
fn harmless(name: &str, kept: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && !kept.contains(c), "_")
}

fn shortened(stem: OsString, suffix_len: usize) -> OsString {
    let bytes = stem.as_encoded_bytes();
    let name_start = bytes
        .iter()
        .rposition(|&byte| byte.is_ascii() && is_separator(byte.into()))
        .map_or(0, |at| at + 1);
    let name = &bytes[name_start..];
    if name.len() + suffix_len <= NAME_BYTES {
        return stem;
    }
    let hash: String =
        hmac_sha256::Hash::hash(name)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let kept = cut(name, NAME_BYTES.saturating_sub(suffix_len + "_".len() + hash.len()));
    let mut short = os_str(&bytes[..name_start + kept]).to_owned();
    short.push(format!("_{hash}"));
    short
}
