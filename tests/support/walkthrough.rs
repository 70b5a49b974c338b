//! Follows a page of the manual as a reader would, from an empty folder.

use super::blocks;
use super::scratch::{OPTDEF, Scratch, text};

/// A block that starts with a comment is the file of that name, less the comment. Each `$` line of
/// a console block is run, and must print what follows it.
pub fn follow(page: &str) {
    let (mut scratch, mut commands) = (Scratch::new(), 0);
    for (language, block) in blocks(page) {
        if language != "console" {
            let (comment, code) = block.split_once('\n').unwrap();
            let name = comment.trim_start_matches(['#', '/', ' ']);
            match name.strip_suffix(", continued") {
                Some(name) => scratch.write(name, &format!("{}\n{code}", scratch.read(name))),
                None => scratch.write(name, &code.replace("\"../optdef\"", &format!("{OPTDEF:?}"))),
            }
            continue;
        }
        for step in block.split("$ ").skip(1) {
            let (line, expected) = step.split_once('\n').unwrap();
            run(&mut scratch, line, expected);
            commands += 1;
        }
    }
    assert_eq!(commands, page.matches("\n$ ").count());
}

fn run(scratch: &mut Scratch, line: &str, expected: &str) {
    let (command, file) = line.split_once(" > ").map_or((line, None), |(a, b)| (a, Some(b)));
    let output = match &command.split(' ').collect::<Vec<_>>()[..] {
        ["cd", directory] => return scratch.enter(directory),
        ["cargo", arguments @ ..] => scratch.cargo(arguments),
        #[cfg(feature = "cli")]
        ["optdef", arguments @ ..] => scratch.run(env!("CARGO_BIN_EXE_optdef"), arguments),
        [program @ ("llvm-tblgen-19" | "tail"), arguments @ ..] => scratch.run(program, arguments),
        _ => panic!("cannot run {line}"),
    };
    let mut printed = text(&output.stdout);
    if let Some(file) = file {
        scratch.write(file, &std::mem::take(&mut printed));
    }
    assert_eq!(printed + &text(&output.stderr), expected, "{line}");
    assert_eq!(output.status.success(), !expected.starts_with("error"), "{line}");
}
