//! The tutorial, the guides and the reference, held against the product.

mod links;

use std::ffi::OsStr;

use optdef::{Diagnostics, Parser, Table};

use crate::load;
use crate::support::blocks;
use crate::support::walkthrough::follow;

const TUTORIAL: &str = include_str!("../../docs/guides/tutorial.md");

#[test]
#[ignore = "runs cargo as the tutorial does"]
fn the_tutorial_works_as_written() {
    follow(TUTORIAL);
}

#[test]
#[ignore = "runs cargo as the guide does"]
fn the_guide_for_linkers_works_as_written() {
    follow(include_str!("../../docs/guides/linkers.md"));
}

#[test]
#[ignore = "runs cargo as the guide does"]
fn the_guide_for_caches_works_as_written() {
    follow(include_str!("../../docs/guides/caches.md"));
}

/// Whether a parse bears out `claim`, one part of what the reference says after an arrow.
fn holds(table: Table, input: &str, claim: &str) -> bool {
    let has = |report: &Diagnostics, code| report.iter().any(|it| it.code().to_string() == code);
    let words = Vec::from_iter(claim.splitn(3, ' '));
    match (Parser::new(table).parse(input), &words[..]) {
        (Err(errors), ["error:", code]) => has(&errors, *code),
        (Err(errors), ["suggests", word]) => errors.iter().any(|it| it.suggestion() == Some(word)),
        (Ok(options), ["warning:", code]) => has(&options.warnings(), *code),
        (Ok(options), ["renders", "as", line]) => {
            options.to_command_string(table.quoting()).unwrap() == *line
        }
        (Ok(options), [id, "=", value]) => {
            options.get(table.option(id).unwrap()).unwrap().to_text() == OsStr::new(value)
        }
        (Ok(options), [sink, "gets", line]) => {
            let sink = table.sinks().find(|it| it.name() == *sink).unwrap();
            Vec::from_iter(options.sink(sink)).join(OsStr::new(" ")) == *line
        }
        _ => false,
    }
}

/// Loads each table of `page`, and checks each line with an arrow against the table before it.
fn check_examples(page: &str) {
    let (mut table, mut lines) = (load("format = 1\ntable.extends = 'opencl'").table(), 0);
    for (language, block) in blocks(page) {
        if language.trim_end() == "toml" {
            table = load(block).table();
        }
        for (input, claims) in block.lines().filter_map(|line| line.split_once('→')) {
            for claim in claims.split(';') {
                assert!(holds(table, input.trim(), claim.trim()), "{input}→{claim}");
            }
            lines += 1;
        }
    }
    assert_eq!(lines, page.matches('→').count());
}

#[test]
fn the_examples_in_the_reference_give_what_it_says() {
    check_examples(include_str!("../../docs/reference/table-format.md"));
    check_examples(include_str!("../../docs/reference/parsing.md"));
    check_examples(include_str!("../../docs/reference/settings.md"));
}

#[test]
fn a_false_example_is_caught() {
    let table = load("format = 1\ntable.extends = 'opencl'").table();
    for claim in ["debug = false", "clc gets -g -w", "renders as -w", "warning: open-quote", "ok"] {
        assert!(!holds(table, "-g", claim), "{claim}");
    }
    for claim in ["error: conflict", "suggests -g", "debug = false"] {
        assert!(!holds(table, "-cl-mad", claim), "{claim}");
    }
}
