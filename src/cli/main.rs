//! The `optdef` command.

mod build;
mod import;
mod line;
mod outcome;

use std::process::ExitCode;

use line::Line;
use outcome::Failure;

fn main() -> ExitCode {
    outcome::exit_code(run(Line::from_env()))
}

fn run(mut line: Line) -> Result<(), Failure> {
    let command = line.next().unwrap_or_default();
    match command.to_str() {
        Some("build") => build::run(line),
        Some("import") => import::run(line),
        _ => Err(Failure::unexpected(&command)),
    }
}
