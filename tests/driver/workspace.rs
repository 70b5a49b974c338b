//! A directory in which to run `optdef build` and look at what it leaves.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::toolchain;

pub struct Workspace {
    directory: TempDir,
    /// The `TMPDIR` of each build, which must be empty afterwards.
    temporary: TempDir,
}

/// A build that is yet to run. The target is `gfx90a` and the output `out`, unless they are given.
#[must_use]
pub struct Run<'w> {
    workspace: &'w Workspace,
    command: Command,
    hip_args: Vec<String>,
}

#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/driver").join(path)
}

/// Asserts that `text` has `part`.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

impl Workspace {
    /// A directory with copies of these kernels.
    pub fn with(kernels: &[&str]) -> Self {
        let (directory, temporary) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let workspace = Self { directory, temporary };
        for name in kernels {
            workspace.write(name, fs::read(fixture("kernels").join(name)).unwrap());
        }
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn script(&self, name: &str, body: &str) {
        // Through a child, so that no other test's fork can inherit a handle that writes to it.
        self.write("script", format!("#!/bin/sh\n{body}\n"));
        self.write(name, "");
        self.tool("cp", &["script", name]);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.read(name)).into_owned()
    }

    /// The sorted names in the directory.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.directory.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The standard output of a program that must succeed.
    pub fn tool(&self, program: &str, args: &[&str]) -> String {
        let output = Command::new(toolchain::program(program))
            .args(args)
            .current_dir(&self.directory)
            .output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    #[track_caller]
    pub fn assert_no_scratch_files(&self) {
        let left: Vec<_> = fs::read_dir(&self.temporary).unwrap().collect();
        assert!(left.is_empty(), "temporary files were left: {left:?}");
    }

    pub fn notes(&self) -> String {
        self.tool("llvm-readelf-19", &["--notes", "out"])
    }

    pub fn build(&self, args: &[&str]) -> Run<'_> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_optdef"));
        command.arg("build").args(args).current_dir(&self.directory).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("TMPDIR", self.temporary.path());
        command.envs(toolchain::prefix().map(|it| ("OPTDEF_CLANG", it.join("bin/clang"))));
        Run { workspace: self, command, hip_args: Vec::new() }
    }
}

impl Run<'_> {
    pub fn flag(mut self, name: &str, value: &str) -> Self {
        self.command.args([name, value]);
        self
    }

    pub fn options(self, options: &str) -> Self {
        self.flag("--options", options)
    }

    pub fn link_options(self, options: &str) -> Self {
        self.flag("--link-options", options)
    }

    pub fn target(self, target: &str) -> Self {
        self.flag("--target", target)
    }

    pub fn output(self, output: &str) -> Self {
        self.flag("--output", output)
    }

    pub fn hip(self, args: &[&str]) -> Self {
        Self { hip_args: args.iter().map(|&arg| arg.to_owned()).collect(), ..self }
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn command(mut self) -> Command {
        for (flag, default) in [("--target", "gfx90a"), ("--output", "out")] {
            if self.command.get_args().all(|arg| arg != flag) {
                self.command.args([flag, default]);
            }
        }
        self.command.arg("--").args(&self.hip_args);
        self.command
    }

    pub fn run(self) -> Ended {
        let workspace = self.workspace;
        let output = self.command().output().unwrap();
        workspace.assert_no_scratch_files();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code();
        Ended { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Succeeds, and gives standard error.
    #[track_caller]
    pub fn succeeds(self) -> String {
        let ended = self.run();
        assert_eq!(ended.status, Some(0), "{}", ended.stderr);
        ended.stderr
    }

    /// Succeeds without a warning.
    #[track_caller]
    pub fn quietly(self) {
        assert_eq!(self.succeeds(), "");
    }

    /// Ends with `status` and says `message`. Gives standard error.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> String {
        let ended = self.run();
        assert_eq!(ended.status, Some(status), "{}", ended.stderr);
        assert_has(&ended.stderr, message);
        ended.stderr
    }
}
