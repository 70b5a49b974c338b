//! An outline as GitHub's Markdown.

use std::collections::HashMap;

use super::outline::{Definition, Item, Outline, Text, prose};
use crate::common::text::{fill, markdown, markdown_code};

const WIDTH: usize = 100;

pub(super) fn render(outline: Outline) -> String {
    let mut blocks = vec![heading("#", &prose(outline.name)), paragraph(&prose(outline.about))];
    blocks.extend(outline.usage.iter().map(|way| paragraph(&prose("Usage:").code(way))));
    blocks.push(paragraph(&outline.notes));
    for section in outline.sections {
        blocks.extend([heading("##", &prose(section.title)), paragraph(&section.text)]);
        let entries = section.entries.into_iter().map(Definition::into_item);
        blocks.push(table("Name", &Vec::from_iter(entries)));
        for list in section.lists {
            // Only the lists of retired options have a lead. Few of those have help of their own.
            let items = if list.lead.is_empty() { list.items } else { merged(list.items) };
            blocks.extend([paragraph(&list.lead), table(list.kind, &items)]);
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// One item for each description, with semicolons between the terms that share it.
fn merged(items: Vec<Item>) -> Vec<Item> {
    let (mut merged, mut places) = (Vec::<Item>::new(), HashMap::new());
    for item in items {
        let at = *places.entry(item.text.clone()).or_insert(merged.len());
        match merged.get_mut(at) {
            Some(first) => first.term = std::mem::take(&mut first.term).mark(";").then(item.term),
            None => merged.push(item),
        }
    }
    merged
}

fn heading(level: &str, title: &Text) -> String {
    format!("{level} {}", title.words(markdown, markdown_code).join(" "))
}

fn paragraph(text: &Text) -> String {
    // At the start of a line, `-`, `1.` or `===` would be markup, so such a word starts none.
    let mut words = Vec::<String>::new();
    for word in text.words(markdown, markdown_code) {
        let may_start_line = word.starts_with(|c: char| c.is_alphabetic() || "`\\".contains(c));
        match words.last_mut() {
            Some(previous) if !may_start_line => previous.extend([" ", &word]),
            _ => words.push(word),
        }
    }
    fill(words, WIDTH).join("\n")
}

fn table(kind: &str, items: &[Item]) -> String {
    if items.is_empty() {
        return String::new();
    }
    if let [only] = items
        && only.text.is_empty()
    {
        return paragraph(&only.term);
    }
    // A bar ends a cell even inside a code span.
    let cell = |text: &Text| {
        text.words(markdown, |code| markdown_code(code).replace('|', "\\|")).join(" ")
    };
    let rows =
        items.iter().map(|item| format!("\n| {} | {} |", cell(&item.term), cell(&item.text)));
    format!("| {kind} | Description |\n|---|---|{}", rows.collect::<String>())
}
