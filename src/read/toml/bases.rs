//! Follows `extends` from a table to its bases.

use std::fs;
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::source::TomlFile;
use crate::common::diagnostic::similar::closest;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::limits;
use crate::common::text::{list, quoted};

/// The tables that `extends` knows by name. Their text is part of the generator, so that a build
/// script needs neither their files nor their features.
const BUNDLED: [(&str, &str); 2] = [
    ("opencl", include_str!("../../../options.def.toml")),
    ("hip", include_str!("../../rocm/hip/options.def.toml")),
];

/// `own`, then its base, then the base of that, and so on.
pub(super) fn with_bases(own: TomlFile) -> Result<Vec<TomlFile>, Diagnostic> {
    let mut sources = vec![own];
    while let Some(last) = sources.last()
        && let Some(extends) = extends(last)?
    {
        let place = |fault: Diagnostic| match fault.location() {
            Some(_) => fault,
            None => fault.at(last.at(extends.span())),
        };
        let base = open(extends.get_ref(), last).and_then(|base| admit(base, &sources));
        sources.push(base.map_err(place)?);
    }
    Ok(sources)
}

/// The value of `extends`. One that is not a string is reported with the table's other faults.
fn extends(source: &TomlFile) -> Result<Option<Spanned<String>>, Diagnostic> {
    // Parsing is most of the cost of a large table, so one that cannot have the key is parsed only
    // once. A key can also be spelled with an escape.
    if !["extends", "\\u", "\\U", "\\x"].iter().any(|sign| source.text.contains(sign)) {
        return Ok(None);
    }
    let document = source.document()?;
    let value = document.get("table").and_then(|table| table.get_ref().get("extends"));
    Ok(value.and_then(|value| Some(Spanned::new(value.span(), value.get_ref().as_str()?.into()))))
}

pub(super) fn bundled(name: &str) -> Result<TomlFile, Diagnostic> {
    let unknown = || {
        Diagnostic::new(Code::UnknownName, format!("no bundled table is named {}", quoted(name)))
    };
    let (_, text) = BUNDLED.iter().find(|(bundled, _)| *bundled == name).ok_or_else(unknown)?;
    TomlFile::new(format!("<{name}>"), None, text)
}

fn open(name: &str, extender: &TomlFile) -> Result<TomlFile, Diagnostic> {
    if let Ok(source) = bundled(name) {
        return Ok(source);
    }
    let bundled = BUNDLED.map(|(name, _)| name);
    let hint = format!("write {}, or a path from the folder of this file", list(bundled, "or"));
    // The path is printed for cargo and for make, where a line break would start another command.
    if name.is_empty() || name.contains(char::is_control) {
        let message = format!("{} cannot name a table", quoted(name));
        return Err(Diagnostic::new(Code::InvalidKey, message).advise(hint));
    }
    let folder = extender.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let path = folder.join(name);
    TomlFile::read(&path).map_err(|fault| match path.exists() {
        true => fault,
        false => fault.suggest(closest(name, bundled)).advise(hint),
    })
}

/// Refuses a `base` that would close a circle, or take the table past a limit.
fn admit(base: TomlFile, extenders: &[TomlFile]) -> Result<TomlFile, Diagnostic> {
    let identity =
        |source: &TomlFile| -> Option<PathBuf> { fs::canonicalize(source.path.as_ref()?).ok() };
    let own = identity(&base);
    let is_same = |extender: &TomlFile| own.is_some() && identity(extender) == own;
    let bytes: usize = extenders.iter().chain([&base]).map(|source| source.text.len()).sum();
    let (code, message, hint) = if let Some(first) = extenders.iter().position(is_same) {
        let circle = extenders[first..].iter().chain([&base]).map(|source| quoted(&source.name));
        let circle = circle.collect::<Vec<_>>().join(" extends ");
        (
            Code::InvalidKey,
            format!("a table cannot extend itself: {circle}"),
            "remove one 'extends'",
        )
    } else if extenders.len() > limits::TABLE_BASES {
        let message = format!("there are more bases than the limit of {}", limits::TABLE_BASES);
        (Code::LimitExceeded, message, "join some of the files")
    } else if bytes > limits::TABLE_BYTES {
        let limit = limits::TABLE_BYTES >> 20;
        let message = format!("the table and its bases are larger than the limit of {limit} MiB");
        (Code::LimitExceeded, message, "split the table")
    } else {
        return Ok(base);
    };
    Err(Diagnostic::new(code, message).advise(hint.to_owned()))
}
