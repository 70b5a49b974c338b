//! `optdef generate`

use std::fs;
use std::path::PathBuf;

use crate::cli::flags::{Flags, Lang};
use crate::cli::outcome::Failure;
use crate::cli::table::TableChoice;
use crate::emit::files::{FileWriter, WriteFailure, is_same_file};
use crate::generate::{Language, Sources};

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

    let file = table.read()?;
    file.warnings().print();
    let sources = Sources::new(&file, language)?;
    let Some(depfile) = variables.depfile.as_deref() else { return Ok(sources.write(output)?) };

    // The depfile may lie in the output's folder, and is checked before any source is replaced.
    fs::create_dir_all(output).map_err(|cause| WriteFailure { path: output.into(), cause })?;
    let targets: Vec<_> = sources.files().map(|(name, _)| output.join(name)).collect();
    if targets.iter().any(|target| is_same_file(target, depfile)) {
        return Err(Failure::Usage(format!("the depfile {depfile:?} is also a generated source")));
    }
    let mut writer = FileWriter::default();
    writer.protect(file.files());
    writer.check(depfile)?;
    sources.write(output)?;
    Ok(writer.write(depfile, &make_rules(&targets, file.files()))?)
}

/// A rule by which the `targets` depend on the files of the table. Each base also gets an empty
/// rule, as with `gcc -MP`, so that make goes on after the base has been renamed.
fn make_rules(targets: &[PathBuf], table_files: &[PathBuf]) -> Vec<u8> {
    let rule = |targets, prerequisites| {
        [make_words(targets).trim_ascii_start(), b":", &make_words(prerequisites), b"\n"].concat()
    };
    let bases = table_files.chunks(1).skip(1).flat_map(|base| rule(base, &[]));
    rule(targets, table_files).into_iter().chain(bases).collect()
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
