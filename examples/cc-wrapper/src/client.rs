//! The directory and the environment of a command.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

use crate::refusal::Refusal;

/// Variables that hold options, or name programs or further outputs. To hash them is not enough.
const REFUSED: &[&str] = &[
    "CCC_OVERRIDE_OPTIONS",
    "CC_LOG_DIAGNOSTICS",
    "CC_PRINT_HEADERS",
    "CC_PRINT_OPTIONS",
    "CL",
    "COMPILER_PATH",
    "DEPENDENCIES_OUTPUT",
    "GCC_COMPARE_DEBUG",
    "GCC_EXEC_PREFIX",
    "RC_DEBUG_OPTIONS",
    "SUNPRO_DEPENDENCIES",
    "_CL_",
];

/// Variables that change from one shell or build to the next, and that no object depends on. Any
/// other variable is in the key, so one that nobody thought of costs a miss, and no wrong hit.
/// `PWD` names the directory, and counts where that does.
const IRRELEVANT: &[&str] = &[
    "DISPLAY",
    "MAKEFLAGS",
    "MAKELEVEL",
    "MFLAGS",
    "OLDPWD",
    "PWD",
    "SHLVL",
    "SSH_AUTH_SOCK",
    "SSH_CLIENT",
    "SSH_CONNECTION",
    "SSH_TTY",
    "TERM",
    "XDG_SESSION_ID",
    "_",
];

/// The process that calls the compiler. In a server, it is not the current one.
#[derive(Clone, Debug)]
pub struct Client {
    /// Its working directory, as an absolute path.
    pub directory: PathBuf,
    /// All of its environment variables.
    pub environment: BTreeMap<OsString, OsString>,
}

impl Client {
    /// This process.
    ///
    /// # Errors
    ///
    /// If it has no working directory.
    pub fn current() -> io::Result<Self> {
        Ok(Self { directory: env::current_dir()?, environment: env::vars_os().collect() })
    }

    /// A command that runs `program` as the client would.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.directory).env_clear().envs(&self.environment);
        command
    }

    /// The value of a variable. On Windows, `PATH` is usually written `Path`.
    pub(crate) fn variable(&self, name: &str) -> Option<&OsString> {
        let is_it = |it: &OsStr| it == name || cfg!(windows) && it.eq_ignore_ascii_case(name);
        self.environment.iter().find(|(it, _)| is_it(it)).map(|(_, value)| value)
    }

    pub(crate) fn check_environment(&self) -> Result<(), Refusal> {
        let refused = REFUSED.iter().find(|name| self.variable(name).is_some());
        refused.map_or(Ok(()), |name| Err(Refusal::Variable(name)))
    }

    pub(crate) fn relevant_variables(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.environment.iter().filter(|(name, _)| !IRRELEVANT.iter().any(|it| name == it))
    }
}
