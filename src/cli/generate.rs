//! `optdef generate`

use std::path::{Path, PathBuf};

use optdef::codegen::TableFile;
use optdef::generate::{Language, Sources};

use crate::flags::{Flags, Lang};
use crate::outcome::Failure;
use crate::table::TableChoice;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    flags.no_operands()?;
    let (table, variables) = (TableChoice::of(flags)?, flags.variables());
    let language = match variables.lang {
        Some(Lang::C) => Language::C,
        Some(Lang::Cpp) => Language::Cpp,
        Some(Lang::Clr) => Language::Clr,
        None => return Err(Failure::Usage("--lang is missing".into())),
    };
    let output = variables.output_folder.as_deref().filter(|it| !it.as_os_str().is_empty());
    let output = output.ok_or_else(|| Failure::Usage("--output is missing".into()))?;
    generate(&table, language, output, variables.depfile.as_deref())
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
