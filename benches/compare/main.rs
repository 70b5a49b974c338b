//! optdef against LLVM's OptTable and others. `docs/performance.md` has the method and the results.
//!
//! `cargo bench` runs every part. Name some after `--` to run only those: `check`, `time`,
//! `instructions`, `scaling`, `footprint`.

mod by_hand;
mod footprint;
mod inputs;
mod instructions;
mod native;
mod scaling;
mod timing;
mod tools;
mod worker;

use inputs::Group;
use native::Harness;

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
        let (harness, groups) = (Harness::build(), Group::all());
        check(&harness, &groups[0]);
        if wants("time") {
            timing::compare(&harness, &groups);
        }
        if wants("instructions") {
            instructions::report(&harness, &groups[0]);
        }
    }
    if wants("scaling") {
        scaling::report();
    }
    if wants("footprint") {
        footprint::report();
    }
}

/// A parser that refused a string, or skipped part of it, would look fast for the wrong reason.
fn check(harness: &Harness, group: &Group) {
    let counts =
        |count: fn(&str) -> usize| group.strings.iter().map(|text| count(text)).collect::<Vec<_>>();
    let ours = counts(|text| optdef::opencl::parse(text).unwrap().arguments().count());
    assert_eq!(harness.count_options(group), ours, "LLVM's OptTable reads the strings differently");
    assert_eq!(counts(|text| by_hand::parse(text).unwrap().count), ours, "the lexopt parser does");
    println!(
        "All parsers accept the {} strings, and find the same {} options.",
        ours.len(),
        ours.iter().sum::<usize>()
    );
}
