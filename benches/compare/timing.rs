//! The time for a string, with each parser.

use std::process::Command;
use std::time::Duration;

use crate::inputs::Group;
use crate::native::Harness;
use crate::tools::run;
use crate::worker;

/// The parsers take turns, so that a slow moment of the machine cannot fall on one alone.
const ROUNDS: usize = 401;
const TURN: Duration = Duration::from_millis(3);

/// Something to measure: it runs so many passes, and says how long they took.
pub type Task<'t> = Box<dyn Fn(u32) -> Duration + 't>;

pub fn task<'t>(strings: &'t [String], work: impl Fn(&str) + 't) -> Task<'t> {
    Box::new(move |passes| worker::time(strings, passes, |text| work(text)))
}

/// A task that runs in a process of its own, which prints its nanoseconds.
fn process<'t>(command: impl Fn(u32) -> Command + 't) -> Task<'t> {
    Box::new(move |passes| Duration::from_nanos(run(&mut command(passes)).trim().parse().unwrap()))
}

/// The nanoseconds of one pass of each task, in its best turn. Noise only ever adds time.
pub fn race(tasks: &[Task<'_>]) -> Vec<f64> {
    let passes: Vec<_> =
        tasks.iter().map(|task| (TURN.div_duration_f64(task(10) / 10) as u32).max(1)).collect();
    let mut best = vec![f64::INFINITY; tasks.len()];
    for _ in 0..ROUNDS {
        for ((task, &passes), best) in tasks.iter().zip(&passes).zip(&mut best) {
            *best = best.min(task(passes).as_nanos() as f64 / f64::from(passes));
        }
    }
    best
}

pub fn compare(harness: &Harness, groups: &[Group]) {
    const PARSERS: [&str; 6] = [
        "LLVM OptTable",
        "optdef",
        "optdef, and walk the clang sink",
        "optdef from C",
        "lexopt, by hand",
        "`split_ascii_whitespace`",
    ];
    let measure = |group: &Group| {
        let native = |task| process(move |passes| harness.command(task, group, passes));
        let rust = |task| process(move |passes| worker::command(task, group, passes));
        race(&[
            native("llvm"),
            rust("parse"),
            rust("walk"),
            native("c"),
            rust("lexopt"),
            rust("split"),
        ])
    };
    let results: Vec<_> = groups.iter().map(measure).collect();

    let row = |first: &str, cells: Vec<String>| println!("| {first} | {} |", cells.join(" | "));
    println!("\nNanoseconds a string, and how many times as fast as LLVM:\n");
    row("", groups.iter().map(|group| group.name.to_owned()).collect());
    row("---", vec!["---:".to_owned(); groups.len()]);
    row(
        "strings, mean bytes",
        groups
            .iter()
            .map(|group| format!("{}, {}", group.strings.len(), group.mean_bytes()))
            .collect(),
    );
    for (index, parser) in PARSERS.iter().enumerate() {
        let cell = |(group, times): (&Group, &Vec<f64>)| {
            let each = times[index] / group.strings.len() as f64;
            if index == 0 {
                format!("{each:.0}")
            } else {
                format!("{each:.0} ({:.1}×)", times[0] / times[index])
            }
        };
        row(parser, groups.iter().zip(&results).map(cell).collect());
    }
}
