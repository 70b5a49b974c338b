//! An outline as the source of a man page.

use std::collections::BTreeSet;

use super::outline::{Definition, Item, Outline, Text, code, prose};
use super::wrap::{char_columns, pieces};
use crate::common::text::Visible;

/// So many of the widest letters fit on the most indented line. A longer word gets places to break.
const LONGEST_WORD: usize = 32;

pub(super) fn render(outline: &Outline, section: u8) -> String {
    let mut page = Page::default();
    page.heading("Name");
    let dash = if outline.about.is_empty() { "" } else { "-" };
    page.text("", &prose(outline.name).prose(dash).prose(outline.about));
    if !outline.usage.is_empty() {
        page.heading("Synopsis");
    }
    for (index, way) in outline.usage.iter().enumerate() {
        page.text(if index == 0 { "" } else { ".br\n" }, &code(way));
    }
    for section in &outline.sections {
        page.heading(section.title);
        page.text("", &section.text);
        for entry in &section.entries {
            page.entry(entry);
        }
        for list in &section.lists {
            page.text(".PP\n", &list.lead);
            page.items(&list.items);
        }
    }

    // Hyphenation would split the names of options. Later versions of groff reset `.nh` and `.ad`
    // at each paragraph, to the register and the string.
    let title = escape(&outline.name.to_ascii_uppercase()).replace("\\:", "");
    let start = format!(".TH \"{title}\" {section}\n.nr HY 0\n.ds AD l\n.nh\n.ad l\n");
    let fallbacks = fallbacks(&(title + &page.0));
    start + &fallbacks + &page.0
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn heading(&mut self, title: &str) {
        self.0 += &format!(".SH \"{}\"\n", escape(&title.to_uppercase()));
    }

    fn entry(&mut self, entry: &Definition) {
        self.text(".TP\n", &entry.term);
        self.text("", &entry.help);
        if !entry.values.is_empty() {
            self.0 += ".RS\n";
            self.items(&entry.values);
            self.0 += ".RE\n";
        }
        let mut request = match (entry.help.is_empty(), entry.values.is_empty()) {
            (true, true) => "",
            _ => ".IP\n",
        };
        for fact in &entry.facts {
            self.text(request, fact);
            request = ".br\n";
        }
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            self.text(".TP\n", &item.term);
            self.text("", &item.text);
        }
    }

    /// Writes the `request` and then `text` as one line, unless there is no text.
    fn text(&mut self, request: &str, text: &Text) {
        let line = text.words(escape, |code| format!("\\fB{}\\fR", escape(code))).join(" ");
        if !line.is_empty() {
            let guard = if line.starts_with('.') { "\\&" } else { "" };
            self.0.extend([request, guard, &line, "\n"]);
        }
    }
}

fn escape(text: &str) -> String {
    // A device may spell a symbol out, as in "(C)".
    let width_of = |c: char| if c.is_ascii() || c.is_alphabetic() { char_columns(c) } else { 4 };
    let word = |word| {
        let pieces = pieces(word, LONGEST_WORD, width_of);
        pieces.map(|piece| piece.chars().map(glyph).collect()).collect::<Vec<String>>().join("\\:")
    };
    let text = Visible(text.as_bytes()).to_string();
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Besides its own syntax, roff would turn quotes and accents into their typographic cousins.
fn glyph(c: char) -> String {
    match c {
        '\\' => "\\e".into(),
        '-' => "\\-".into(),
        '"' => "\\(dq".into(),
        '\'' => "\\(aq".into(),
        '`' => "\\(ga".into(),
        '^' => "\\(ha".into(),
        '~' => "\\(ti".into(),
        _ if c.is_ascii() => c.into(),
        _ => format!("\\[u{:04X}]", u32::from(c)),
    }
}

/// Has a device whose fonts lack one of the page's characters print `?`, and not warn.
fn fallbacks(page: &str) -> String {
    let numbers = page.split("\\[u").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let define = |number| format!(".if !c\\[u{number}] .char \\[u{number}] ?\n");
    numbers.collect::<BTreeSet<_>>().into_iter().map(define).collect()
}
