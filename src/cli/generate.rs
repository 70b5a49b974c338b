//! `optdef generate`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

use crate::line::Line;
use crate::outcome::Failure;
use crate::table::TableChoice;

pub fn run(mut line: Line) -> Result<(), Failure> {
    let (mut table, mut language, mut output) = (TableChoice::default(), None, None);
    let mut depfile = None;
    loop {
        if let Some(name) = line.value("lang")? {
            language = Some(named_language(&name)?);
        } else if let Some(folder) = line.value("output")? {
            output = Some(folder);
        } else if let Some(path) = line.value("depfile")? {
            depfile = Some(path);
        } else if !table.take(&mut line)? {
            break;
        }
    }
    line.finish()?;
    let language = language.ok_or_else(|| Failure::Usage("--lang is missing".into()))?;
    let output = output.filter(|folder| !folder.is_empty());
    let output = output.ok_or_else(|| Failure::Usage("--output is missing".into()))?;
    generate(&table, language, output.as_ref(), depfile.as_deref().map(Path::new))
}

fn named_language(name: &OsString) -> Result<Language, Failure> {
    name.to_str().and_then(|name| name.parse().ok()).ok_or_else(|| {
        let known = Language::NAMES.join(", ");
        Failure::Usage(format!("unknown language {name:?}; expected one of {known}"))
    })
}

fn generate(
    table: &TableChoice,
    language: Language,
    output: &Path,
    depfile: Option<&Path>,
) -> Result<(), Failure> {
    let file = match table {
        TableChoice::OpenCl => TableFile::bundled("opencl"),
        TableChoice::Hip => TableFile::bundled("hip"),
        TableChoice::File(path) => TableFile::read(path),
    }?;
    let sources = Sources::new(&file, language)?;
    // It comes first, so that a failure here too leaves the earlier sources as they were.
    if let Some(depfile) = depfile {
        let targets: Vec<_> = sources.files().map(|(name, _)| output.join(name)).collect();
        let rule = [make_words(&targets), b":".into(), make_words(file.files()), b"\n".into()];
        std::fs::write(depfile, rule.concat().trim_ascii_start())
            .map_err(|error| Failure::Failed(format!("cannot write {depfile:?}: {error}")))?;
    }
    Ok(sources.write(output)?)
}

/// The paths as a Makefile spells them, each after a blank.
fn make_words(paths: &[PathBuf]) -> Vec<u8> {
    let mut words = Vec::new();
    for path in paths {
        words.push(b' ');
        for &byte in path.as_os_str().as_encoded_bytes() {
            match byte {
                b' ' | b'#' => words.push(b'\\'),
                b'$' => words.push(b'$'),
                _ => {}
            }
            words.push(byte);
        }
    }
    words
}
