//! The Rust contenders. Like the C++ ones, each turn is a new process: a long-lived one would stay on
//! one core, and be the only one to suffer if that core has a busy neighbour.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use optdef::opencl::{self, DumpFlags, Id, Sink};

use crate::by_hand;
use crate::inputs::Group;

/// The argument that makes this program a worker.
pub const FLAG: &str = "--worker";

/// Runs `task` over the group's strings, `passes` times, and prints the nanoseconds.
pub fn command(task: &str, group: &Group, passes: u32) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([FLAG, task, group.name, &passes.to_string()]);
    command
}

pub fn work(task: &str, group: &str, passes: u32) {
    let strings = Group::all().into_iter().find(|found| found.name == group).unwrap().strings;
    let parsed: Vec<_> = strings.iter().map(|text| opencl::parse(text).unwrap()).collect();
    let run = |passes| match task {
        "parse" => time(&strings, passes, |text| parse(text)),
        "walk" => time(&strings, passes, |text| parse_and_walk(text)),
        "lexopt" => {
            time(&strings, passes, |text| assert!(black_box(&by_hand::parse(text)).is_ok()))
        }
        "split" => time(&strings, passes, |text| {
            text.split_ascii_whitespace().for_each(|word| _ = black_box(word))
        }),
        "dump" => {
            time(&parsed, passes, |options| _ = black_box(options.is_dump_flag_set(DumpFlags::ISA)))
        }
        "seen" => time(&parsed, passes, |options| _ = black_box(options.is_seen(Id::OptLevel))),
        _ => panic!("unknown task {task}"),
    };
    // A new process has cold caches and an empty heap.
    run(10);
    println!("{}", run(passes).as_nanos());
}

pub fn time<T>(inputs: &[T], passes: u32, work: impl Fn(&T)) -> Duration {
    let start = Instant::now();
    for _ in 0..passes {
        inputs.iter().for_each(|input| work(black_box(input)));
    }
    start.elapsed()
}

pub fn parse(text: &str) {
    assert!(black_box(&opencl::parse(text)).is_ok());
}

fn parse_and_walk(text: &str) {
    let options = opencl::parse(text);
    for argument in options.as_ref().unwrap().sink(Sink::Clang) {
        black_box(&argument);
    }
}
