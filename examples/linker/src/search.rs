//! Finding the file that `-l` names.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::ld::{State, Variables};

/// The first directory that has the library wins, even if it has only an archive.
pub fn library(name: &OsStr, state: &State, variables: &Variables<'_>) -> Option<PathBuf> {
    let with_suffix = |suffix| OsString::from_iter(["lib".as_ref(), name, OsStr::new(suffix)]);
    let file_names = match name.to_str().and_then(|name| name.strip_prefix(':')) {
        Some(exact) => vec![exact.into()],
        None if state.archives_only => vec![with_suffix(".a")],
        None => vec![with_suffix(".so"), with_suffix(".a")],
    };
    variables.search_path.iter().find_map(|directory| {
        let directory = under_sysroot(directory, variables);
        file_names.iter().map(|name| directory.join(name)).find(|path| path.is_file())
    })
}

/// A path that starts with `=` or `$SYSROOT` starts at the sysroot.
pub fn under_sysroot(path: &Path, variables: &Variables<'_>) -> PathBuf {
    let sysroot = variables.sysroot.as_deref().filter(|root| !root.as_os_str().is_empty());
    match path.strip_prefix("=").or_else(|_| path.strip_prefix("$SYSROOT")) {
        Ok(rest) => sysroot.unwrap_or("/".as_ref()).join(rest),
        Err(_) => path.to_owned(),
    }
}
