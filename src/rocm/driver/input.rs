//! Reading the inputs.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use clap_lex::OsStrExt;

use super::error::{Error, Result, quoted};
use super::job::Job;
use super::object::{MAGIC, Object, SourceLanguage};
use super::plan::check_word;
use super::target::Target;
use crate::common::diagnostic::Diagnostic;
use crate::common::text::{ReadError, read_text};
use crate::options::{Options, Parser};
use crate::table::Schema;

/// The size of an input, and likewise of what one tool may print or make.
pub const INPUT_BYTES: usize = 256 << 20;

pub struct InputFile<'j> {
    pub path: &'j Path,
    pub language: SourceLanguage,
    pub content: InputContent,
}

pub enum InputContent {
    /// `was_decoded` if the file has other bytes than `text`, as UTF-16 has.
    Source {
        text: Vec<u8>,
        was_decoded: bool,
    },
    Compiled(Object),
}

impl<'j> InputFile<'j> {
    /// Reads the inputs, and checks that they can be linked for `target`.
    pub fn read_all(job: &'j Job, target: &Target) -> Result<Vec<Self>> {
        let mut inputs: Vec<Self> = Vec::new();
        for path in &job.inputs {
            let input = Self::read(path, job.language_of(path))?;
            if let Some(object) = input.object().filter(|object| object.target != *target) {
                let (found, wanted) = (object.target.id(), target.id());
                return Err(Error::input(path, format!("it was built for {found}, not {wanted}")));
            }
            if let Some(first) = inputs.first().filter(|first| first.language != input.language) {
                let (language, name, other) = (input.language, quoted(first.path), first.language);
                return Err(Error::input(path, format!("it is {language}, but {name} is {other}")));
            }
            if let Some(named) = job.language.filter(|&named| named != input.language) {
                return Err(Error::input(path, format!("it is {}, not {named}", input.language)));
            }
            inputs.push(input);
        }
        Ok(inputs)
    }

    pub fn object(&self) -> Option<&Object> {
        if let InputContent::Compiled(object) = &self.content { Some(object) } else { None }
    }

    /// The options that this input carries. A source will carry the arguments `source`.
    pub fn options<S: Schema>(
        &self,
        job: &Job,
        parser: Parser<S>,
        source: Vec<OsString>,
    ) -> Result<Options<'static, S::Variables<'static>>> {
        let Some(object) = self.object() else { return Ok(parser.parse_args(source)?) };
        job.parser(parser).parse_args(&object.options).map_err(|refusal| {
            let first = refusal.errors().next().map_or("", Diagnostic::message);
            Error::input(self.path, format!("it carries options that this optdef refuses: {first}"))
        })
    }

    fn read(path: &'j Path, source_language: Option<SourceLanguage>) -> Result<Self> {
        let bytes = read_file(path).map_err(|error| Error::input(path, error))?;
        if let Some(language) = source_language {
            let text = read_text(&bytes[..], INPUT_BYTES).map_err(|e| Error::input(path, e))?;
            let text = text.into_encoded_bytes();
            let content = InputContent::Source { was_decoded: text != bytes, text };
            return Ok(Self { path, language, content });
        }
        if bytes.is_empty() || !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            let problem = "it is neither a source (.cl, .clcpp, .hip) nor an object or library \
                           from --compile-only or -create-library; for a source with another \
                           name, give --language";
            return Err(Error::input(path, problem));
        }
        let object = Object::decode(&bytes).map_err(|problem| Error::input(path, problem))?;
        Ok(Self { path, language: object.language, content: InputContent::Compiled(object) })
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let metadata = fs::metadata(path).map_err(ReadError::Io)?;
    // clang opens a source again by its name, which a pipe would not survive.
    if !metadata.is_file() {
        return Err(ReadError::Io(io::Error::other("it is not a regular file")));
    }
    if metadata.len() > INPUT_BYTES as u64 {
        return Err(ReadError::TooLarge(INPUT_BYTES));
    }
    fs::read(path).map_err(ReadError::Io)
}

/// A source's path in a form that clang does not take for an option.
pub fn operand(path: &Path) -> Result<OsString> {
    // clang hands the bare file name to its front end, so no directory before it would help.
    if path.file_name().is_some_and(|name| name.starts_with("@")) {
        let problem = "clang takes a name that starts with '@' for a file of options; rename it";
        return Err(Error::input(path, problem));
    }
    let is_misleading = path.as_os_str().starts_with("-") || path.as_os_str().starts_with("@");
    let operand = if is_misleading { Path::new(".").join(path).into() } else { path.into() };
    check_word(&operand).map(|()| operand)
}
