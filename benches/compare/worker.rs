//! The Rust contenders. Like the C++ ones, each turn is a new process: a long-lived one would stay on
//! one core, and be the only one to suffer if that core has a busy neighbour.

use std::hint::black_box;
use std::time::{Duration, Instant};

use optdef::Parser;
use optdef::codegen::TableFile;
use optdef::opencl::{self, DumpFlags, Id, Sink};
use optdef::table::Schema;

use crate::inputs::{Group, Line};
use crate::{by_hand, native};

/// The argument that makes this program a worker.
pub const FLAG: &str = "--worker";

/// With no passes, prints a count for each line. Otherwise prints the nanoseconds of all the passes.
pub fn work(task: &str, group: &str, passes: u32) {
    let groups = if task == "clang" { Group::clang() } else { Group::opencl() };
    let lines = groups.into_iter().find(|found| found.name == group).unwrap().lines;
    let parsed = || Vec::from_iter(lines.iter().map(|line| opencl::parse(&line.text).unwrap()));
    match task {
        "parse" => run(
            &lines,
            passes,
            |line| parse(&line.text),
            |line| opencl::parse(&line.text).unwrap().arguments().count(),
        ),
        "walk" => run(&lines, passes, |line| _ = walk(&line.text), |line| walk(&line.text)),
        "array" => array(&lines, passes, &opencl::parser()),
        "clang" => {
            let table = TableFile::read(native::clang_table()).unwrap().table();
            let mode = table.modes().find(|mode| mode.name() == group);
            array(&lines, passes, &mode.into_iter().fold(Parser::new(table), Parser::mode))
        }
        "lexopt" => {
            let parse =
                |line: &Line| black_box(&by_hand::parse(&line.text)).as_ref().unwrap().count;
            run(&lines, passes, |line| _ = parse(line), parse)
        }
        "split" => {
            let split = |line: &Line| line.text.split_ascii_whitespace().map(black_box).count();
            run(&lines, passes, |line| _ = split(line), split)
        }
        "dump" => {
            let query = |it: &opencl::Options<'_>| black_box(it.is_dump_flag_set(DumpFlags::ISA));
            run(&parsed(), passes, |it| _ = query(it), |it| query(it).into())
        }
        "seen" => {
            let query = |it: &opencl::Options<'_>| black_box(it.is_seen(Id::OptLevel));
            run(&parsed(), passes, |it| _ = query(it), |it| query(it).into())
        }
        _ => panic!("unknown task {task}"),
    }
}

fn array<S: Schema>(lines: &[Line], passes: u32, parser: &Parser<S>) {
    let work = |line: &Line| assert!(black_box(&parser.parse_args(&line.words)).is_ok());
    run(lines, passes, work, |line| parser.parse_args(&line.words).unwrap().arguments().count())
}

fn run<T>(inputs: &[T], passes: u32, work: impl Fn(&T), count: impl Fn(&T) -> usize) {
    // A new process has cold caches and an empty heap.
    time(inputs, 10, &work);
    match passes {
        0 => inputs.iter().for_each(|input| println!("{}", count(input))),
        _ => println!("{}", time(inputs, passes, work).as_nanos()),
    }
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

fn walk(text: &str) -> usize {
    let (options, mut count) = (opencl::parse(text), 0);
    for argument in options.as_ref().unwrap().sink(Sink::Clang) {
        black_box(&argument);
        count += 1;
    }
    count
}
