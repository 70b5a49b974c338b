//! What optdef costs an embedder in build time and size, and what a large table costs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use optdef::codegen::TableFile;

use crate::inputs::large_table;
use crate::tools::{ROOT, cargo, run, scratch};

const WITHOUT: &str = r#"fn main() { println!("{:?}", std::env::args().nth(1)); }"#;

const WITH: &str = r#"
use optdef::opencl::{self, Build, DumpFlags, Sink};

fn main() {
    match opencl::parse(&std::env::args().nth(1).unwrap_or_default()) {
        Ok(options) => {
            let dumps = options.dumps(Build::gpu("gfx90a"));
            let arguments: Vec<_> = options.sink(Sink::Clang).collect();
            println!("{arguments:?} {} {:?} {}", dumps.is_set(DumpFlags::ISA), dumps.path(".s"), options.log());
        }
        Err(log) => println!("{log}"),
    }
}"#;

const WITH_LARGE_TABLE: &str = r#"
mod large { optdef::include_table!("large"); }

fn main() { println!("{}", large::parse_args(std::env::args_os().skip(1)).is_ok()); }"#;

pub fn report() {
    println!("\nFootprint:\n");
    let dependency = |section: &str, features: &str| {
        format!(
            "[{section}]\noptdef = {{ path = {ROOT:?}, default-features = false, features = [{features}] }}\n"
        )
    };

    let (_, bare_size) = Program::new("without", "", WITHOUT).build("release");
    let embedder = Program::new("with", &dependency("dependencies", "'opencl'"), WITH);
    let (seconds, size) = embedder.build("release");
    println!(
        "- a clean release build of an embedder: {seconds:.1} s; optdef adds {} KiB, stripped",
        (size - bare_size) / 1024
    );

    let (table, start) = (large_table(), Instant::now());
    let code = TableFile::parse("large.toml", &table).unwrap().to_rust();
    println!(
        "- checking 4,000 options and generating {} KiB of code: {:.2} s",
        code.len() / 1024,
        start.elapsed().as_secs_f64()
    );

    let dependencies =
        dependency("dependencies", "") + &dependency("build-dependencies", "'codegen'");
    let large = Program::new("large", &dependencies, WITH_LARGE_TABLE);
    large.write("build.rs", r#"fn main() { optdef::codegen::build("large.toml"); }"#);
    large.write("large.toml", &table);
    for profile in ["dev", "release"] {
        large.build(profile);
        run(large.cargo().args([
            "clean",
            "--offline",
            "--package",
            "program",
            "--profile",
            profile,
        ]));
        println!(
            "- building the crate with that table, profile {profile}: {:.1} s",
            large.build(profile).0
        );
    }
}

/// A crate of its own, in which nothing has been built yet.
pub struct Program(PathBuf);

impl Program {
    pub fn new(name: &str, dependencies: &str, main: &str) -> Self {
        fs::remove_dir_all(scratch(name)).unwrap();
        let directory = scratch(name);
        let manifest = "[package]\nname = 'program'\nedition = '2024'\n[workspace]\n[profile.release]\nstrip = true\n";
        fs::write(directory.join("Cargo.toml"), manifest.to_owned() + dependencies).unwrap();
        fs::copy(Path::new(ROOT).join("Cargo.lock"), directory.join("Cargo.lock")).unwrap();
        fs::create_dir(directory.join("src")).unwrap();
        fs::write(directory.join("src/main.rs"), main).unwrap();
        Self(directory)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    pub fn cargo(&self) -> std::process::Command {
        cargo(&self.0, &self.0.join("target"))
    }

    /// The seconds that the build takes, and the size of the executable.
    pub fn build(&self, profile: &str) -> (f64, u64) {
        let start = Instant::now();
        run(self.cargo().args(["build", "--offline", "--profile", profile]));
        let executable =
            self.0.join("target").join(profile.replace("dev", "debug")).join("program");
        (start.elapsed().as_secs_f64(), fs::metadata(executable).unwrap().len())
    }
}
