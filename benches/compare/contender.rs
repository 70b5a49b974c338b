//! Who is measured, and against whom.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::inputs::Group;
use crate::native::Programs;
use crate::tools::{run, scratch};
use crate::worker;

/// How many variables the environment has, as in an ordinary shell. None of them is an option.
const ENVIRONMENT_SIZE: usize = 49;

/// A task, and the program that has it.
#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    /// In `worker.rs`.
    Rust(&'static str),
    /// In `opencl.cpp`.
    OpenCl(&'static str),
    /// LLVM on clang's table, in the mode of the group.
    Clang,
    /// In `clr.cpp`, the task that is named as the group.
    Clr,
}

use Contender::{Clang, Clr, OpenCl, Rust};

/// The first of each list is LLVM, which the others are compared with.
pub type Race = [(&'static str, Contender)];

pub const STRINGS: &Race = &[
    ("LLVM's tokenizer and OptTable", OpenCl("llvm-string")),
    ("The whole job from C", OpenCl("c-job")),
    ("The whole job through `options.hpp`", OpenCl("clr-job")),
    ("Rust: parse, and walk the clang sink", Rust("walk")),
    ("Rust: parse alone", Rust("parse")),
    ("C: parse and free alone", OpenCl("c-string")),
    ("lexopt, by hand", Rust("lexopt")),
    ("`split_ascii_whitespace`", Rust("split")),
];

pub const ARRAYS: &Race = &[
    ("LLVM's `ParseArgs`", OpenCl("llvm-array")),
    ("C: `optdef_parse_args` and free", OpenCl("c-array")),
    ("Rust: `parse_args`", Rust("array")),
];

pub const CLANG: &Race =
    &[("LLVM's `ParseArgs`", Clang), ("Rust: `parse_args` on the imported table", Rust("clang"))];

impl Contender {
    /// A new process that goes over the group's lines `passes` times, and prints the nanoseconds.
    /// With no passes, it prints a count for each line.
    pub fn command(self, programs: &Programs, group: &Group, passes: u32) -> Command {
        let (program, task) = match self {
            Rust(task) => (std::env::current_exe().unwrap(), task),
            OpenCl(task) => (programs.opencl.clone(), task),
            Clang => (programs.clang.clone(), group.name),
            Clr => (programs.clr.clone(), group.name),
        };
        let mut command = Command::new(program);
        match self {
            Rust(_) => command.args([worker::FLAG, task, group.name]),
            OpenCl(_) | Clang | Clr => command.arg(task).arg(lines_file(group)),
        };
        let variable = |number| (format!("VARIABLE_{number}"), format!("/some/value/{number}"));
        command.arg(passes.to_string()).env_clear().envs((0..ENVIRONMENT_SIZE).map(variable));
        command
    }

    pub fn counts(self, programs: &Programs, group: &Group) -> Vec<usize> {
        let counts = run(&mut self.command(programs, group, 0));
        counts.lines().map(|count| count.parse().unwrap()).collect()
    }
}

/// The group's lines, as `llvm.hpp` reads them.
fn lines_file(group: &Group) -> PathBuf {
    let fields = |line: &crate::inputs::Line| {
        let fields = std::iter::once(&line.text).chain(&line.words);
        fields.flat_map(|field| [field, "\0"]).chain(["\n"]).collect::<String>()
    };
    let path = scratch("lines").join(group.name);
    fs::write(&path, group.lines.iter().map(fields).collect::<String>()).unwrap();
    path
}

/// Prints a table with a column for each group. `measure` gives the cost of one pass over a group,
/// for each contender.
pub fn report(race: &Race, groups: &[Group], measure: impl Fn(&Group) -> Vec<f64>) {
    let results: Vec<_> = groups.iter().map(measure).collect();
    let row = |first: &str, cell: &dyn Fn(&Group, &[f64]) -> String| {
        let cells = groups.iter().zip(&results).map(|(group, costs)| cell(group, costs));
        println!("| {first} | {} |", Vec::from_iter(cells).join(" | "));
    };
    row("", &|group, _| group.name.to_owned());
    row("---", &|_, _| "---:".to_owned());
    row("Lines, and their mean bytes", &|it, _| format!("{}, {}", it.lines.len(), it.mean_bytes()));
    for (index, (name, _)) in race.iter().enumerate() {
        row(name, &|group, costs| match (index, costs[index] / group.lines.len() as f64) {
            (0, each) => format!("{each:.0}"),
            (_, each) => format!("{each:.0} ({:.1}×)", costs[0] / costs[index]),
        });
    }
    println!();
}
