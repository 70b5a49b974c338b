//! The commands that `clang -###` prints, and the changes that make one of them into each step.
//!
//! clang's driver knows which argument is for the host, the device, the linker or nobody, and which
//! device libraries go with them. Its front end then ignores what a step has no use for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap_lex::OsStrExt;

use super::error::Error;
use super::object::SourceLanguage;
use super::plan::Step;
use super::target::Target;
use crate::common::shell::ShellWord;
use crate::common::text::{Visible, os_str};

/// Every step gets arguments that it has no use for, and `-Werror` must not make those fatal.
/// Link-time optimisation is what the driver does anyway.
const QUERY: &str = "-Wno-unused-command-line-argument -fno-lto -fno-offload-lto";
const DEVICE_ONLY: &str = "--cuda-device-only --no-gpu-bundle-output --no-offload-new-driver";

/// The starts of the lines that `-###` prints after clang's version. They are no diagnostics.
const BANNER: &str = "Target:|Thread model:|InstalledDir:|Configuration file:|Build config:| (in-";

/// Options with a separate value that must act once, on the source. The macros and directories are
/// among them so that no user's text is taken for one of the others.
const FOR_SOURCE: &str = "-D -U -I -isystem -iquote -idirafter -include -imacros -include-pch \
    -dependency-file -record-command-line -dwarf-debug-flags -mlink-bitcode-file \
    -mlink-builtin-bitcode";

/// Options that have done their work once the source is read. With bitcode, clang would refuse
/// them, or warn that it ignores them.
const NEED_SOURCE: [&str; 3] =
    ["-mno-amdgpu-ieee", "--gpu-max-threads-per-block=", "-fgpu-allow-device-init"];

/// The action that writes bitcode without optimising it.
pub const BITCODE: &str = "-emit-llvm-bc -disable-llvm-passes";

/// A program and its arguments. It never goes through a shell.
pub type Command = Vec<OsString>;

/// One run of a tool.
///
/// Code goes in through standard input and comes back through standard output. clang then knows no
/// temporary name that it could write into debug information or a sanitizer's tables.
pub struct ToolCall<'i> {
    /// The step, in words.
    pub what: String,
    pub command: Command,
    pub stdin: &'i [u8],
}

/// What clang would run.
#[derive(Default)]
pub struct Answer {
    /// The front end's command without its action, its output and its input.
    for_source: Command,
    /// That command without the options for a source, for the steps that read bitcode.
    pub for_bitcode: Command,
    pub libraries: Vec<PathBuf>,
    /// The bitcode and precompiled headers that the front end reads along with a source.
    pub binary_inputs: Vec<PathBuf>,
    /// The file that the front end would write, and the linker's command, which reads it.
    pub object: PathBuf,
    pub linker: Command,
}

/// The command that asks `clang` what it would run for `step`. The driver's own arguments come
/// after the user's, and so win over them.
pub fn query(clang: &Path, step: &Step<'_>, target: &Target) -> Command {
    let own = match step.language {
        SourceLanguage::OpenCl => format!("-target amdgcn-amd-amdhsa -mcpu={} -x cl", target.id()),
        SourceLanguage::Hip => format!("{DEVICE_ONLY} --offload-arch={} -x hip", target.id()),
    };
    let start = [clang.into(), "-###".into()].into_iter().chain(step.args.iter().cloned());
    start.chain(words(QUERY)).chain(words(&own)).collect()
}

/// Splits the answer to a [`query`] into clang's diagnostics and its commands. Each command is a
/// line of words in double quotes, with a backslash before a quote, a backslash or a dollar sign.
pub fn read_answer(answer: &[u8]) -> (Vec<String>, Vec<Command>) {
    let start = answer.windows(3).position(|bytes| bytes == b"\n \"").unwrap_or(answer.len());
    let mut commands: Vec<Command> = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut bytes = answer[start..].iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte, &mut word, commands.last_mut()) {
            (b'"', Some(text), Some(command)) => {
                command.push(os_str(text).to_owned());
                word = None;
            }
            (b'\\', Some(text), _) => text.extend(bytes.next()),
            (_, Some(text), _) => text.push(byte),
            (b'"', None, _) => word = Some(Vec::new()),
            (b'\n', None, _) => commands.push(Vec::new()),
            (_, None, _) => {}
        }
    }
    commands.retain(|command| command.len() > 1);
    let mut lines = printable(&answer[..start]);
    lines.retain(|line| !BANNER.split('|').any(|start| line.starts_with(start)));
    lines.retain(|line| !line.contains("clang version "));
    (lines, commands)
}

impl Answer {
    /// `None` unless `commands` are one compile to code, and perhaps a link of that code.
    pub fn of(commands: Vec<Command>) -> Option<Self> {
        let mut commands = commands.into_iter();
        let (mut frontend, linker) = (commands.next()?, commands.next().unwrap_or_default());
        let end = frontend.split_off(frontend.iter().rposition(|word| word == "-o")?);
        frontend.remove(frontend.iter().position(|it| it == "-emit-obj" || it == "-emit-llvm-bc")?);

        let mut answer = Self { object: end.get(1)?.into(), linker, ..Self::default() };
        let mut rest = frontend.iter();
        while let Some(word) = rest.next() {
            if !FOR_SOURCE.split(' ').any(|option| word == option) {
                answer.for_bitcode.push(word.clone());
            } else if let Some(file) = rest.next() {
                if word == "-mlink-builtin-bitcode" {
                    answer.libraries.push(file.into());
                }
                if word.starts_with("-mlink-") || word == "-include-pch" {
                    answer.binary_inputs.push(file.into());
                }
            }
        }
        answer.for_bitcode.retain(|word| !NEED_SOURCE.iter().any(|start| word.starts_with(start)));
        let compiles_twice = answer.linker.iter().any(|word| word == "-cc1");
        (!compiles_twice).then_some(Self { for_source: frontend, ..answer })
    }

    /// A call that reads a source. `rest` starts with the language and the file.
    pub fn on_source(&self, what: String, action: &str, rest: &[OsString]) -> ToolCall<'static> {
        let middle: Command = words(action).chain(words("-o - -x")).collect();
        ToolCall { what, command: [&self.for_source, &middle, rest].concat(), stdin: b"" }
    }

    /// A call that reads `stdin`, which is bitcode unless `action` names another language.
    pub fn on_ir<'i>(&self, what: &str, action: &str, stdin: &'i [u8]) -> ToolCall<'i> {
        let rest: Command = words("-o - -x ir -").chain(words(action)).collect();
        ToolCall { what: what.to_owned(), command: [&self.for_bitcode[..], &rest].concat(), stdin }
    }
}

pub fn words(text: &str) -> impl Iterator<Item = OsString> {
    text.split(' ').map(OsString::from)
}

/// `command`, as a shell would take it.
pub fn show(command: &[OsString]) -> String {
    command.iter().map(|word| ShellWord(word).to_string()).collect::<Vec<_>>().join(" ")
}

/// The lines that a tool printed, with an escape for each character that would act on a terminal.
pub fn printable(text: &[u8]) -> Vec<String> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| Visible(line.trim_ascii_end()).to_string()).collect()
}

/// The error for a call that failed. It names a valid choice that this clang does not have.
pub fn failure(what: &str, reason: &str, diagnostics: &[String]) -> Error {
    let starts = ["-cl-std=", "-mcode-object-version=", "gfx"];
    let refusals = diagnostics.iter().filter(|line| line.contains("error: invalid "));
    let mut words = refusals.flat_map(|line| line.split('\''));
    match words.find(|word| starts.iter().any(|start| word.starts_with(start))) {
        Some(choice) => Error::Unsupported(format!(
            "this clang does not support {choice}; set OPTDEF_CLANG to one that does"
        )),
        None => Error::Clang(format!("{what} failed: {reason}")),
    }
}
