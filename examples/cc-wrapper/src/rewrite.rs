//! The edits that a cache makes to a command line.

use std::ffi::OsStr;
use std::path::Path;

use optdef::Diagnostics;

use crate::cc::{Id, Options};

/// The options whose value is a place in the file system.
const PATHS: [Id; 8] = [
    Id::Inputs,
    Id::Output,
    Id::IncludeDirs,
    Id::SystemIncludeDir,
    Id::QuoteIncludeDir,
    Id::IncludeFile,
    Id::DependencyFile,
    Id::LibraryDir,
];

/// Drops each `-x` after the last input. It applies to nothing there, but would apply to a file
/// that the caller adds to a step's command. Like any edit, this also moves `/link` to the end.
pub fn without_idle_languages(options: &Options<'_>) -> Result<Options<'static>, Diagnostics> {
    let mut idle = Vec::new();
    for argument in options.all([Id::Language, Id::Inputs]) {
        match argument.id() {
            Id::Language => idle.push(argument),
            _ => idle.clear(),
        }
    }
    options.edit().remove(idle).finish()
}

/// The same call, made to print the preprocessed text in place of writing `object`.
pub fn for_preprocessing(
    options: &Options<'_>,
    object: &Path,
    dependency_file: Option<&Path>,
) -> Result<Options<'static>, Diagnostics> {
    let outputs = [Id::CompileOnly, Id::ClCompileOnly, Id::AssemblyOnly, Id::Output, Id::ClOutput];
    let mut edit = options.edit().remove(options.all(outputs)).append(["-E"]);
    // The compiler takes both of these names from -o, which is now gone.
    if options.is_written(Id::Dependencies) {
        if !options.is_written(Id::DependencyTarget) {
            edit = edit.append(["-MQ".as_ref(), object]);
        }
        if let Some(file) = dependency_file.filter(|_| !options.is_written(Id::DependencyFile)) {
            edit = edit.append(["-MF".as_ref(), file]);
        }
    }
    edit.finish()
}

/// Makes each path under `directory` relative to it.
pub fn relative_to(
    options: &Options<'_>,
    directory: &Path,
) -> Result<Options<'static>, Diagnostics> {
    let mut edit = options.edit();
    for argument in options.all(PATHS) {
        // The inputs after `--` are one argument, and stay as they are.
        let path = argument.values().next().filter(|_| argument.name() != "--").map(Path::new);
        let inside = path.filter(|path| path.is_absolute()).map(|it| it.strip_prefix(directory));
        let Some(Ok(inside)) = inside else { continue };
        // With `./` before it, no path is empty or looks like an option.
        let relative = Path::new(".").join(inside);
        let name = Some(argument.name().replace("--output=", "-o")).filter(|name| !name.is_empty());
        edit = edit.replace(argument, name.iter().map(OsStr::new).chain([relative.as_os_str()]));
    }
    edit.finish()
}
