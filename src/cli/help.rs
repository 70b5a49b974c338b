//! `optdef --help`, and the help of each command.

use crate::cli::commands;
use crate::cli::flags::{Mode, Schema, TABLE};
use crate::doc::{Manual, terminal};

pub fn of(command: Mode) -> String {
    let help = Manual::for_mode(Schema, command).usage(usage(command)).help(terminal::width());
    if command != Mode::Optdef {
        return help;
    }
    let width = commands().map(|command| command.name().len()).max().unwrap_or(0);
    let listed = TABLE.modes().filter(|mode| commands().any(|it| it.name() == mode.name()));
    let list: String =
        listed.map(|it| format!("  {:width$}  {}\n", it.name(), it.help())).collect();
    format!(
        "{help}\nCommands:\n{list}\n\
         For the flags of one, run 'optdef <command> --help'. To start, try:\n\n  \
         optdef explain '-cl-std=CL2.0 -D N=4 -cl-fast-relaxed-math'\n"
    )
}

fn usage(command: Mode) -> &'static str {
    match command {
        Mode::Optdef => "optdef <command> ...",
        Mode::Explain => {
            "optdef explain [flags] <string>
            optdef explain [flags] [--] <arg>...
            optdef explain [flags] --file <file>
            optdef explain [flags] --compile-commands <file>"
        }
        Mode::Options => "optdef options [flags]",
        Mode::Env => "optdef env [flags]",
        Mode::Check => "optdef check <file>",
        Mode::Schema => "optdef schema",
        Mode::Import => "optdef import [flags] <OPTIONS.def>\noptdef import [flags] <dump.json>",
        Mode::Generate => "optdef generate --lang <language> --output <dir> [flags]",
        Mode::Build => {
            "optdef build <file>... --target <id> --output <file> [flags]
            optdef build <file> --target <id> --output <file> [flags] -- <hip-arg>..."
        }
        Mode::Completions => "optdef completions bash|zsh|fish",
    }
}
