//! The time for a string, with each parser.

use std::process::Command;
use std::time::Duration;

use crate::contender::{self, Contender, Race};
use crate::inputs::Group;
use crate::native::Programs;
use crate::tools::run;
use crate::worker;

/// The parsers take turns, so that a slow moment of the machine cannot fall on one alone.
const ROUNDS: usize = 201;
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

pub fn report(programs: &Programs, contenders: &Race, groups: &[Group]) {
    contender::report(contenders, groups, |group| {
        let task = |&(_, contender): &(_, Contender)| {
            process(move |passes| contender.command(programs, group, passes))
        };
        race(&Vec::from_iter(contenders.iter().map(task)))
    });
}
