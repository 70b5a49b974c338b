//! A folder in which to compile.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use cc_wrapper::{Client, Compilation, Key, Refusal};
use tempfile::TempDir;

/// Files by their names, with their contents.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub struct Project {
    pub client: Client,
    _folder: TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let environment = [("PATH".into(), env::var_os("PATH").unwrap())].into();
        let client = Client { directory: folder.path().to_owned(), environment };
        let project = Self { client, _folder: folder };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.client.directory.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// No word of `line` has a blank in it.
    pub fn read(&self, line: &str) -> Result<Compilation, Refusal> {
        Compilation::new(line.split_whitespace(), self.client.clone())
    }

    pub fn key(&self, line: &str) -> Result<Key, Refusal> {
        self.read(line)?.key()
    }

    /// Runs `line`, and gives its standard output if it succeeds.
    pub fn run(&self, line: &str) -> Option<String> {
        let mut words = line.split_whitespace();
        let output = self.client.command(words.next().unwrap()).args(words).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Runs `line`, and takes away the files that it adds to the folder. `None` if it fails.
    pub fn compile(&self, line: &str) -> Option<Files> {
        let before = self.paths();
        let succeeded = self.run(line).is_some();
        let mut written = Files::new();
        for path in self.paths().into_iter().filter(|path| !before.contains(path)) {
            written.insert(path.file_name().unwrap().into(), fs::read(&path).unwrap());
            fs::remove_file(path).unwrap();
        }
        succeeded.then_some(written)
    }

    fn paths(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.client.directory).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}
