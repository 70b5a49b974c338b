//! Finding clang, the device libraries and the HIP headers.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::environment::Schema;
use super::environment::setting::{OPTDEF_CLANG, OPTDEF_DEVICE_LIBS, ROCM_PATH};
use super::{Error, Result, quoted};
use crate::parse::settings::Settings;

/// The version that the driver is tested with. The search starts there.
const TESTED_CLANG: u32 = 19;
/// Older ones drop `printf` without a word.
const OLDEST_CLANG: u32 = 16;
const NEWEST_CLANG: u32 = 40;

const DEFAULT_ROCM: &str = "/opt/rocm";
const SYSTEM: &str = "/usr";
const CLANG_IN_ROCM: [&str; 2] = ["llvm/bin/clang", "lib/llvm/bin/clang"];

/// Each search runs when its result is needed, so a job needs only the tools that it uses.
#[derive(Debug)]
pub struct Tools {
    pub settings: Settings<Schema>,
    search_path: Vec<PathBuf>,
}

impl Tools {
    pub fn new(settings: Settings<Schema>, search_path: &OsStr) -> Self {
        let directories = std::env::split_paths(search_path);
        // An empty entry would run whatever is called clang in the working directory.
        let search_path = directories.filter(|path| !path.as_os_str().is_empty()).collect();
        Self { settings, search_path }
    }

    pub fn clang(&self) -> Result<PathBuf> {
        if let Some(named) = self.settings.get(OPTDEF_CLANG)? {
            let found = match named.components().count() {
                1 => self.on_path(&named),
                _ => executable(named.clone()),
            };
            return found.ok_or(Error::NotInstalled(format!(
                "OPTDEF_CLANG is {}, which is not a program; correct it, or unset it and install \
                 clang-{TESTED_CLANG}",
                quoted(&named)
            )));
        }
        let in_rocm = |root: &Path| CLANG_IN_ROCM.iter().find_map(|it| executable(root.join(it)));
        let versioned = |version| self.on_path(Path::new(&format!("clang-{version}")));
        let unversioned = || self.on_path(Path::new("clang")).filter(|clang| !is_too_old(clang));
        let found = (self.settings.get(ROCM_PATH)?.as_deref().and_then(in_rocm))
            .or_else(|| versioned(TESTED_CLANG))
            .or_else(unversioned)
            .or_else(|| (TESTED_CLANG..=NEWEST_CLANG).find_map(versioned))
            .or_else(|| (OLDEST_CLANG..TESTED_CLANG).rev().find_map(versioned))
            .or_else(|| in_rocm(Path::new(DEFAULT_ROCM)));
        found.ok_or(Error::NotInstalled(format!(
            "cannot find clang {OLDEST_CLANG} or later; install clang-{TESTED_CLANG} and \
             lld-{TESTED_CLANG}, or set OPTDEF_CLANG or ROCM_PATH"
        )))
    }

    /// The directory of the device libraries.
    pub fn device_libraries(&self) -> Result<PathBuf> {
        let has_libraries = |directory: &PathBuf| directory.join("ocml.bc").is_file();
        let under = |root: &PathBuf| library_places(root).find(has_libraries);
        let (found, place) = if let Some(directory) = self.settings.get(OPTDEF_DEVICE_LIBS)? {
            let place = format!(" in {} (OPTDEF_DEVICE_LIBS)", quoted(&directory));
            (Some(directory).filter(has_libraries), place)
        } else if let Some(root) = self.settings.get(ROCM_PATH)? {
            (under(&root), format!(" under {} (ROCM_PATH)", quoted(&root)))
        } else {
            (self.prefixes().iter().find_map(under), String::new())
        };
        found.map(absolute).ok_or(Error::NotInstalled(format!(
            "cannot find the ROCm device libraries{place}; install rocm-device-libs, \
             or set OPTDEF_DEVICE_LIBS to the directory that holds ocml.bc"
        )))
    }

    /// The prefix under which the HIP headers are installed.
    pub fn hip_prefix(&self) -> Result<PathBuf> {
        let mut prefixes = self.settings.get(ROCM_PATH)?.into_iter().chain(self.prefixes());
        prefixes.find(|root| root.join("include/hip/hip_runtime.h").is_file()).ok_or_else(|| {
            let message = "cannot find the HIP headers; install libamdhip64-dev, set ROCM_PATH, \
                           or pass --hiprtc-no-builtin-header";
            Error::NotInstalled(message.to_owned())
        })
    }

    /// Where ROCm may be installed. clang's own prefix is first, as its bitcode fits that clang.
    fn prefixes(&self) -> Vec<PathBuf> {
        let clang = self.clang().unwrap_or_default();
        let is_inner = |path: &&Path| path.ends_with("llvm") || path.ends_with("lib");
        let own = clang.ancestors().skip(2).find(|path| !is_inner(path));
        own.into_iter().chain([SYSTEM, DEFAULT_ROCM].map(Path::new)).map(Path::to_owned).collect()
    }

    fn on_path(&self, name: &Path) -> Option<PathBuf> {
        self.search_path.iter().find_map(|directory| executable(directory.join(name)))
    }
}

/// The directories in which a ROCm or a distribution keeps the device libraries.
fn library_places(root: &Path) -> impl Iterator<Item = PathBuf> {
    let fixed = ["", "lib", &format!("lib/{ARCH}-linux-gnu"), "lib64", "llvm", "lib/llvm"];
    let clangs = ["lib/llvm/lib/clang", "llvm/lib/clang", "lib/clang"].map(|dir| root.join(dir));
    let mut versions: Vec<_> = clangs.iter().flat_map(entries).collect();
    versions.sort_by(|a, b| b.file_name().cmp(&a.file_name()));
    let in_versions = versions.into_iter().flat_map(|version| [version.join("lib"), version]);
    let parents = fixed.map(|lib| root.join(lib)).into_iter().chain(in_versions);
    parents.map(|parent| parent.join("amdgcn/bitcode"))
}

/// What is in `directory`. One that cannot be read has nothing.
pub fn entries(directory: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn executable(path: PathBuf) -> Option<PathBuf> {
    let mut with_suffix = path.clone().into_os_string();
    with_suffix.push(EXE_SUFFIX);
    [path, with_suffix.into()].into_iter().find(|path| path.is_file()).map(absolute)
}

/// An absolute path cannot be taken for an option.
fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// Goes by the first bytes that `clang` prints, and waits for no more.
fn is_too_old(clang: &Path) -> bool {
    let mut command = Command::new(clang);
    command.arg("-dumpversion").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let Ok(mut child) = command.spawn() else { return true };
    let version = child.stdout.take().and_then(|stdout| io::read_to_string(stdout.take(2)).ok());
    let _ = (child.kill(), child.wait());
    let major = version.and_then(|text| text.trim_end_matches('.').parse::<u32>().ok());
    major.is_some_and(|major| major < OLDEST_CLANG)
}
