//! Instruction counts, from callgrind. They do not depend on what else the machine is doing.

use std::process::Command;

use crate::inputs::Group;
use crate::native::Harness;
use crate::tools::{run, scratch};
use crate::worker;

/// The count for this many passes is taken from that for twice as many, which removes start-up.
const PASSES: u32 = 50;

pub fn report(harness: &Harness, group: &Group) {
    let each = |command: &dyn Fn(u32) -> Command| {
        (count(&command(2 * PASSES)) - count(&command(PASSES)))
            / f64::from(PASSES)
            / group.strings.len() as f64
    };
    let native = |task| each(&|passes| harness.command(task, group, passes));
    let ours = |task| each(&|passes| worker::command(task, group, passes));
    println!("\nInstructions a string:\n");
    println!("- LLVM OptTable: {:.0}", native("llvm"));
    println!("- optdef: {:.0}", ours("parse"));
    println!("- optdef, and walk the clang sink: {:.0}", ours("walk"));
    println!("- optdef from C: {:.0}", native("c"));
    println!("- a dump query, with its loop: {:.0}", ours("dump"));
    println!("- a seen query, with its loop: {:.0}", ours("seen"));
}

fn count(command: &Command) -> f64 {
    let profile = scratch("callgrind").join("profile");
    run(Command::new("valgrind")
        .args(["--tool=callgrind", &format!("--callgrind-out-file={}", profile.display())])
        .arg(command.get_program())
        .args(command.get_args()));
    let profile = std::fs::read_to_string(profile).unwrap();
    profile.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse().unwrap()
}
