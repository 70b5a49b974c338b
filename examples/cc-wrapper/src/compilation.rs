//! What can be decided from the command line alone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use optdef::CommandLine;

use crate::cc::{self, Id, Mode, Options, Tag};
use crate::client::Client;
use crate::refusal::{Refusal, require};

/// The sources that go through the preprocessor, unlike `a.i` and `a.s`, and become an object,
/// unlike `a.h`.
const EXTENSIONS: [&str; 7] = ["c", "C", "cc", "cpp", "cxx", "c++", "S"];

/// A command that compiles one source to one object, with options that are all known to be safe.
#[derive(Clone, Debug)]
pub struct Compilation {
    pub(crate) client: Client,
    pub(crate) compiler: OsString,
    pub(crate) options: Options<'static>,
    outputs: Vec<PathBuf>,
}

impl Compilation {
    /// Reads a whole command line, and the response files that it names. It runs nothing.
    ///
    /// # Errors
    ///
    /// If the program, an argument or an environment variable is not known to be safe.
    pub fn new(
        words: impl IntoIterator<Item: Into<OsString>>,
        client: Client,
    ) -> Result<Self, Refusal> {
        let line = CommandLine::new(words).ok_or(Refusal::Unsupported("there is no command"))?;
        require(line.mode(cc::Schema).is_some(), "the program is neither GCC nor clang")?;
        // A launcher such as `distcc` changes nothing, but `CPATH=x` and `env -i` do.
        let is_plain = |word: &OsString| {
            !word.as_encoded_bytes().starts_with(b"-") && !word.as_encoded_bytes().contains(&b'=')
        };
        require(line.launcher().iter().all(is_plain), "the command changes its environment")?;
        client.check_environment()?;

        let parser = cc::parser().response_files_in(&client.directory);
        let options = parser.parse_command_line(&line).map_err(Refusal::Arguments)?;
        check_arguments(&options)?;
        require(options.variables().compile, "without -c, the command makes no object")?;
        let outputs = outputs(&options, only_source(&options)?)?;
        Ok(Self { client, compiler: line.program().into(), options, outputs })
    }

    /// The parsed arguments.
    pub fn options(&self) -> &Options<'static> {
        &self.options
    }

    /// The files that the command writes, from the client's directory: the object, and then the
    /// make rule if there is one. A cache stores them under the key.
    pub fn outputs(&self) -> &[PathBuf] {
        &self.outputs
    }
}

fn check_arguments(options: &Options<'_>) -> Result<(), Refusal> {
    for argument in options.arguments() {
        if options.is(&argument, Tag::Refused) {
            return Err(argument.error(argument.descriptor().help()).into());
        }
        // GCC hands `-I@x` on as two words, and its next program then reads the file `x`.
        if argument.values().any(|value| value.as_encoded_bytes().starts_with(b"@")) {
            return Err(argument.error("a later tool would read this as a response file").into());
        }
    }
    Ok(())
}

fn only_source<'o>(options: &'o Options<'_>) -> Result<&'o Path, Refusal> {
    let mut inputs = options.inputs();
    let input = inputs.next().ok_or(Refusal::Unsupported("there is no source"))?;
    if let Some(second) = inputs.next() {
        return Err(second.argument().error("there is more than one input").into());
    }
    let source = Path::new(input.value().unwrap_or_default());
    let is_known = EXTENSIONS.iter().any(|it| source.extension() == Some(it.as_ref()));
    if source == Path::new("-") || !(is_known || input.state().language.is_some()) {
        return Err(input.argument().error("this is no file that the preprocessor reads").into());
    }
    Ok(source)
}

fn outputs(options: &Options<'_>, source: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let extension = if options.mode() == Some(Mode::Cl) { "obj" } else { "o" };
    let object = match &options.variables().output {
        Some(output) => output.to_path_buf(),
        None => Path::new(source.file_name().unwrap_or_default()).with_extension(extension),
    };
    // `-o -` and `-o /dev/null` name no file, and clang-cl completes `/Foa` and `/Fodir\`.
    require(object.extension().is_some(), "the object's name has no extension")?;

    let named = options.last_value([Id::RuleFile, Id::PassedRule, Id::PassedUserRule]);
    let writes_rule = options.last([Id::Rule, Id::UserRule, Id::PassedRule, Id::PassedUserRule]);
    let rule = writes_rule.map(|_| named.map_or(object.with_extension("d"), PathBuf::from));
    require(rule.as_deref() != Some(Path::new("-")), "the make rule goes to standard output")?;
    Ok([object].into_iter().chain(rule).collect())
}
