//! The commands and their flags. The help and the shell completions are made from this list.

use std::ffi::OsStr;

use crate::line::Line;
use crate::outcome::Failure;

pub struct Command {
    pub name: &'static str,
    pub about: &'static str,
    synopsis: &'static str,
    flags: &'static [Flag],
    /// The words that its operand can be, if there are only a few.
    operands: &'static [&'static str],
    pub run: fn(Line) -> Result<(), Failure>,
}

/// How it is written, and what it does.
struct Flag(&'static str, &'static str);

const HIP: Flag = Flag("--hip", "Use the hiprtc table, not the OpenCL one");
const TABLE: Flag = Flag("--table FILE", "Use the table in this file");
const INTERNAL: Flag = Flag("--internal", "Take internal options, and allow every dump");
const UNTRUSTED: Flag = Flag("--untrusted", "Refuse options that can load code or write files");
const JSON: Flag = Flag("--json", "Print one JSON document, with the diagnostics in it");

pub const FORMATS: [&str; 4] = ["help", "markdown", "man", "json"];

pub const COMMANDS: [Command; 8] = [
    Command {
        name: "explain",
        about: "Parse options, and show what they do",
        synopsis: "[FLAGS] (STRING | ARG... | --file FILE | --compile-commands FILE | -- ARG...)",
        flags: &[
            HIP,
            TABLE,
            Flag("--link", "Parse link options; short for --mode link"),
            Flag("--mode NAME", "Parse in this mode of the table"),
            INTERNAL,
            UNTRUSTED,
            Flag("--response-files", "Replace each @file by the words in it"),
            JSON,
            Flag("--file FILE", "Read the command string from this file; - is standard input"),
            Flag("--compile-commands FILE", "Report on every command of this compilation database"),
        ],
        operands: &[],
        run: crate::explain::run,
    },
    Command {
        name: "options",
        about: "List the options of a table",
        synopsis: "[FLAGS]",
        flags: &[
            HIP,
            TABLE,
            Flag("--all", "List the support, retired and internal options too"),
            Flag("--format FORMAT", "help (the default), markdown, man or json"),
        ],
        operands: &[],
        run: crate::options::run,
    },
    Command {
        name: "env",
        about: "List the environment variables of a table, with their values",
        synopsis: "[FLAGS]",
        flags: &[HIP, TABLE, JSON],
        operands: &[],
        run: crate::env::run,
    },
    Command {
        name: "check",
        about: "Check a table file",
        synopsis: "FILE",
        flags: &[],
        operands: &[],
        run: crate::check::run,
    },
    Command {
        name: "import",
        about: "Print the table for a clr macro file, or for a TableGen dump of LLVM's",
        synopsis: "(OPTIONS.def | DUMP.json) [FLAGS]",
        flags: &[
            Flag("--extends BASE", "Print only what differs from opencl, or from this table file"),
            Flag("--ignore-case", "The dump's tool matches names in any case"),
            Flag("--grouped", "The dump's tool reads -ab as -a -b"),
            Flag("--dash-dash", "The dump's tool takes all words after -- as inputs"),
        ],
        operands: &[],
        run: crate::import::run,
    },
    Command {
        name: "generate",
        about: "Write the C or C++ sources for a table",
        synopsis: "--lang LANGUAGE --output DIR [FLAGS]",
        flags: &[
            Flag("--lang LANGUAGE", "c, c++ or clr"),
            Flag("--output DIR", "The folder for the sources"),
            HIP,
            TABLE,
            Flag("--depfile FILE", "Write the table's files there, as a rule for make"),
        ],
        operands: &[],
        run: crate::generate::run,
    },
    Command {
        name: "build",
        about: "Compile OpenCL C or HIP to an AMDGPU code object",
        synopsis: "FILE... --target ID --output FILE [FLAGS] [-- HIP_ARG...]",
        flags: &[
            Flag("--target ID", "The GPU, such as gfx90a or gfx90a:xnack+"),
            Flag("--output FILE", "Where to write the result"),
            Flag("--options STRING", "The OpenCL build options"),
            Flag("--link-options STRING", "The OpenCL link options"),
            Flag("--compile-only", "Write a compiled object, for a later link"),
            INTERNAL,
            UNTRUSTED,
            Flag("--verbose", "Print the command of each step"),
        ],
        operands: &[],
        run: crate::build::run,
    },
    Command {
        name: "completions",
        about: "Print the completion script for a shell",
        synopsis: "bash|zsh|fish",
        flags: &[],
        operands: &["bash", "zsh", "fish"],
        run: crate::completions::run,
    },
];

impl Command {
    pub fn help(&self) -> String {
        let mut help =
            format!("{}.\n\nUsage: optdef {} {}\n", self.about, self.name, self.synopsis);
        if !self.flags.is_empty() {
            help +=
                &format!("\nFlags:\n{}", columns(self.flags.iter().map(|flag| (flag.0, flag.1))));
        }
        help
    }

    /// The fixed words that can follow it.
    pub fn words(&self) -> Vec<&'static str> {
        let flags = self.flags.iter().filter_map(|flag| flag.0.split(' ').next());
        flags.chain(self.operands.iter().copied()).collect()
    }
}

pub fn overview() -> String {
    format!(
        "Compiler options from one declarative table.\n\n\
         Usage: optdef COMMAND ...\n\n\
         Commands:\n{}\n\
         For the flags of one, run 'optdef COMMAND --help'. To start, try:\n\n  \
         optdef explain '-cl-std=CL2.0 -D N=4 -cl-fast-relaxed-math'\n",
        columns(COMMANDS.iter().map(|command| (command.name, command.about))),
    )
}

pub fn missing_command() -> String {
    format!("a command is missing; expected {}", COMMANDS.map(|command| command.name).join(", "))
}

pub fn unknown_command(name: &OsStr) -> String {
    let typed = name.to_string_lossy();
    let is_near =
        |command: &&Command| strsim::osa_distance(&typed, command.name) <= command.name.len() / 3;
    match COMMANDS.iter().find(is_near) {
        Some(command) => format!("unknown command {name:?}; did you mean '{}'?", command.name),
        None => format!("unknown command {name:?}"),
    }
}

fn columns<'a>(rows: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let width = rows.clone().map(|(left, _)| left.len()).max().unwrap_or(0);
    rows.map(|(left, right)| format!("  {left:width$}  {right}\n")).collect()
}
