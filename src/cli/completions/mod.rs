//! `optdef completions`
//!
//! A script knows the commands and their flags. For a table's options it calls back, so that it
//! can complete those of `--table FILE` too.

use optdef::doc::{Audience, Manual};

use crate::line::Line;
use crate::outcome::{Failure, print};
use crate::table::TableChoice;
use crate::usage::{COMMANDS, Command, FORMATS};

/// The hidden command that the scripts call, with the words after `explain` up to the cursor.
pub const CALLBACK: &str = "__complete";

pub fn run(line: Line) -> Result<(), Failure> {
    let shell = line.only_operand("the shell (bash, zsh or fish)")?;
    let (template, per_command): (_, fn(&Command) -> String) = match shell.to_str() {
        Some("bash") => (include_str!("optdef.bash"), case_arm),
        Some("zsh") => (include_str!("optdef.zsh"), case_arm),
        Some("fish") => (include_str!("optdef.fish"), fish_lines),
        _ => {
            return Err(Failure::Usage(format!(
                "unknown shell {shell:?}; expected bash, zsh or fish"
            )));
        }
    };
    let script = template
        .replace("@COMMANDS@", &COMMANDS.map(|command| command.name).join(" "))
        .replace("@FORMATS@", &FORMATS.join(" "))
        .replace("@CALLBACK@", CALLBACK)
        .replace("@EACH_COMMAND@", &COMMANDS.each_ref().map(per_command).join("\n"));
    print(script)
}

fn case_arm(command: &Command) -> String {
    format!("        {}) candidates=({}) ;;", command.name, command.words().join(" "))
}

fn fish_lines(command: &Command) -> String {
    let Command { name, about, .. } = command;
    let words = command.words().join(" ");
    format!(
        "complete -c optdef -f -n __fish_use_subcommand -a {name} -d '{about}'\n\
         complete -c optdef -n '__fish_seen_subcommand_from {name}' -a '{words}'"
    )
}

/// Prints the table's candidates for the last word. Half-typed input is no error here.
pub fn candidates(line: Line) -> Result<(), Failure> {
    let mut words: Vec<_> = line.collect();
    let prefix = words.pop().unwrap_or_default();
    let previous = words.last().cloned().unwrap_or_default();

    let (mut choice, mut earlier) = (TableChoice::default(), Line::new(words));
    while choice.take(&mut earlier).unwrap_or(false) || earlier.next().is_some() {}
    let (Ok(table), Some(previous), Some(prefix)) =
        (choice.load(), previous.to_str(), prefix.to_str())
    else {
        return Ok(());
    };
    let manual = Manual::new(table).audience(Audience::Support);
    let mut candidates = manual.value_completions(previous, prefix);
    if candidates.is_empty() && !prefix.is_empty() {
        candidates = manual.completions(prefix);
    }
    print(candidates.iter().map(|candidate| format!("{candidate}\n")).collect::<String>())
}
