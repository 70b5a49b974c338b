//! The tutorial, the guides and the reference, held against the product.

use crate::load;
use crate::support::blocks;
use crate::support::walkthrough::follow;

const TUTORIAL: &str = include_str!("../../docs/guides/tutorial.md");
const REFERENCE: &str = include_str!("../../docs/reference/table-format.md");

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

#[test]
fn the_examples_in_the_reference_are_tables() {
    let tables: Vec<_> = blocks(REFERENCE).into_iter().map(|(_, block)| load(block)).collect();
    assert_eq!(tables.len(), 14);
}
