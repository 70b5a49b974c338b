//! One call of clang.
//!
//! Code goes in through standard input and comes back through standard output. clang then knows no
//! temporary name that it could write into debug information or a sanitizer's tables.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::error::{Error, printable, quoted};
use super::plan::Step;
use super::target::Target;

/// Every stage gets arguments that it has no use for, and `-Werror` must not make those fatal.
const QUIET: [&str; 2] = ["-Wno-unused-command-line-argument", "-fno-crash-diagnostics"];
const STDOUT: &str = "-";
const NO_PASSES: [&str; 2] = ["-Xclang", "-disable-llvm-passes"];

/// What a call is to make.
#[derive(Clone, Copy)]
pub enum Emit {
    Preprocessed,
    /// Bitcode as it is, without optimisation. So are all but [`Self::Optimized`].
    Bitcode,
    /// Bitcode that is optimised with this LLVM option.
    Optimized(&'static str),
    IrText,
    Assembly,
    Object,
    CodeObject,
}

pub struct Call<'i> {
    args: Vec<OsString>,
    emit: Emit,
    stdin: Option<&'i [u8]>,
}

/// How a call ended.
pub struct Outcome {
    pub diagnostics: String,
    /// What it made, or a clause that says what went wrong.
    pub product: Result<Vec<u8>, String>,
}

impl<'i> Call<'i> {
    /// The user's arguments are first, so that those of the driver win over them.
    pub fn new(users_args: &[OsString], emit: Emit) -> Self {
        let call = Self { args: users_args.to_vec(), emit, stdin: None }.args(QUIET);
        match emit {
            Emit::Preprocessed => call.args(["-E"]),
            Emit::Bitcode => call.args(["-c", "-emit-llvm"]).args(NO_PASSES),
            Emit::Optimized(option) => call.args(["-c", "-emit-llvm", "-mllvm", option]),
            Emit::IrText => call.args(["-S", "-emit-llvm"]).args(NO_PASSES),
            Emit::Assembly => call.args(["-S"]).args(NO_PASSES),
            Emit::Object => call.args(["-c"]).args(NO_PASSES),
            Emit::CodeObject => call.args(["-Wl,--no-undefined"]),
        }
    }

    /// A call that reads `input`, which is in the `language` that clang's `-x` names.
    pub fn piped(
        step: &Step<'_>,
        emit: Emit,
        target: &Target,
        language: &str,
        input: &'i [u8],
    ) -> Self {
        let call = Self::new(&step.args, emit).target(target, step).args(["-x", language, "-"]);
        Self { stdin: Some(input), ..call }
    }

    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn target(self, target: &Target, step: &Step<'_>) -> Self {
        self.args(["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={}", target.id())]).abi(step)
    }

    pub fn abi(self, step: &Step<'_>) -> Self {
        self.args([&format!("-mcode-object-version={}", step.code_object_version), "-nogpulib"])
    }

    /// Passes `option` and `value` to clang's front end.
    pub fn xclang(self, option: &str, value: impl AsRef<OsStr>) -> Self {
        self.args(["-Xclang", option, "-Xclang"]).args([value.as_ref()])
    }

    /// The command, as a shell would take it. It never goes through one.
    pub fn show(&self, clang: &Path) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+=:,./".contains(c);
        let word = |word: &OsStr| match word.to_string_lossy() {
            text if !text.is_empty() && text.chars().all(is_plain) => text.into_owned(),
            text => quoted(text.replace('\'', r"'\''")),
        };
        let command = self.command(clang, Path::new(STDOUT));
        let words: Vec<_> =
            [command.get_program()].into_iter().chain(command.get_args()).map(word).collect();
        words.join(" ")
    }

    pub fn run(&self, clang: &Path) -> Result<Outcome, Error> {
        let stdin =
            self.stdin.map_or(Ok(Stdio::null()), readable).map_err(Error::temporary_file)?;
        // clang and lld take `-o -` for standard output, and yet remove a file of that name.
        let detour = Path::new(STDOUT).exists().then(tempfile::tempdir).transpose();
        let detour = detour.map_err(Error::temporary_file)?;
        let file = detour.as_ref().map(|directory| directory.path().join("output"));
        let mut command = self.command(clang, file.as_deref().unwrap_or(Path::new(STDOUT)));
        let mut output = (command.stdin(stdin).output())
            .map_err(|cause| Error::Clang(format!("cannot run {}: {cause}", quoted(clang))))?;
        if let Some(file) = file {
            output.stdout = fs::read(file).unwrap_or_default();
        }
        let magic: &[u8] = match self.emit {
            Emit::Bitcode | Emit::Optimized(_) => b"BC\xc0\xde",
            Emit::Object | Emit::CodeObject => b"\x7fELF",
            Emit::Preprocessed | Emit::IrText | Emit::Assembly => b"",
        };
        let product = match output.status.code() {
            Some(0) if output.stdout.starts_with(magic) => Ok(output.stdout),
            Some(0) => Err("an argument such as -E or -S kept clang from making code".to_owned()),
            Some(_) => Err("clang reported errors".to_owned()),
            None => Err(format!("clang was stopped ({})", output.status)),
        };
        let lines: Vec<_> =
            String::from_utf8_lossy(&output.stderr).lines().map(printable).collect();
        Ok(Outcome { diagnostics: lines.join("\n"), product })
    }

    fn command(&self, clang: &Path, output: &Path) -> Command {
        let mut command = Command::new(clang);
        command.args(&self.args).arg("-o").arg(output);
        command
    }
}

/// A nameless file, which unlike a pipe needs no thread to feed it.
fn readable(bytes: &[u8]) -> io::Result<Stdio> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file.into())
}
