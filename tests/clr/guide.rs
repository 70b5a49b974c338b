//! `docs/guides/clr.md`, held against the product.

use std::collections::BTreeSet;

use crate::client::{DropIn, read};
use crate::support::blocks;

const GUIDE: &str = include_str!("../../docs/guides/clr.md");

fn block(language: &str) -> &'static str {
    blocks(GUIDE).into_iter().find(|block| block.0 == language).unwrap().1
}

/// The block of code that has `text`.
pub fn block_with(text: &str) -> &'static str {
    blocks(GUIDE).into_iter().find(|block| block.1.contains(text)).unwrap().1
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn the_fork_prints_what_the_guide_says() {
    assert_eq!(DropIn::new(Some(block("toml"))).output(block_with("int main")), block("text"));
}

/// The name that each line of the public part of `class Options` declares.
fn public_members() -> BTreeSet<String> {
    let header = read("src/emit/c/clr/options.hpp");
    let class = header.split_once("class Options {\npublic:\n").unwrap().1;
    let lines = class.split_once("private:").unwrap().0.lines();
    let declarations = lines.filter_map(|line| line.strip_prefix("    "));
    let declarations =
        declarations.filter(|line| line.starts_with(|c: char| c.is_alphabetic() || c == '~'));
    let names = declarations.flat_map(|line| match line.strip_prefix("enum {") {
        Some(values) => values.split(',').filter_map(|it| it.split_whitespace().next()).collect(),
        None => Vec::from_iter(
            line.split(['(', '[', '=', ';']).next().unwrap().split_whitespace().last(),
        ),
    });
    names.filter(|&name| name != "operator").map(str::to_owned).collect()
}

#[test]
fn the_part_on_porting_names_each_public_member() {
    let quoted = GUIDE.split_once("\n## Porting").unwrap().1.split('`').skip(1).step_by(2);
    let named: BTreeSet<_> = quoted.map(|name| name.trim_end_matches("()").to_owned()).collect();
    let members = public_members();
    assert!(members.contains("equals"));
    assert_eq!(Vec::from_iter(members.difference(&named)), [""; 0]);
}

#[test]
fn the_test_program_uses_each_public_member() {
    let program = read("tests/clr/members.cpp");
    for name in public_members() {
        assert!(program.contains(name.trim_start_matches('~')), "{name}");
    }
}
