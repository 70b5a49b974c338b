//! Crates that use optdef, made for one test and built with cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const OPTDEF: &str = env!("CARGO_MANIFEST_DIR");

/// A directory outside optdef's workspace.
pub struct Scratch {
    current: PathBuf,
    _root: TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        Self { current: root.path().to_owned(), _root: root }
    }

    pub fn enter(&mut self, directory: &str) {
        self.current.push(directory);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.current.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.current.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Output {
        Command::new(program).args(arguments).current_dir(&self.current).output().unwrap()
    }

    /// Runs cargo with the versions that optdef itself was built with, which need no network. All
    /// scratch crates share one target directory, so that optdef is compiled once.
    pub fn cargo(&self, arguments: &[&str]) -> Output {
        let lock = self.current.join("Cargo.lock");
        if !lock.exists() {
            fs::copy(Path::new(OPTDEF).join("Cargo.lock"), lock).unwrap();
        }
        let target: PathBuf = [env!("CARGO_TARGET_TMPDIR"), "tables"].iter().collect();
        Command::new(env!("CARGO"))
            .args(arguments)
            .current_dir(&self.current)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .output()
            .unwrap()
    }

    /// What cargo printed on standard output.
    #[track_caller]
    pub fn succeeds(&self, arguments: &[&str]) -> String {
        let output = self.cargo(arguments);
        let (out, err) = (text(&output.stdout), text(&output.stderr));
        assert!(output.status.success() && !err.contains("warning"), "{arguments:?}\n{err}\n{out}");
        out
    }

    /// What cargo printed on standard error.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str]) -> String {
        let output = self.cargo(arguments);
        assert!(!output.status.success(), "{arguments:?} succeeded");
        text(&output.stderr)
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The manifest of a package that knows optdef only as `renamed`.
pub fn manifest(name: &str, edition: &str) -> String {
    let optdef = format!("package = 'optdef', path = {OPTDEF:?}, default-features = false");
    format!(
        "package = {{ name = '{name}', version = '0.1.0', edition = '{edition}' }}
        dependencies.renamed = {{ {optdef} }}
        build-dependencies.renamed = {{ {optdef}, features = ['codegen'] }}\n"
    )
}

/// A build script for these table files.
pub fn build_script(files: impl IntoIterator<Item: AsRef<str>>) -> String {
    let calls =
        files.into_iter().map(|file| format!("renamed::codegen::build({:?});", file.as_ref()));
    format!("fn main() {{ {} }}", calls.collect::<String>())
}
