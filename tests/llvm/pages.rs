//! The examples of `docs/llvm.md` and `docs/queries.md`, run as a reader would.

use std::process::Command;

use crate::scratch::{OPTDEF, Scratch, text};
use crate::tools::blocks;

/// A block that starts with a comment is the file of that name, less the comment. Each `$` line of a console block
/// is run, and must print what follows it.
fn follow(page: &str) {
    let (scratch, mut commands) = (Scratch::new(), 0);
    for (language, block) in blocks(page) {
        if language != "console" {
            let (comment, code) = block.split_once('\n').unwrap();
            let name = comment.trim_start_matches(['#', '/', ' ']);
            scratch.write(name, &code.replace("\"../optdef\"", &format!("{OPTDEF:?}")));
            continue;
        }
        for step in block.split("$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap();
            assert_eq!(run(&scratch, command), expected, "{command}");
            commands += 1;
        }
    }
    assert_eq!(commands, page.matches("\n$ ").count());
}

fn run(scratch: &Scratch, line: &str) -> String {
    let (command, file) = line.split_once(" > ").map_or((line, None), |(a, b)| (a, Some(b)));
    let words: Vec<_> = command.split(' ').collect();
    let output = match words[0] {
        "cargo" => scratch.cargo(&words[1..]),
        name => {
            let program = if name == "optdef" { env!("CARGO_BIN_EXE_optdef") } else { name };
            Command::new(program).args(&words[1..]).current_dir(scratch.path()).output().unwrap()
        }
    };
    let (out, err) = (text(&output.stdout), text(&output.stderr));
    assert_eq!(output.status.success(), !err.starts_with("error"), "{line}\n{err}");
    match file {
        Some(file) => {
            scratch.write(file, &out);
            err
        }
        None => out + &err,
    }
}

#[test]
#[ignore = "needs llvm-19-dev, and runs cargo"]
fn the_page_for_llvm_users_works_as_written() {
    follow(include_str!("../../docs/llvm.md"));
}

#[test]
#[ignore = "runs cargo"]
fn the_page_on_queries_works_as_written() {
    follow(include_str!("../../docs/queries.md"));
}
