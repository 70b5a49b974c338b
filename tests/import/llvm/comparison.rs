//! A TableGen file, with LLVM's library built for it and its import beside that.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use optdef::codegen::TableFile;
use optdef::import::llvm::{self, Switches};
use optdef::{Parser, Table};
use serde_json::Value as Json;

use super::answer::Keys;
use super::script::{Scripts, Writer, texts};
use crate::support::project_file;
use crate::support::tablegen::{CLANG_ROWS, LLVM, clang_source, dump, run, tblgen};

/// What `llvm/Option/Option.h` gives a bit itself.
const BUILT_IN: [&str; 5] =
    ["HelpHidden", "RenderAsInput", "RenderJoined", "RenderSeparate", "DefaultVis"];

pub static FEATURES: LazyLock<Tool> = LazyLock::new(|| {
    let (folder, source) = (folder("features"), project_file("tests/import/llvm/Features.td"));
    let rows = tblgen("-gen-opt-parser-defs", &source, folder.join("rows.inc"));
    Tool::build(&source, &rows, folder)
});

/// LLVM gets Debian's rows as they are, so a fault in printing them as TableGen shows too.
pub static CLANG: LazyLock<Tool> = LazyLock::new(|| {
    let folder = folder("clang");
    Tool::build(&clang_source(&folder), CLANG_ROWS.as_ref(), folder)
});

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("llvm").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub struct Tool {
    dump_file: PathBuf,
    dump: Json,
    oracle: PathBuf,
}

impl Tool {
    fn build(source: &Path, rows: &Path, folder: PathBuf) -> Self {
        let dump_file = dump(source, &folder);
        let dump: Json = serde_json::from_slice(&fs::read(&dump_file).unwrap()).unwrap();
        let bits = ["OptionFlag", "OptionVisibility"].into_iter().flat_map(|class| {
            let own = texts(&dump["!instanceof"][class]).filter(|name| !BUILT_IN.contains(name));
            own.zip(4..).map(|(name, bit)| format!("BIT({name}, 1u << {bit})\n"))
        });
        fs::write(folder.join("bits.inc"), bits.collect::<String>()).unwrap();

        let oracle = folder.join("oracle");
        run(Command::new("g++")
            .args("-std=c++17 -fno-rtti -DNDEBUG -Wall -Wextra -Werror".split(' '))
            .args(["-isystem", &format!("{LLVM}/include"), &format!("-DROWS={rows:?}"), "-I"])
            .args([&folder, &project_file("tests/import/llvm/oracle.cpp")])
            .args(["-L", &format!("{LLVM}/lib"), "-lLLVM-19", "-o"])
            .arg(&oracle));
        Self { dump_file, dump, oracle }
    }

    pub fn imported(&self) -> String {
        llvm::read(&self.dump_file, Switches::empty()).unwrap().toml().to_owned()
    }

    /// Imports the table, writes a script for it, and has LLVM answer that.
    pub fn comparison(&self, switches: Switches, mixtures: usize) -> Comparison {
        let import = llvm::read(&self.dump_file, switches).unwrap_or_else(|it| panic!("{it}"));
        let file = TableFile::parse("tool.def.toml", import.toml()).unwrap();
        assert!(import.notes().is_empty() && file.warnings().is_empty());
        let scripts = Writer::new(&self.dump, file.table()).write(mixtures);
        let mut oracle = Command::new(&self.oracle);
        let expected =
            feed(oracle.args(switches.iter_names().map(|(name, _)| name)), &scripts.llvm);
        Comparison { toml: import.toml().into(), table: file.table(), switches, scripts, expected }
    }
}

pub struct Comparison {
    pub toml: String,
    pub table: Table,
    switches: Switches,
    scripts: Scripts,
    expected: String,
}

impl Comparison {
    pub fn check_loaded_table(&self) {
        let table = self.table;
        let keys = Keys::<Table, _, _> {
            modes: table.modes().collect(),
            options: table.options().collect(),
            families: table.families().collect(),
            tags: table.tags().collect(),
        };
        self.check(&keys.answer(&Parser::new(table), &self.scripts.optdef));
    }

    /// The `program` reads a script, and prints its answers.
    pub fn check_program(&self, program: &Path) {
        self.check(&feed(&mut Command::new(program), &self.scripts.optdef));
    }

    pub fn script(&self) -> &str {
        &self.scripts.optdef
    }

    pub fn check(&self, answers: &str) {
        let steps = self.scripts.llvm.lines();
        assert_eq!(
            [answers, &self.expected].map(|it| it.lines().count()),
            [steps.clone().count(); 2]
        );
        let (mut case, mut is_compared, mut answered) = ("", true, Vec::new());
        for ((step, expected), answer) in steps.zip(self.expected.lines()).zip(answers.lines()) {
            if step.starts_with("parse") {
                // LLVM cuts a group with an unknown letter into pieces, and optdef leaves the rest
                // of it whole. A later piece may be one that lacks a value.
                let unknown = if expected == "missing" { answer } else { expected };
                is_compared =
                    !(self.switches.contains(Switches::GROUPED) && unknown.contains("UNKNOWN:"));
                case = step;
            }
            if is_compared {
                assert_eq!(answer, expected, "{:?}\n{case:?}\n{step:?}", self.switches);
                answered
                    .extend(step.split('\t').next().filter(|_| !["", "missing"].contains(&answer)));
            }
        }
        for step in ["parse", "all", "last", "value", "values", "flag", "tagged", "unclaimed"] {
            let count = answered.iter().filter(|&&it| it == step).count();
            assert!(count >= 50, "only {count} steps '{step}' found anything");
        }
    }
}

fn feed(command: &mut Command, script: &str) -> String {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, script).unwrap();
    run(command.stdin(File::open(&input).unwrap()))
}
