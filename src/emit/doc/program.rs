//! A program's front door: from its command line to options, or to the reply that ends it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::Path;

use super::builtin::{Builtin, Builtins, COMPLETE};
use super::coverage::Coverage;
use super::describe::{self, Depth};
use super::manual::Manual;
use super::reply::{Reply, ReplyBody};
use super::shell::Shell;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::{Visible, quoted};
use crate::options::{Options, Parser};
use crate::parse::request::Request;
use crate::parse::source::Elements;
use crate::parse::{Entry, Record, Role, Trust};
use crate::table::{Schema, Table};

impl<S: Schema> Parser<S> {
    /// Parses the command line of this process, and prints any warnings.
    ///
    /// For `--help`, `--version`, `--completions=<shell>` or an error, it prints the reply and ends
    /// the process. [`Program`] has the details, and the same in steps.
    pub fn parse_main(&self) -> Options<'static, S::Variables<'static>> {
        Program::current().parse_main(self)
    }
}

/// What a program says of itself when it reads its command line.
///
/// It adds `-h`, `--help`, `-V`, `--version` and `--completions=<shell>` to the table's options.
/// They work even beside errors, and the first one wins. The table comes first: a word is left to
/// it if a row matches that word, takes it as a value or an input, or is a `*` that neither has
/// `suggest` nor is `ignored`.
///
/// ```
/// # #[cfg(feature = "hip")] {
/// use optdef::{doc::Program, hip};
///
/// let program = Program::new("hipcheck").version("1.2");
/// let reply = program.parse_args(&optdef::opencl::parser(), ["-g", "--version"]).unwrap_err();
/// assert_eq!((reply.to_string(), reply.status()), ("hipcheck 1.2\n".to_owned(), 0));
///
/// // Here the word is a directory.
/// assert!(program.parse_args(&hip::parser(), ["-I", "--version"]).is_ok());
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    name: String,
    version: Option<String>,
    usage: Option<String>,
}

impl Program {
    /// A program that users call by this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), version: None, usage: None }
    }

    /// This process, by the name that it was called with.
    pub fn current() -> Self {
        Self::at(&std::env::args_os().next().unwrap_or_default())
    }

    /// The program whose `argv[0]` is `path`.
    pub(crate) fn at(path: &OsStr) -> Self {
        let file = Path::new(path).file_name().unwrap_or(path).to_string_lossy();
        Self::new(file.strip_suffix(EXE_SUFFIX).unwrap_or(&file))
    }

    /// What `--version` prints after the name, in place of the table's `version`, or else that of the
    /// crate that includes the table. A program with none of these has no `--version`.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// How the program is called, one way on each line, in place of `NAME [options] <input>`.
    pub fn usage(self, usage: impl Into<String>) -> Self {
        Self { usage: Some(usage.into()), ..self }
    }

    /// Parses the command line of this process, and prints any warnings. If there is a [`Reply`],
    /// it prints that and ends the process.
    pub fn parse_main<S: Schema>(
        &self,
        parser: &Parser<S>,
    ) -> Options<'static, S::Variables<'static>> {
        let options = self.parse_args(parser, std::env::args_os().skip(1));
        let options = options.unwrap_or_else(|reply| std::process::exit(reply.print().into()));
        options.warnings().print();
        options
    }

    /// Parses the `arguments` after the program's name. It prints nothing.
    ///
    /// # Errors
    ///
    /// The reply, if the arguments ask for one or are wrong.
    pub fn parse_args<S: Schema>(
        &self,
        parser: &Parser<S>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Options<'static, S::Variables<'static>>, Reply> {
        let arguments = Vec::from_iter(arguments);
        let words = Vec::from_iter(arguments.iter().map(AsRef::as_ref));
        let request = &parser.request;
        let call =
            Invocation::new(self, self.version_with::<S>(Table(request.table)), request, &words);
        call.complete()?;

        // One parse serves both the reply and the options, since a response file may be a pipe.
        let mut elements = Elements::new();
        let text = elements.join(&words).map_err(|error| call.refuse(error.into()))?;
        let mut options = Options::blank(request.record(request.texts(text.into(), true)));
        let verdict = options.fill(request, Some(elements.words()));
        call.answer(&options.record, verdict)?;
        Ok(options)
    }

    /// The program's own version, or else the table's, or else that of the table's crate.
    fn version_with<S: Schema>(&self, table: Table) -> Option<&str> {
        // The bundled tables are generated in this crate, whose version is not that of their user.
        let [name, of_crate] = S::PACKAGE;
        let of_crate = of_crate.filter(|_| name.is_some_and(|it| it != env!("CARGO_PKG_NAME")));
        self.version.as_deref().or(table.version()).or(of_crate)
    }
}

/// One command line of a program. Each step gives the reply that ends the program as its error.
struct Invocation<'c> {
    program: &'c Program,
    version: Option<&'c str>,
    builtins: Builtins,
    manual: Manual,
    words: &'c [&'c OsStr],
}

impl<'c> Invocation<'c> {
    /// `words` are the arguments after the program's name.
    fn new(
        program: &'c Program,
        version: Option<&'c str>,
        request: &Request,
        words: &'c [&'c OsStr],
    ) -> Self {
        let Request { table, mode, .. } = *request;
        let builtins = Builtins { table, mode, has_version: version.is_some() };
        let has_files = request.context.as_ref().is_some_and(|it| it.response_files.is_some());
        let mut manual = Manual::new(Table(table));
        manual.scope = Coverage {
            mode: (!table.modes.is_empty()).then_some(mode),
            builtins: Some(builtins),
            has_response_files: has_files && request.trust == Trust::Full,
            ..manual.scope
        };
        Self { program, version, builtins, manual, words }
    }

    /// Answers a completion script. It comes before the parse, since the words are half typed.
    fn complete(&self) -> Result<(), Reply> {
        match self.words {
            [first, typed @ ..] if *first == COMPLETE && self.builtins.is_free(COMPLETE) => {
                Err(Reply(ReplyBody::Plain(self.manual.complete(typed))))
            }
            _ => Ok(()),
        }
    }

    /// Answers a built-in option among the words that the parse has put in `record`, or else the
    /// parse's errors.
    fn answer(&self, record: &Record<'_>, verdict: Result<(), Diagnostics>) -> Result<(), Reply> {
        let mut entries = record.entries.iter();
        let Some((entry, (builtin, value))) =
            entries.find_map(|entry| Some((entry, self.builtin(record, entry)?)))
        else {
            return verdict.map_err(|errors| self.refuse(errors));
        };
        Err(match builtin {
            Builtin::Help => {
                let outline = describe::table(self.manual.scope, &self.usage(), Depth::Help);
                Reply(ReplyBody::Help(outline))
            }
            Builtin::Version => {
                let line = format!("{} {}", self.program.name, self.version.unwrap_or_default());
                Reply(ReplyBody::Plain(format!("{}\n", Visible(line.as_bytes()))))
            }
            Builtin::Completions => {
                let next = || entries.next().map(|next| record.texts.bytes(next.span));
                let name = value.map(str::as_bytes).or_else(next).unwrap_or_default();
                self.script(name).unwrap_or_else(|error| {
                    self.refuse(error.at(record.texts.locate(entry.span)).into())
                })
            }
        })
    }

    /// The built-in option that `entry` is, if it stands where an option can and no row matched it.
    fn builtin<'r>(
        &self,
        record: &'r Record<'_>,
        entry: &Entry,
    ) -> Option<(Builtin, Option<&'r str>)> {
        let table = record.table;
        let is_unknown = entry.role == Role::Option && Some(entry.spelling) == table.unknown;
        if entry.role != Role::Unmatched && !is_unknown {
            return None;
        }
        let word = str::from_utf8(record.texts.bytes(entry.value)).ok()?;
        let found = self.builtins.find(word)?;
        // A table without inputs records the words after `--` as unknown ones.
        let is_operand = table.syntax.end_of_options
            && table.input.is_none()
            && self.words.iter().take_while(|&&it| it != word).any(|&it| it == "--");
        (!is_operand).then_some(found)
    }

    fn usage(&self) -> String {
        self.program.usage.clone().unwrap_or_else(|| {
            let table = self.builtins.table;
            let input = table.input.map(|index| table.row(table.spelling(index).owner));
            let mut patterns = input.into_iter().flat_map(|row| row.about.patterns);
            let input = patterns.find(|pattern| pattern.starts_with('<')).unwrap_or(&"");
            format!("{} [options] {input}", self.program.name)
        })
    }

    fn script(&self, shell: &[u8]) -> Result<Reply, Diagnostic> {
        let known = String::from_utf8_lossy(shell).parse::<Shell>().map_err(|expected| {
            let error = match shell {
                [] => Diagnostic::new(Code::MissingValue, "'--completions' needs a value"),
                _ => {
                    Diagnostic::new(Code::InvalidValue, format!("unknown shell {}", quoted(shell)))
                }
            };
            error.advise(expected.to_string())
        })?;
        Ok(Reply(ReplyBody::Plain(known.script(&self.program.name, COMPLETE))))
    }

    /// The reply to wrong arguments.
    fn refuse(&self, mut errors: Diagnostics) -> Reply {
        // Every name of one letter is equally close to a mistyped one, so only long names are suggested.
        errors.suggest_among(&self.builtins.candidates("--"));
        let name = Visible(self.program.name.as_bytes());
        let help = self.builtins.patterns(Builtin::Help).last();
        Reply(ReplyBody::Refusal(errors, help.map(|option| format!("{name} {option}"))))
    }
}
