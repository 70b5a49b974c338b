//! Instruction counts, from callgrind. They do not depend on what else the machine is doing.

use std::process::Command;

use crate::contender::{self, Contender, Race};
use crate::inputs::Group;
use crate::native::Programs;
use crate::tools::{run, scratch};

/// The count for about this many lines is taken from that for twice as many, which removes start-up.
/// Fewer would not do: loading a table hashes with random keys, and so its count varies a little.
const LINES: usize = 5000;

/// Long lines get fewer passes, since callgrind is slow.
const MOST_BYTES: usize = 8 << 20;

pub fn report(programs: &Programs, contenders: &Race, groups: &[Group]) {
    contender::report(contenders, groups, |group| {
        contenders.iter().map(|&(_, contender)| of_one_pass(programs, contender, group)).collect()
    });
}

pub fn report_queries(programs: &Programs, group: &Group) {
    for query in ["dump", "seen"] {
        let each = of_one_pass(programs, Contender::Rust(query), group) / group.lines.len() as f64;
        println!("- a {query} query, with its loop: {each:.0}");
    }
}

pub fn report_logs(programs: &Programs) {
    let fates = ["refused, with its log and suggestion", "accepted, with its log unread"];
    for (group, fate) in Group::logs().iter().zip(fates) {
        let (text, each) = (&group.lines[0].text, of_one_pass(programs, Contender::Clr, group));
        println!("- `{text}` through `options.hpp`, {fate}: {each:.0}");
    }
}

fn of_one_pass(programs: &Programs, contender: Contender, group: &Group) -> f64 {
    let lines = LINES.min(MOST_BYTES / group.mean_bytes().max(1));
    let passes = (lines / group.lines.len()) as u32;
    let [few, many] = [passes, 2 * passes].map(|it| count(&contender.command(programs, group, it)));
    (many - few) / f64::from(passes)
}

fn count(command: &Command) -> f64 {
    let profile = scratch("callgrind").join("profile");
    run(Command::new("valgrind")
        .args(["--tool=callgrind", &format!("--callgrind-out-file={}", profile.display())])
        .env_clear()
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .arg(command.get_program())
        .args(command.get_args()));
    let profile = std::fs::read_to_string(profile).unwrap();
    profile.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse().unwrap()
}
