//! The `optdef` command.

mod build;
mod check;
mod completions;
mod env;
mod explain;
mod flags;
mod generate;
mod help;
mod import;
mod json;
mod options;
mod outcome;
mod table;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use crate::codegen::TableFile;
use crate::common::diagnostic::similar::closest;
use flags::{Flags, Id, Mode};
use outcome::{Failure, print};

pub use explain::database::entry::entries as database_entries;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    outcome::exit_code(run(&std::env::args_os().skip(1).collect::<Vec<_>>()))
}

fn run(words: &[OsString]) -> Result<(), Failure> {
    let (command, words) = match words.split_first() {
        Some((name, rest)) if name == completions::REQUEST => return completions::answer(rest),
        Some((name, rest)) => {
            command_named(name).map_or((Mode::Optdef, &words[..1]), |it| (it, rest))
        }
        None => (Mode::Optdef, words),
    };
    // Only on its own: among other words, `--help` is an OpenCL option to be explained.
    if words == ["--help"] {
        return print(help::of(command));
    }
    let flags = || Flags::parse(command, words);
    match command {
        Mode::Optdef => without_command(&flags()?),
        Mode::Explain => explain::run(words),
        Mode::Options => options::run(&flags()?),
        Mode::Env => env::run(&flags()?),
        Mode::Check => check::run(&flags()?),
        Mode::Schema => flags()?.no_operands().and_then(|()| print(TableFile::SCHEMA)),
        Mode::Import => import::run(&flags()?),
        Mode::Generate => generate::run(&flags()?),
        Mode::Build => build::run(&flags()?),
        Mode::Completions => completions::run(&flags()?),
    }
}

/// Every mode but the one for a line that names no command.
fn commands() -> impl Iterator<Item = Mode> {
    Mode::ALL.iter().copied().filter(|&mode| mode != Mode::Optdef)
}

fn command_named(name: &OsStr) -> Option<Mode> {
    commands().find(|command| name == command.name())
}

/// `flags` holds only the first word of the line, if there is one.
fn without_command(flags: &Flags) -> Result<(), Failure> {
    let (word, names) = (flags.raw(), commands().map(Mode::name));
    match flags.arguments().next().map(|argument| argument.id()) {
        Some(id) if id == Id::Help || word == "help" => print(help::of(Mode::Optdef)),
        Some(Id::Version) => print(concat!("optdef ", env!("CARGO_PKG_VERSION"), "\n")),
        Some(_) => Err(Failure::Usage(match closest(&word.to_string_lossy(), names) {
            Some(name) => format!("unknown command {word:?}; did you mean '{name}'?"),
            None => format!("unknown command {word:?}"),
        })),
        None => {
            let names = names.collect::<Vec<_>>().join(", ");
            Err(Failure::Usage(format!("a command is missing; expected {names}")))
        }
    }
}
