//! `optdef completions`, and the answers that its scripts ask for.

use std::ffi::OsString;

use crate::cli::flags::{Flags, Mode, Schema};
use crate::cli::outcome::{Failure, print};
use crate::cli::table::TableChoice;
use crate::cli::{command_named, commands};
use crate::doc::{Audience, Manual, Shell};

/// The hidden command that a script calls, with the words up to the cursor.
pub const REQUEST: &str = "__complete-line";

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let name = flags.only_operand("the shell (bash, zsh or fish)")?;
    let shell = name.to_string_lossy().parse::<Shell>();
    let shell = shell.map_err(|why| Failure::Usage(format!("unknown shell {name:?}; {why}")))?;
    print(shell.script("optdef", REQUEST))
}

/// Prints the candidates for the last word. Half-typed input is no error here.
pub fn answer(words: &[OsString]) -> Result<(), Failure> {
    let own = |command, words| Manual::for_mode(Schema, command).complete(words);
    print(match words {
        [] => String::new(),
        [first] => starting_with(first, commands().map(Mode::name)) + &own(Mode::Optdef, words),
        [first, rest @ ..] => match (command_named(first), rest) {
            (Some(Mode::Completions), [name]) => {
                starting_with(name, Shell::ALL.iter().map(|it| it.name()))
            }
            (Some(Mode::Explain), [earlier @ .., _]) => {
                let has_input =
                    Flags::parse_leading(Mode::Explain, earlier).is_ok_and(|it| !it.1.is_empty());
                let flags = if has_input { String::new() } else { own(Mode::Explain, rest) };
                flags + &table_candidates(rest)
            }
            (Some(command), _) => own(command, rest),
            (None, _) => String::new(),
        },
    })
}

/// The candidates from the table that `explain` would parse these words with.
fn table_candidates(words: &[OsString]) -> String {
    let candidates = || {
        let (last, earlier) = words.split_last()?;
        let (flags, input) = Flags::parse_leading(Mode::Explain, earlier).ok()?;
        let table = TableChoice::of(&flags).ok()?.load().ok()?;
        let wanted = flags.variables().mode_name.as_deref();
        let mode = table.modes().find(|mode| wanted == Some(mode.name().as_ref()));
        let manual = mode.map_or(Manual::new(table), |mode| Manual::for_mode(table, mode));
        let input = input.strip_prefix(&["--".into()]).unwrap_or(input);
        let manual = manual.audience(Audience::Support);
        Some(match input {
            [] => in_string(manual, &last.to_string_lossy()),
            _ => manual.complete(input.iter().chain([last])),
        })
    };
    candidates().unwrap_or_default()
}

/// A lone argument is a command string, so its candidates are the string with its last word done.
fn in_string(manual: Manual, string: &str) -> String {
    let (earlier, last) = string.split_at(string.rfind(' ').map_or(0, |blank| blank + 1));
    let candidates = manual.complete(earlier.split_whitespace().chain([last]));
    candidates.lines().map(|candidate| format!("{earlier}{candidate}\n")).collect()
}

fn starting_with(prefix: &OsString, names: impl Iterator<Item = &'static str>) -> String {
    let fitting = names.filter(|name| name.as_bytes().starts_with(prefix.as_encoded_bytes()));
    fitting.map(|name| format!("{name}\n")).collect()
}
