//! What a build script calls, and the generated files in its `OUT_DIR`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::read::toml::TableFile;

/// `include_table!` looks for the table's name with this after it.
const SUFFIX: &str = ".optdef.rs";

/// The tables that this run of the build script has written, each with its file.
static WRITTEN: Mutex<Vec<(&str, PathBuf)>> = Mutex::new(Vec::new());

/// Generates the code for the table at `path`. Call it from a build script, once for each table.
///
/// A faulty table fails the build, with the file, line and column of every fault. Cargo runs the
/// script again when the file changes, or one that it extends.
pub fn build(path: impl AsRef<Path>) {
    let path = path.as_ref();
    println!("cargo::rerun-if-changed={}", path.display());
    let written = TableFile::read(path).and_then(|file| {
        for base in file.files().iter().skip(1) {
            println!("cargo::rerun-if-changed={}", base.display());
        }
        for line in file.warnings().to_string().lines().filter(|line| !line.is_empty()) {
            println!("cargo::warning={line}");
        }
        write(&file, path)
    });
    if let Err(faults) = written {
        for line in faults.to_string().lines().filter(|line| !line.is_empty()) {
            println!("cargo::error={line}");
        }
    }
}

fn write(file: &TableFile, source: &Path) -> Result<(), Diagnostics> {
    let name = file.table().name();
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    // Two tables of one name would write the same file. Case is ignored, since some file systems
    // ignore it.
    let namesake =
        written.iter().find(|(taken, other)| taken.eq_ignore_ascii_case(name) && other != source);
    if let Some((_, other)) = namesake {
        let message =
            format!("{} and {} are both named '{name}'", other.display(), source.display());
        let help = "give one of them another `name` under [table]";
        return Err(Diagnostic::new(Code::Duplicate, message).advise(help.to_owned()).into());
    }

    let failed = |problem: String| {
        Diagnostic::new(Code::UnwritableFile, format!("cannot write the table's code: {problem}"))
    };
    let out_dir = env::var_os("OUT_DIR")
        .map(PathBuf::from)
        .ok_or_else(|| failed("OUT_DIR is unset; call this from build.rs".into()))?;
    let cleared = if written.is_empty() { remove_earlier_code(&out_dir) } else { Ok(()) };
    cleared
        .and_then(|()| fs::write(out_dir.join(format!("{name}{SUFFIX}")), file.to_rust()))
        .map_err(|error| failed(format!("{}: {error}", out_dir.display())))?;
    written.push((name, source.to_owned()));
    Ok(())
}

/// Cargo keeps `OUT_DIR` between runs. After a table is renamed, its old name must stop compiling,
/// not go on with the old code.
fn remove_earlier_code(out_dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(out_dir)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().ends_with(SUFFIX.as_bytes()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
