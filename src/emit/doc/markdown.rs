//! An outline as GitHub's Markdown.

use super::outline::{Definition, Item, Outline, Text, prose};
use super::wrap::fill;
use crate::common::text::{markdown, markdown_code};

const WIDTH: usize = 100;

pub(super) fn render(outline: &Outline) -> String {
    let mut blocks = vec![heading("#", &prose(outline.name)), paragraph(&prose(outline.about))];
    blocks.extend(outline.usage.iter().map(|way| paragraph(&prose("Usage:").code(way))));
    for section in &outline.sections {
        blocks.extend([heading("##", &prose(section.title)), paragraph(&section.text)]);
        blocks.extend(section.entries.iter().flat_map(entry));
        if !section.entries.is_empty() && !section.lists.is_empty() {
            // Or the lists would seem to belong to the last entry.
            blocks.push(heading("###", &prose("Retired")));
        }
        for list in &section.lists {
            blocks.extend([paragraph(&list.lead), table(list.kind, &list.items)]);
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn entry(entry: &Definition) -> [String; 4] {
    let bullet = |fact| format!("- {}", lines(fact, WIDTH - 2).join("\n  "));
    let facts: Vec<_> = entry.facts.iter().map(bullet).collect();
    let values = table("Value", &entry.values);
    [heading("###", &entry.term), paragraph(&entry.help), values, facts.join("\n")]
}

fn heading(level: &str, title: &Text) -> String {
    format!("{level} {}", title.words(markdown, markdown_code).join(" "))
}

fn paragraph(text: &Text) -> String {
    lines(text, WIDTH).join("\n")
}

fn lines(text: &Text, width: usize) -> Vec<String> {
    // At the start of a line, `-`, `1.` or `===` would be markup, so such a word starts none.
    let mut words = Vec::<String>::new();
    for word in text.words(markdown, markdown_code) {
        let may_start_line = word.starts_with(|c: char| c.is_alphabetic() || "`\\".contains(c));
        match words.last_mut() {
            Some(previous) if !may_start_line => previous.extend([" ", &word]),
            _ => words.push(word),
        }
    }
    fill(words, width)
}

fn table(kind: &str, items: &[Item]) -> String {
    if items.is_empty() {
        return String::new();
    }
    // A bar ends a cell even inside a code span.
    let cell = |text: &Text| {
        text.words(markdown, |code| markdown_code(code).replace('|', "\\|")).join(" ")
    };
    let rows =
        items.iter().map(|item| format!("\n| {} | {} |", cell(&item.term), cell(&item.text)));
    format!("| {kind} | Description |\n|---|---|{}", rows.collect::<String>())
}
