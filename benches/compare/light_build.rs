//! A clean debug build of the tutorial's first program, against the same program with clap's derive.

use std::fs;

use crate::footprint::Program;
use crate::tools::{ROOT, run};

const CLAP_DEPENDENCY: &str = "[dependencies]\nclap = { version = '4', features = ['derive'] }\n";

const WITH_CLAP: &str = r#"
use clap::Parser;

#[derive(Parser)]
struct Options {
    /// Inline small functions.
    #[arg(long, overrides_with = "no_inline")]
    inline: bool,
    /// Do not inline them.
    #[arg(long)]
    no_inline: bool,
}

fn main() {
    println!("inline: {}", !Options::parse().no_inline);
}"#;

/// The unit of the times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

/// The programs take turns, and the best build of each counts. Noise only ever adds time.
const ROUNDS: usize = 5;

pub fn report() {
    let programs = [
        tutorial_program("tutorial", ""),
        // clap colours its messages by default.
        tutorial_program("coloured", ", features = ['terminal']"),
        Program::new("clap", CLAP_DEPENDENCY, WITH_CLAP),
    ];
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        for (program, best) in programs.iter().zip(&mut best) {
            *best = best.min(processor_seconds(program));
        }
    }
    let [plain, coloured, clap] = best;
    println!("\nProcessor time of a clean debug build:\n");
    println!("- with clap's derive: {clap:.1} s");
    println!("- the tutorial's first program: {plain:.1} s ({:.2} times)", plain / clap);
    println!("- the same with `terminal`: {coloured:.1} s ({:.2} times)", coloured / clap);
}

/// The program is taken from the page itself, so that the figure is the one that a reader meets.
/// `more_keys` are added to its first dependency, the parser.
fn tutorial_program(name: &str, more_keys: &str) -> Program {
    let page = include_str!("../../docs/guides/tutorial.md");
    // The comment that starts a block names its file.
    let file = |name: &str| {
        let blocks = page.split("```").skip(1).step_by(2);
        let mut texts = blocks.filter_map(|block| Some(block.split_once('\n')?.1));
        let is_wanted = |text: &&str| text.lines().next().is_some_and(|it| it.ends_with(name));
        texts.find(is_wanted).unwrap_or_else(|| panic!("the tutorial has no {name}"))
    };
    let manifest = file("Cargo.toml").replace("\"../optdef\"", &format!("{ROOT:?}"));
    let dependencies = &manifest[manifest.find("[dependencies]").unwrap()..];
    let dependencies = dependencies.replacen(" }", &format!("{more_keys} }}"), 1);
    let program = Program::new(name, &dependencies, file("src/main.rs"));
    for name in ["build.rs", "options.def.toml"] {
        program.write(name, file(name));
    }
    program
}

fn processor_seconds(program: &Program) -> f64 {
    run(program.cargo().arg("fetch"));
    run(program.cargo().arg("clean"));
    let before = ticks_of_children();
    program.build("dev");
    (ticks_of_children() - before) / TICKS_A_SECOND
}

/// The user and system time of all child processes that have ended, with their own children.
fn ticks_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    // `cutime` and `cstime` are the 14th and 15th fields after the program's name.
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
}
