//! The `optdef` command.

mod build;
mod check;
mod completions;
mod env;
mod explain;
mod generate;
mod import;
mod json;
mod line;
mod options;
mod outcome;
mod table;
mod usage;

use std::process::ExitCode;

use line::Line;
use outcome::{Failure, print};
use usage::COMMANDS;

fn main() -> ExitCode {
    outcome::exit_code(run(Line::from_env()))
}

fn run(mut line: Line) -> Result<(), Failure> {
    let name = line.next().ok_or_else(|| Failure::Usage(usage::missing_command()))?;
    match name.to_str() {
        Some("--help" | "-h" | "help") => return print(usage::overview()),
        Some("--version" | "-V") => {
            return print(concat!("optdef ", env!("CARGO_PKG_VERSION"), "\n"));
        }
        Some(completions::CALLBACK) => return completions::candidates(line),
        _ => {}
    }
    let command = COMMANDS.iter().find(|command| name == command.name);
    let command = command.ok_or_else(|| Failure::Usage(usage::unknown_command(&name)))?;
    // Only on its own: among other words, `--help` is an OpenCL option to be explained.
    if line.is_only("--help") {
        return print(command.help());
    }
    (command.run)(line)
}
