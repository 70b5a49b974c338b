//! From a whole command line to the mode of a parser and the compiler's own arguments.

use std::ffi::{OsStr, OsString};

use crate::common::diagnostic::Diagnostics;
use crate::options::parser::Parser;
use crate::options::result::Options;
use crate::table::data::Dialect;
use crate::table::{Key, Schema};

/// Programs that take a compiler's command line as their arguments.
const LAUNCHERS: [&str; 6] = ["buildcache", "ccache", "distcc", "gomacc", "icecc", "sccache"];

/// The extensions that a compiler can have and a source cannot.
const PROGRAM_EXTENSIONS: [&str; 5] = ["exe", "bat", "cmd", "sh", "py"];

/// A whole command line, as a build system runs it: a program, and what stands before and after it.
///
/// Before the program there may be assignments such as `CC=x`, `env`, and launchers such as
/// `ccache`, `sccache` and `distcc`. A table's modes say which programs and words select them.
///
/// ```
/// # #[cfg(feature = "codegen")] {
/// use optdef::codegen::TableFile;
/// use optdef::{CommandLine, Parser};
///
/// let text = r#"
///     format = 1
///     mode.gcc = { help = "GCC's options." }
///     mode.cl  = { help = "Microsoft's options.", programs = "cl", quoting = "windows" }
///     option.compile = { spell = "/c", modes = "cl", help = "Do not link." }
/// "#;
/// let parser = Parser::new(TableFile::parse("cc.toml", text)?.table());
///
/// let line = CommandLine::new(["LANG=C", "sccache", "bin/clang-cl-19.exe", "/c"]).unwrap();
/// assert_eq!(line.launcher(), ["LANG=C", "sccache"]);
/// assert_eq!(line.program(), "bin/clang-cl-19.exe");
/// assert_eq!(parser.parse_command_line(&line)?.mode().unwrap().name(), "cl");
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    words: Vec<OsString>,
    /// The position of the program among the `words`.
    program: usize,
}

impl CommandLine {
    /// Finds the program among `words`. `None` if there are no words, or only assignments.
    pub fn new(words: impl IntoIterator<Item: Into<OsString>>) -> Option<Self> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let mut program = 0;
        while let Some(count) = launching_words(&words[program..]) {
            program += count;
        }
        (program < words.len()).then_some(Self { words, program })
    }

    /// The words before the program. Assignments and `env` among them change its environment.
    pub fn launcher(&self) -> &[OsString] {
        &self.words[..self.program]
    }

    /// The program, as it was written.
    pub fn program(&self) -> &OsStr {
        &self.words[self.program]
    }

    /// All the words after the program.
    pub fn arguments(&self) -> &[OsString] {
        &self.words[self.program + 1..]
    }

    /// The mode of `schema` that this line selects: by its first argument, or else by the last of a
    /// mode's `words`, or else by the name of the program.
    pub fn mode<S: Schema>(&self, schema: S) -> Option<S::Mode> {
        let table = schema.table();
        let dialects = table.0.dialects;
        let by_word = |word| listing(dialects, |dialect| dialect.words, word);
        let dialect = (self.by_first_word(dialects))
            .or_else(|| self.arguments().iter().rev().find_map(by_word))
            .or_else(|| by_program(dialects, &base_name(self.program())))?;
        S::Mode::from_label(table.modes().nth(dialect.mode.into())?)
    }

    fn by_first_word<'d>(&self, dialects: &'d [Dialect]) -> Option<&'d Dialect> {
        listing(dialects, |dialect| dialect.first_words, self.arguments().first()?)
    }
}

impl<S: Schema> Parser<S> {
    /// Parses the arguments of `line` in the [mode that it selects](CommandLine::mode), or else in
    /// this parser's. A first word that selects the mode, such as `-cc1`, is no argument.
    ///
    /// # Errors
    ///
    /// Every error in the arguments, and the warnings too.
    pub fn parse_command_line(
        &self,
        line: &CommandLine,
    ) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
        let parser = line.mode(self.schema).into_iter().fold(self.clone(), Self::mode);
        let selector = line.by_first_word(self.schema.table().0.dialects);
        parser.parse_args(&line.arguments()[usize::from(selector.is_some())..])
    }
}

/// The first dialect whose `list` has `word`.
fn listing<'d>(
    dialects: &'d [Dialect],
    list: fn(&Dialect) -> &[&str],
    word: &OsString,
) -> Option<&'d Dialect> {
    dialects.iter().find(|dialect| list(dialect).iter().any(|listed| word == listed))
}

/// As in clang, the end of the name decides, so a target before it makes no difference. A name that
/// ends in nothing known loses its version (`g++-12`), and then its last part (`clang++-tot`).
fn by_program<'d>(dialects: &'d [Dialect], name: &str) -> Option<&'d Dialect> {
    let unversioned = name.trim_end_matches(is_of_version);
    let shortened = unversioned.rsplit_once('-').map_or(unversioned, |(start, _)| start);
    [name, unversioned, shortened].into_iter().find_map(|name| {
        let (mut found, mut longest) = (None, 0);
        for dialect in dialects {
            for end in dialect.programs {
                if end.len() >= longest && name.ends_with(&end.to_ascii_lowercase()) {
                    (found, longest) = (Some(dialect), end.len());
                }
            }
        }
        found
    })
}

fn is_of_version(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

/// The file name of `program` in lower case, without `.exe`. The line may be from another system,
/// so both kinds of slash end a folder.
fn base_name(program: &OsStr) -> String {
    let path = program.to_string_lossy().to_ascii_lowercase();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.strip_suffix(".exe").unwrap_or(name).to_owned()
}

/// How many of the first `words` only launch the rest. `None` if the first is the program.
fn launching_words(words: &[OsString]) -> Option<usize> {
    let (first, rest) = words.split_first()?;
    if is_assignment(first) {
        return Some(1);
    }
    match &*base_name(first) {
        "env" => options_of_env(rest).map(|count| 1 + count),
        // In `distcc -c a.c` and `distcc a.c`, the launcher itself stands for the compiler.
        name => (LAUNCHERS.contains(&name) && can_start_command(rest.first()?)).then_some(1),
    }
}

fn is_assignment(word: &OsStr) -> bool {
    let bytes = word.as_encoded_bytes();
    let name = bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let length = name.count();
    length > 0 && bytes.get(length) == Some(&b'=')
}

/// How many `words` are options of `env`. `None` if no command follows, or if an option does more
/// than change the environment, as `-C` does.
fn options_of_env(words: &[OsString]) -> Option<usize> {
    let mut count = 0;
    loop {
        count += match words.get(count)?.as_encoded_bytes() {
            b"-u" | b"--unset" => 2,
            b"-" | b"--" | b"-i" | b"--ignore-environment" | [b'-', b'u', ..] => 1,
            word if word.starts_with(b"--unset=") => 1,
            [b'-', ..] => return None,
            _ => return Some(count),
        };
    }
}

/// Whether `word` is a program or an assignment, rather than an option or a source.
fn can_start_command(word: &OsStr) -> bool {
    let name = base_name(word);
    // `clang-19.1` and `x86_64-apple-darwin20.4-clang` have a dot, but no extension.
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    let is_source = extension.is_some_and(|it| {
        !it.starts_with(|first: char| first.is_ascii_digit()) && !PROGRAM_EXTENSIONS.contains(&it)
    });
    is_assignment(word) || !(is_source || matches!(word.as_encoded_bytes(), [b'-' | b'@', ..]))
}
