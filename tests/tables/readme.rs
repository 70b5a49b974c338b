//! The README's program, held against the product.

use crate::support::walkthrough::follow;

/// The text of `page` from `start` up to `end`.
fn between<'p>(page: &'p str, start: &str, end: &str) -> &'p str {
    let from = &page[page.find(start).unwrap()..];
    &from[..from.find(end).unwrap()]
}

#[test]
#[ignore = "runs cargo as the README does"]
fn the_program_works_with_the_set_up_of_the_tutorial() {
    let tutorial = include_str!("../../docs/guides/tutorial.md");
    let readme = include_str!("../../README.md");
    // Another name keeps it apart from the tutorial's program, in the target folder that they share.
    let page = [
        between(tutorial, "```console", "The *table*"),
        between(readme, "```toml", "With Rust"),
        between(readme, "```console", "## Where to start"),
    ];
    follow(&page.concat().replace("tinycc", "readmecc"));
}
