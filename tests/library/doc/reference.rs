//! What the Markdown and the man page say.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use optdef::doc::{Audience, Manual};
use optdef::{hip, opencl};

use super::tables::{flat, linker, load, manuals, settings_only, toy};
use crate::support::typeset::{assert_clean_roff, typeset};

/// Backticks mark what the Markdown has as code.
const FACTS: [&str; 24] = [
    "These shape the output.",
    "Default: `0`.",
    "Without a value: `2`.",
    "Stages: `emit`.",
    "Range: `-1` to `64`.",
    "If repeated: the first wins.",
    "Cache keys: not counted.",
    "Requires: `-finline`.",
    "Conflicts with: `-fast`, `--secret`.",
    "Goes to `linker` as itself, `-zdefs`.",
    "Goes to `linker` as `--hash-style=<value>` except for `gnu`.",
    "Modes: `build`, `shared`.",
    "Sets: `-fno-inline`, `-j 8`, `--secret`.",
    "Adds: `--trace=lexer,types`.",
    "Implies, unless chosen otherwise: `-O2`.",
    "Values: `gnu` (1), `sysv` (2), in any case.",
    "Number of values: up to 2; the rest are `1`.",
    "Warns: it is slow.",
    "Unoptimised code is not inlined. Sets: `-fno-inline`.",
    "Sets: `-shared` off.",
    "What `build` becomes with `-shared`.",
    "Starts with: `--as-needed`.",
    "Turned off by: `--pure`.",
    "Default: the bit `types` of `TOY_TRACE` if that is set, else `false`.",
];

fn everything() -> Manual {
    Manual::new(toy()).audience(Audience::Internal)
}

#[test]
fn the_markdown_states_every_kind_of_fact() {
    let markdown = everything().markdown();
    for fact in FACTS {
        assert!(flat(&markdown).contains(fact), "{fact}\n{markdown}");
    }
}

#[test]
#[ignore = "needs groff"]
fn the_man_page_states_the_same_facts() {
    let page = typeset(&everything().man());
    for fact in FACTS {
        assert!(flat(&page).contains(&fact.replace('`', "")), "{fact}\n{page}");
    }
}

#[test]
#[ignore = "needs groff"]
fn groff_has_no_warning() {
    manuals().for_each(|manual| assert_clean_roff(&manual.man()));
}

#[test]
fn a_retired_option_takes_one_row() {
    let markdown = everything().markdown();
    let row = "| `--old=<a\\|b>` | `a`: The first. `b`: The second. |";
    assert!(markdown.lines().any(|line| line == row), "{markdown}");
    assert!(markdown.contains("|\n\nDeprecated:"), "{markdown}");
    assert!(
        markdown.contains("Deprecated: write -O.") && markdown.contains("Accepted and ignored.")
    );
}

#[test]
fn only_an_internal_reference_names_an_internal_option() {
    let manual = Manual::new(toy()).audience(Audience::Product);
    assert!(!(manual.markdown() + &manual.man()).contains("secret"));
    assert!(manual.markdown().contains("Conflicts with: `-fast`."));
}

#[test]
fn every_bundled_option_and_setting_is_there() {
    for table in [opencl::TABLE, hip::TABLE] {
        let markdown = Manual::new(table).audience(Audience::Internal).markdown();
        let names = table.options().flat_map(|option| option.names());
        for name in names.chain(table.settings().map(|setting| setting.name())) {
            let name = name.trim_end_matches('=');
            assert!(markdown.contains(&format!("`{name}")), "{name}");
        }
    }
}

#[test]
fn a_table_may_hold_only_settings() {
    let manual = Manual::new(settings_only());
    let markdown = manual.markdown();
    let headings: Vec<_> = markdown.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(headings, ["# test", "## Environment variables"]);
    assert!(
        markdown.contains("| `JOBS` | Jobs. Range: `1` to `64`. Default: `4`. |"),
        "{markdown}"
    );
    assert!(manual.man().starts_with(".TH \"TEST\" 7 1970-01-01\n"));
}

#[test]
fn the_caller_gives_a_man_page_its_section_and_date() {
    let days =
        [(951_868_799, "2000-02-29"), (1_767_225_600, "2026-01-01"), (1 << 38, "9999-12-31")];
    for (seconds, day) in days {
        let page = everything().man_page(5, UNIX_EPOCH + Duration::from_secs(seconds));
        assert_eq!(page.lines().next().unwrap(), format!(".TH \"TOY\" 5 {day}"));
    }
}

#[test]
#[ignore = "needs mandoc"]
fn mandoc_has_no_warning() {
    for manual in manuals().chain([Manual::new(linker())]) {
        let mut page = tempfile::Builder::new().suffix(".7").tempfile().unwrap();
        page.write_all(manual.man_page(7, UNIX_EPOCH).as_bytes()).unwrap();
        let lint = Command::new("mandoc").args(["-Tlint", "-Wstyle"]).arg(page.path()).output();
        let lint = lint.unwrap();
        assert!(lint.status.success(), "{}", String::from_utf8_lossy(&lint.stdout));
    }
}

#[test]
fn what_many_options_share_is_said_once() {
    let markdown = flat(&Manual::new(opencl::TABLE).markdown());
    assert!(markdown.contains("An option that lists no modes has these: `compile`."), "{markdown}");
    let (options, _) = markdown.split_once("## Environment variables").unwrap();
    assert!(!options.contains("Modes: `compile`."), "{markdown}");
    assert!(options.contains("Stages: `frontend` to `backend`."), "{markdown}");

    let table = "format = 1\ntag.fast = {}\n[[heading]]\ntitle = 'Speed'\ntags = 'fast'\n\
                 [option.a]\nspell = '-a'\nhelp = 'A.'\n[option.b]\nspell = '-b'\nhelp = 'B.'";
    let markdown = Manual::new(load(table)).markdown();
    assert!(markdown.contains("The following holds for all of these. Tags: `fast`."), "{markdown}");
    assert!(markdown.ends_with("| `-a` | A. |\n| `-b` | B. |\n"), "{markdown}");
}

#[test]
fn the_reference_says_which_options_steer_the_dumps() {
    let markdown = Manual::new(opencl::TABLE).audience(Audience::Internal).markdown();
    let row = |name| markdown.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("| `-dump-flags").contains("Selects the dumps."));
    assert!(row("| `-dump-prefix").contains("Starts the name of each dump."));
}

#[test]
fn the_reference_tells_of_dialects_hashed_outputs_and_privileges() {
    let table = r#"
        format = 1
        mode.gnu = {}
        mode.cl = { help = "As MSVC", programs = ["cl"], quoting = "windows" }
        stage.cpp = { hashed_output = true }
        option.load = { spell = "-load <file>", privileged = true, stages = "cpp", help = "Load." }
    "#;
    let markdown = Manual::new(load(table)).markdown();
    for text in [
        "| `cl` | As MSVC. Chosen by the program's name: `cl`. Quoting: `windows`. |",
        "| `cpp` | The caller hashes its output for later keys. |",
        "Refused in untrusted input.",
    ] {
        assert!(markdown.contains(text), "{text}\n{markdown}");
    }
}
