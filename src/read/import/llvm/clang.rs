//! What clang's driver decides in its C++ code, so that no dump of its table can tell.

use super::dump::Dump;
use crate::read::import::write::TomlValue;

/// The visibility of `clang-cl`.
pub(super) const CL: &str = "CLOption";

/// For each visibility that a command line can select: the keys of its mode, and their words.
const DIALECTS: [(&str, &[(&str, &str)]); 7] = [
    (
        "DefaultVis",
        &[
            ("programs", "clang cc cpp ++"),
            ("words", "--driver-mode=gcc --driver-mode=g++ --driver-mode=cpp"),
        ],
    ),
    (CL, &[("programs", "cl"), ("words", "--driver-mode=cl"), ("quoting", "windows")]),
    ("DXCOption", &[("programs", "clang-dxc"), ("words", "--driver-mode=dxc")]),
    ("FlangOption", &[("programs", "flang flang-new"), ("words", "--driver-mode=flang")]),
    ("CC1Option", &[("first_words", "-cc1")]),
    ("CC1AsOption", &[("first_words", "-cc1as")]),
    ("FC1Option", &[("first_words", "-fc1")]),
];

/// Whether `dump` is of clang's table, or of a fork's.
pub(super) fn is_clangs(dump: &Dump) -> bool {
    dump.options.iter().any(|option| option.name == "driver-mode=")
}

/// The keys that select the mode of clang's `visibility`, each with a comma before it.
pub(super) fn mode_keys(visibility: &str) -> String {
    let dialect = DIALECTS.iter().filter(|(name, _)| *name == visibility);
    let keys = dialect.flat_map(|(_, keys)| *keys);
    keys.map(|(key, words)| format!(", {key} = {}", TomlValue::one_or_list(words.split(' '))))
        .collect()
}
