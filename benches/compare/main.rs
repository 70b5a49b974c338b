//! optdef against LLVM's OptTable and others. `docs/reference/performance.md` has the method and the results.
//!
//! `cargo bench` runs every part. Name some after `--` to run only those: `check`, `time`,
//! `instructions`, `scaling`, `footprint`, `build`.

mod by_hand;
mod contender;
mod footprint;
mod inputs;
mod instructions;
mod light_build;
mod native;
mod scaling;
#[path = "../../tests/support/tablegen.rs"]
mod tablegen;
mod timing;
mod tools;
mod worker;

use contender::Contender::{Clang, Clr, OpenCl, Rust};
use contender::{ARRAYS, CLANG, STRINGS};
use inputs::Group;
use native::Programs;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [command, task, group, passes] = &arguments[..]
        && command == worker::FLAG
    {
        return worker::work(task, group, passes.parse().unwrap());
    }
    // Without `--bench` this is `cargo test --all-targets`, which has neither the time nor the tools.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let parts: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| *wanted == part);

    if wants("check") || wants("time") || wants("instructions") {
        let (programs, opencl, clang) = (Programs::build(), Group::opencl(), Group::clang());
        check(&programs, &opencl, &clang);
        let races = [(STRINGS, &opencl[..]), (ARRAYS, &opencl[..2]), (CLANG, &clang)];
        if wants("time") {
            println!("\nNanoseconds a line, and how many times as fast as LLVM:\n");
            races.iter().for_each(|(race, groups)| timing::report(&programs, race, groups));
        }
        if wants("instructions") {
            println!("\nInstructions a line, and how many times as few as LLVM's:\n");
            races.iter().for_each(|(race, groups)| instructions::report(&programs, race, groups));
            instructions::report_queries(&programs, &opencl[0]);
            instructions::report_logs(&programs);
        }
    }
    if wants("scaling") {
        scaling::report();
    }
    if wants("footprint") {
        footprint::report();
    }
    if wants("build") {
        light_build::report();
    }
}

/// A parser that refused a line, or skipped part of it, would look fast for the wrong reason.
fn check(programs: &Programs, opencl: &[Group], clang: &[Group]) {
    let options =
        [Rust("parse"), Rust("array"), Rust("lexopt"), OpenCl("llvm-string"), OpenCl("llvm-array")];
    let for_clang = [Rust("walk"), OpenCl("c-job"), OpenCl("clr-job")];
    for (alike, groups) in
        [(&options[..], opencl), (&for_clang, opencl), (&[Rust("clang"), Clang], clang)]
    {
        for group in groups {
            let counts = Vec::from_iter(alike.iter().map(|it| it.counts(programs, group)));
            assert_eq!(counts[0].len(), group.lines.len());
            assert!(counts.iter().all(|it| *it == counts[0]), "{}: {counts:?}", group.name);
        }
    }
    for group in Group::logs() {
        assert_eq!(Clr.counts(programs, &group), [0], "{}", group.name);
    }
    println!("All parsers accept every line, and find as many arguments in it.");
}
