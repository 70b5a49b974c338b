//! The whole key: the options' share, and all that no table can know.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;
use std::{fmt, fs};

use hmac_sha256::Hash as Sha256;

use crate::cc::{Sink, Stage, Tag};
use crate::compilation::Compilation;
use crate::preprocessed::Preprocessed;
use crate::refusal::{Refusal, require};

/// Commands with equal keys write equal outputs. It displays as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([u8; 32]);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Compilation {
    /// Runs the preprocessor, and hashes all that the outputs depend on. It writes no file.
    ///
    /// # Errors
    ///
    /// If the preprocessor fails, or shows that the compiler reads something that no key covers.
    pub fn key(&self) -> Result<Key, Refusal> {
        let Self { client, options, .. } = self;
        let mut digest = Digest::default();
        digest.bytes(options.cache_key(Stage::Compile).as_bytes());
        for file in options.files(Stage::Compile) {
            digest.file(&client.directory.join(file))?;
        }

        // The name counts, since `clang++` is a link to `clang`, and compiles `a.c` differently.
        let compiler = which::which_in(&self.compiler, client.variable("PATH"), &client.directory)
            .or(Err(Refusal::Unsupported("the compiler is not found")))?;
        let built = fs::metadata(&compiler).and_then(|it| Ok((it.len(), it.modified()?)));
        let built = built.map_err(|error| Refusal::Unreadable(compiler.clone(), error))?;
        digest.text(&compiler);
        digest.text(format!("{built:?}"));

        let mut command = client.command(&compiler);
        command.args(options.sink(Sink::Preprocessor));
        let preprocessed = Preprocessed::by(command)?;
        digest.text(&preprocessed.version);
        digest.bytes(&preprocessed.text);
        // The text has lost the columns and the comments, and an object can hold their traces.
        for header in preprocessed.headers().collect::<BTreeSet<_>>() {
            digest.file(&client.directory.join(header))?;
        }

        if options.last(Tag::Places).is_some() {
            // Debug information can also list the macros, so -D counts after all.
            digest.bytes(options.cache_key(Stage::Preprocess).as_bytes());
            digest.text(&client.directory);
            digest.text(client.variable("PWD").cloned().unwrap_or_default());
        }
        for (name, value) in client.relevant_variables() {
            digest.text(name);
            digest.text(value);
        }
        Ok(Key(digest.0.finalize()))
    }
}

#[derive(Default)]
struct Digest(Sha256);

impl Digest {
    /// The length goes first, so that no two items run together.
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    fn text(&mut self, text: impl AsRef<OsStr>) {
        self.bytes(text.as_ref().as_encoded_bytes());
    }

    fn file(&mut self, path: &Path) -> Result<(), Refusal> {
        let unreadable = |error| Refusal::Unreadable(path.to_owned(), error);
        // To read a pipe would take its contents from the compiler.
        require(fs::metadata(path).map_err(unreadable)?.is_file(), "an input is no regular file")?;
        self.bytes(&fs::read(path).map_err(unreadable)?);
        Ok(())
    }
}
