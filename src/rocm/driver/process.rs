//! Running a tool, within limits and without leaving anything behind.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::TempDir;

use super::error::{Error, Result, quoted};
use super::input::INPUT_BYTES;
use super::tools::Tools;

/// The scratch file that is a tool's standard output, and the output of one that needs a name.
pub const STDOUT: &str = "stdout";
/// How much of a tool's standard error goes into the log.
const LOG_BYTES: usize = 4 << 20;
/// How often the driver checks whether a tool has ended.
const POLL: Duration = Duration::from_millis(2);

/// The temporary files of a build and of its tools. They are removed when this is dropped.
pub struct Scratch<'i> {
    directory: TempDir,
    interrupt: &'i AtomicBool,
    tools: &'i Tools,
    /// How many overlays have been written. Each source has its own.
    overlays: usize,
}

/// How a tool ended.
pub struct ToolOutcome {
    pub stderr: Vec<u8>,
    /// Its standard output, or a clause that says what went wrong.
    pub product: Result<Vec<u8>, String>,
}

impl<'i> Scratch<'i> {
    pub fn new(tools: &'i Tools, interrupt: &'i AtomicBool) -> Result<Self> {
        let directory = TempDir::with_prefix("optdef-").map_err(Error::temporary_file)?;
        Ok(Self { directory, interrupt, tools, overlays: 0 })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        fs::write(&path, bytes).map(|()| path).map_err(Error::temporary_file)
    }

    /// A file for `-ivfsoverlay`, with which clang finds each of these texts under its name.
    pub fn overlay(&mut self, files: &[(&Path, &[u8])]) -> Result<PathBuf> {
        self.overlays += 1;
        let mut yaml =
            "version: 0\nuse-external-names: false\noverlay-relative: true\nroots:\n".to_owned();
        for (at, (name, text)) in files.iter().enumerate() {
            let file = format!("text{}-{at}", self.overlays);
            self.write(&file, text)?;
            let name = name.to_string_lossy().replace('\'', "''");
            yaml += &format!("- {{ type: file, name: '{name}', external-contents: {file} }}\n");
        }
        self.write(format!("overlay{}", self.overlays), yaml.as_bytes())
    }

    /// Runs a program with its arguments. Its streams are files, which need no thread to feed them.
    pub fn run(&self, command: &[OsString], stdin: &[u8]) -> Result<ToolOutcome> {
        let (stdout, stderr) = (self.path(STDOUT), self.path("stderr"));
        let mut child = (self.tools.command(&command[0]))
            .args(&command[1..])
            .env("TMPDIR", self.directory.path())
            .stdin(File::open(self.write("stdin", stdin)?).map_err(Error::temporary_file)?)
            .stdout(File::create(&stdout).map_err(Error::temporary_file)?)
            .stderr(File::create(&stderr).map_err(Error::temporary_file)?)
            .spawn()
            .map_err(|cause| cannot_run(&command[0], &cause))?;
        let size = |path| fs::metadata(path).map_or(0, |file| file.len());
        let is_endless = || size(&stdout).max(size(&stderr)) > INPUT_BYTES as u64;
        let status = loop {
            if self.interrupt.load(Ordering::Relaxed) || is_endless() {
                // The kill fails only if the tool has ended already.
                let _ = child.kill();
            }
            match child.try_wait().map_err(|cause| cannot_run(&command[0], &cause))? {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
        };
        let product = match status.code() {
            _ if self.interrupt.load(Ordering::Relaxed) => return Err(Error::Interrupted),
            _ if is_endless() => Err(format!("clang wrote more than {} MiB", INPUT_BYTES >> 20)),
            Some(0) => Ok(fs::read(&stdout).map_err(Error::temporary_file)?),
            Some(_) => Err("clang reported errors".to_owned()),
            None => Err(format!("clang was stopped ({status})")),
        };
        let mut text = Vec::new();
        let read = |file: File| file.take(LOG_BYTES as u64).read_to_end(&mut text);
        if File::open(&stderr).and_then(read).map_err(Error::temporary_file)? == LOG_BYTES {
            text.extend(format!("\n(the log is cut after {} MiB)", LOG_BYTES >> 20).bytes());
        }
        Ok(ToolOutcome { stderr: text, product })
    }
}

fn cannot_run(program: &OsString, cause: &io::Error) -> Error {
    // clang gives the bare name of a program that it could not find.
    if cause.kind() == io::ErrorKind::NotFound && (program == "ld.lld" || program == "lld") {
        let message = "clang cannot find its linker; install the lld of clang's version, \
                       such as lld-19 for clang-19";
        return Error::NotInstalled(message.to_owned());
    }
    Error::Clang(format!("cannot run {}: {cause}", quoted(program)))
}
