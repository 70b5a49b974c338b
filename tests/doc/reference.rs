//! What the Markdown and the man page say.

use optdef::doc::{Audience, Manual};
use optdef::{hip, opencl};

use crate::support::typeset::{assert_clean_roff, typeset};
use crate::tables::{flat, manuals, settings_only, toy};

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
    "Forwards to `linker`: itself, `-zdefs`.",
    "Forwards to `linker`: `--hash-style=<value>`; except for `gnu`.",
    "Modes: `build`, `shared`.",
    "Sets: `-fno-inline`, `-j 8`, `--secret`.",
    "Adds: `--trace=lexer,types`.",
    "Implies, unless chosen otherwise: `-O2`.",
    "Values: `gnu` (1), `sysv` (2), in any case.",
    "Number of values: up to 2; the rest are `1`.",
    "Draws a warning: it is slow.",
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
    assert!(markdown.contains("### Retired\n\nDeprecated:"), "{markdown}");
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
        let markdown =
            Manual::new(table).audience(Audience::Internal).markdown().replace("\\|", "|");
        let patterns = table.options().flat_map(|option| option.patterns().iter().copied());
        for term in patterns.chain(table.settings().map(|setting| setting.name())) {
            assert!(markdown.contains(&format!("`{term}`")), "{term}");
        }
    }
}

#[test]
fn a_table_may_hold_only_settings() {
    let manual = Manual::new(settings_only());
    let markdown = manual.markdown();
    let headings: Vec<_> = markdown.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(headings, ["# test", "## Environment variables", "### `JOBS`"]);
    assert!(manual.man().starts_with(".TH \"TEST\" 7\n"));
}
