//! Finding clang, the device libraries and the HIP headers.

use std::cmp::Reverse;
use std::env::consts::ARCH;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::environment::Schema;
use super::environment::setting::{OPTDEF_CLANG, OPTDEF_DEVICE_LIBS, ROCM_PATH};
use super::error::{Error, Result, quoted};
use crate::parse::settings::Settings;

/// The version that the driver is tested with. The search starts there.
const TESTED_CLANG: u32 = 19;
/// Older ones drop `printf` without a word.
const OLDEST_CLANG: u32 = 16;

/// The only variables that reach a tool. Others, such as `CPATH` and `CCC_OVERRIDE_OPTIONS`, would
/// change the output behind the back of the cache key. `SOURCE_DATE_EPOCH` fixes `__TIME__`.
const PASSED_ON: [&str; 4] = ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SOURCE_DATE_EPOCH"];

const DEFAULT_ROCM: &str = "/opt/rocm";
const SYSTEM: &str = "/usr";
const CLANG_IN_ROCM: [&str; 2] = ["llvm/bin/clang", "lib/llvm/bin/clang"];
const VERSION_MACROS: [&str; 3] = ["HIP_VERSION_MAJOR", "HIP_VERSION_MINOR", "HIP_VERSION_PATCH"];

/// Each search runs when its result is needed, so a job needs only the tools that it uses.
#[derive(Debug)]
pub struct Tools {
    pub settings: Settings<Schema>,
    passed_on: Vec<(OsString, OsString)>,
}

/// An installation of HIP's headers.
pub struct HipHeaders {
    pub prefix: PathBuf,
}

impl Tools {
    pub fn new<'v>(
        settings: Settings<Schema>,
        variables: impl Iterator<Item = (&'v OsStr, &'v OsStr)>,
    ) -> Self {
        let passed_on = variables.filter(|(name, _)| PASSED_ON.iter().any(|it| name == it));
        let passed_on = passed_on.map(|(name, value)| (name.into(), value.into())).collect();
        Self { settings, passed_on }
    }

    /// A command for `program`, with only the variables that a tool may see.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.passed_on.iter().cloned());
        command
    }

    pub fn clang(&self) -> Result<PathBuf> {
        if let Some(named) = self.settings.get(OPTDEF_CLANG)? {
            return self.program(&named).ok_or(Error::NotInstalled(format!(
                "OPTDEF_CLANG is {}, which is not a program; correct it, or unset it and install \
                 clang-{TESTED_CLANG}",
                quoted(&named)
            )));
        }
        let in_rocm = |root: &Path| CLANG_IN_ROCM.iter().find_map(|it| self.program(root.join(it)));
        let versioned = |version| self.program(format!("clang-{version}"));
        let found = (self.settings.get(ROCM_PATH)?.as_deref().and_then(in_rocm))
            .or_else(|| versioned(TESTED_CLANG))
            .or_else(|| self.program("clang").filter(|clang| !self.is_too_old(clang)))
            .or_else(|| self.clang_versions().into_iter().find_map(versioned))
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

    /// If `ROCM_PATH` is set, no other headers will do: they would not fit its device libraries.
    pub fn hip_headers(&self) -> Result<HipHeaders> {
        let (prefixes, place) = match self.settings.get(ROCM_PATH)? {
            Some(root) => (vec![root.clone()], format!(" under {} (ROCM_PATH)", quoted(&root))),
            None => (self.prefixes(), String::new()),
        };
        let has_headers = |root: &PathBuf| root.join("include/hip/hip_runtime.h").is_file();
        let prefix = prefixes.into_iter().find(has_headers).map(absolute);
        prefix.map(|prefix| HipHeaders { prefix }).ok_or(Error::NotInstalled(format!(
            "cannot find the HIP headers{place}; install libamdhip64-dev, set ROCM_PATH to a ROCm \
             that has them, or pass --hiprtc-no-builtin-header"
        )))
    }

    /// Where ROCm may be installed. clang's own prefix is first, as the libraries there fit it.
    fn prefixes(&self) -> Vec<PathBuf> {
        let clang = self.clang().unwrap_or_default();
        let is_inner = |path: &&Path| path.ends_with("llvm") || path.ends_with("lib");
        let own = clang.ancestors().skip(2).find(|path| !is_inner(path));
        own.into_iter().chain([SYSTEM, DEFAULT_ROCM].map(Path::new)).map(Path::to_owned).collect()
    }

    /// The directories of `PATH`.
    fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        let path = self.passed_on.iter().rfind(|(name, _)| name == "PATH");
        let directories = path.into_iter().flat_map(|(_, path)| std::env::split_paths(path));
        // An empty entry would run whatever is called clang in the working directory.
        directories.filter(|path| !path.as_os_str().is_empty())
    }

    /// The executable file at the path `name`, or on `PATH` if that is a bare name.
    fn program(&self, name: impl AsRef<OsStr>) -> Option<PathBuf> {
        // An empty list would stand for the working directory.
        let directories = std::env::join_paths(self.search_path()).ok().filter(|it| !it.is_empty());
        which::which_in(name, directories, ".").ok().map(absolute)
    }

    /// Each usable `N` for which `PATH` has a `clang-N`, the newest first.
    fn clang_versions(&self) -> Vec<u32> {
        let version =
            |file: PathBuf| file.file_name()?.to_str()?.strip_prefix("clang-")?.parse().ok();
        let all = self.search_path().flat_map(entries).filter_map(version);
        let mut versions: Vec<u32> = all.filter(|&version| version >= OLDEST_CLANG).collect();
        versions.sort_by_key(|&version| Reverse(version));
        versions
    }

    /// Goes by the first bytes that `clang` prints, and waits for no more.
    fn is_too_old(&self, clang: &Path) -> bool {
        let mut command = self.command(clang);
        command.arg("-dumpversion").stdin(Stdio::null()).stdout(Stdio::piped());
        let Ok(mut child) = command.stderr(Stdio::null()).spawn() else { return true };
        let version = child.stdout.take().and_then(|out| io::read_to_string(out.take(2)).ok());
        let _ = (child.kill(), child.wait());
        let major = version.and_then(|text| text.trim_end_matches('.').parse::<u32>().ok());
        major.is_some_and(|major| major < OLDEST_CLANG)
    }
}

impl HipHeaders {
    /// The arguments with which clang finds these headers before any others of HIP's.
    pub fn search_arguments(&self) -> [OsString; 2] {
        let directory = self.prefix.join("include");
        // The system's own directory has to stay behind the C++ library's, which builds on it.
        let is_system =
            directory.canonicalize().is_ok_and(|it| it == Path::new(SYSTEM).join("include"));
        [if is_system { "-idirafter" } else { "-isystem" }.into(), directory.into()]
    }

    /// The macros with HIP's version, which hiprtc defines even without its built-in header.
    pub fn version_macros(&self) -> Vec<String> {
        let header = fs::read_to_string(self.prefix.join("include/hip/hip_version.h"));
        let definition = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#define", name, value] if VERSION_MACROS.contains(&name) => {
                Some(format!("-D{name}={value}"))
            }
            _ => None,
        };
        header.unwrap_or_default().lines().filter_map(definition).collect()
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
    fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// An absolute path cannot be taken for an option.
fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
