//! Finding clang, the device libraries and the HIP headers.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::environment::Schema;
use super::environment::setting::{OPTDEF_CLANG, OPTDEF_DEVICE_LIBS, ROCM_PATH};
use super::error::{Error, quoted};
use crate::Diagnostics;
use crate::settings::Settings;

/// The version that the driver is tested with. The search starts there.
const TESTED_CLANG: u32 = 19;
/// Older ones drop `printf` without a word.
const OLDEST_CLANG: u32 = 16;
const NEWEST_CLANG: u32 = 40;

const DEFAULT_ROCM: &str = "/opt/rocm";
const SYSTEM: &str = "/usr";
const CLANG_IN_ROCM: [&str; 2] = ["llvm/bin", "lib/llvm/bin"];

/// Each search runs when its result is needed, so a job needs only the tools that it uses.
#[derive(Debug)]
pub struct Tools {
    settings: Settings<Schema>,
    search_path: Vec<PathBuf>,
}

impl Tools {
    pub fn new(settings: Settings<Schema>, search_path: &OsStr) -> Self {
        let directories = std::env::split_paths(search_path);
        // An empty entry would run whatever is called clang in the working directory.
        let search_path = directories.filter(|path| !path.as_os_str().is_empty()).collect();
        Self { settings, search_path }
    }

    pub fn warnings(&self) -> &Diagnostics {
        self.settings.warnings()
    }

    pub fn clang(&self) -> Result<PathBuf, Error> {
        if let Some(named) = self.settings.get(OPTDEF_CLANG)? {
            let found = match named.components().count() {
                1 => self.on_path(&named),
                _ => executable(named.clone()),
            };
            return found.ok_or_else(|| {
                let name = quoted(&named);
                Error::NotInstalled(format!(
                    "OPTDEF_CLANG is {name}, which is not a program; \
                     correct it, or unset it and install clang-{TESTED_CLANG}"
                ))
            });
        }
        let in_rocm = |root: &Path| {
            CLANG_IN_ROCM.iter().find_map(|bin| executable(root.join(bin).join("clang")))
        };
        let versioned = |version| self.on_path(Path::new(&format!("clang-{version}")));
        let unversioned = || self.on_path(Path::new("clang")).filter(|clang| !is_too_old(clang));
        let found = (self.settings.get(ROCM_PATH)?.as_deref().and_then(in_rocm))
            .or_else(|| versioned(TESTED_CLANG))
            .or_else(unversioned)
            .or_else(|| (TESTED_CLANG..=NEWEST_CLANG).find_map(versioned))
            .or_else(|| (OLDEST_CLANG..TESTED_CLANG).rev().find_map(versioned))
            .or_else(|| in_rocm(Path::new(DEFAULT_ROCM)));
        found.ok_or_else(|| {
            Error::NotInstalled(format!(
                "cannot find clang {OLDEST_CLANG} or later; install clang-{TESTED_CLANG} and \
                 lld-{TESTED_CLANG}, or set OPTDEF_CLANG or ROCM_PATH"
            ))
        })
    }

    /// The directory of the device libraries.
    pub fn device_libraries(&self) -> Result<PathBuf, Error> {
        let has_libraries = |directory: &PathBuf| directory.join("ocml.bc").is_file();
        let under = |root: &PathBuf| {
            let parents = ["", "lib", &format!("lib/{ARCH}-linux-gnu"), "lib64"];
            parents.iter().map(|lib| root.join(lib).join("amdgcn/bitcode")).find(has_libraries)
        };
        let (found, place) = if let Some(directory) = self.settings.get(OPTDEF_DEVICE_LIBS)? {
            let place = format!(" in {} (OPTDEF_DEVICE_LIBS)", quoted(&directory));
            (Some(directory).filter(has_libraries), place)
        } else if let Some(root) = self.settings.get(ROCM_PATH)? {
            (under(&root), format!(" under {} (ROCM_PATH)", quoted(&root)))
        } else {
            (self.prefixes().iter().find_map(under), String::new())
        };
        found.map(absolute).ok_or_else(|| {
            Error::NotInstalled(format!(
                "cannot find the ROCm device libraries{place}; install rocm-device-libs, \
                 or set OPTDEF_DEVICE_LIBS to the directory that holds ocml.bc"
            ))
        })
    }

    /// The prefix under which the HIP headers are installed.
    pub fn hip_prefix(&self) -> Result<PathBuf, Error> {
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
        let mut prefix = clang.ancestors().nth(2).map(Path::to_owned);
        if let Some(prefix) = &mut prefix {
            for level in ["llvm", "lib"] {
                if prefix.ends_with(level) {
                    prefix.pop();
                }
            }
        }
        prefix.into_iter().chain([SYSTEM, DEFAULT_ROCM].map(PathBuf::from)).collect()
    }

    fn on_path(&self, name: &Path) -> Option<PathBuf> {
        self.search_path.iter().find_map(|directory| executable(directory.join(name)))
    }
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

fn is_too_old(clang: &Path) -> bool {
    let Ok(output) = Command::new(clang).arg("-dumpversion").output() else { return true };
    let version = String::from_utf8_lossy(&output.stdout);
    let major = version.split('.').next().and_then(|major| major.parse::<u32>().ok());
    major.is_some_and(|major| major < OLDEST_CLANG)
}
