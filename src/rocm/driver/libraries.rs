//! The device libraries, between the directory that has them and the clang that chooses them.

use std::path::{Path, PathBuf};

use clap_lex::OsStrExt;

use super::error::{Error, Result, quoted};
use super::process::Scratch;
use super::target::Target;
use super::tools::entries;

/// ROCm has dropped these libraries, but an older clang refuses a directory that lacks them.
const RETIRED: [&str; 2] = ["oclc_daz_opt", "oclc_correctly_rounded_sqrt"];

/// Fills `scratch` with an empty file for each library, for clang's driver to choose from by name.
///
/// If `directory` has no library for `target` or the code object `version`, the error has better
/// advice than clang would give.
pub fn offer(
    directory: &Path,
    target: &Target,
    version: &str,
    scratch: &Scratch<'_>,
) -> Result<()> {
    let names: Vec<_> =
        entries(directory).filter_map(|it| Some(it.file_name()?.to_owned())).collect();
    let has_kind = |kind| names.iter().any(|name| name.starts_with(kind));
    if let (true, Some(isa)) = (has_kind("oclc_isa_"), target.processor().strip_prefix("gfx")) {
        require(directory, &format!("oclc_isa_version_{isa}"), target.processor())?;
    }
    if has_kind("oclc_abi_") && matches!(version, "5" | "6") {
        let purpose = format!("code object version {version}");
        require(directory, &format!("oclc_abi_version_{version}00"), &purpose)?;
    }
    let retired = RETIRED.iter().flat_map(|it| [format!("{it}_on.bc"), format!("{it}_off.bc")]);
    let mut all =
        names.into_iter().filter(|name| name.contains(".bc")).chain(retired.map(Into::into));
    all.try_for_each(|name| scratch.write(name, b"").map(drop))
}

pub fn require(directory: &Path, name: &str, purpose: &str) -> Result<PathBuf> {
    Some(directory.join(format!("{name}.bc"))).filter(|path| path.is_file()).ok_or_else(|| {
        Error::NotInstalled(format!(
            "{purpose} needs the device library {name}.bc, which is not in {}; install a \
             rocm-device-libs that has it, and set OPTDEF_DEVICE_LIBS or ROCM_PATH",
            quoted(directory)
        ))
    })
}
