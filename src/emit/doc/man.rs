//! An outline as the source of a man page.

use std::time::{SystemTime, UNIX_EPOCH};

use super::outline::{Definition, Item, Outline, Text, code, prose};
use super::wrap::pieces;
use crate::common::text::{Visible, char_columns, fill, sorted_distinct};

/// The columns of the longest word that fits on the most indented line. A longer one may be broken.
const LONGEST_WORD: usize = 32;

/// mandoc warns of a longer line of text in the source.
const SOURCE_WIDTH: usize = 78;

pub(super) fn render(outline: &Outline, section: u8, date: SystemTime) -> String {
    let mut page = RoffPage::default();
    page.heading("Name");
    let about = if outline.about.is_empty() { "options" } else { outline.about };
    page.0 += &page_line(&words(&prose(outline.name).prose("-").prose(about)).join(" "));
    if !outline.usage.is_empty() {
        page.heading("Synopsis");
    }
    for (index, way) in outline.usage.iter().enumerate() {
        page.text(if index == 0 { "" } else { ".br\n" }, &code(way));
    }
    if !outline.notes.is_empty() {
        page.heading("Description");
        page.text("", &outline.notes);
    }
    for section in &outline.sections {
        page.heading(section.title);
        page.text("", &section.text);
        for entry in &section.entries {
            page.entry(entry);
        }
        for list in &section.lists {
            // A heading starts a paragraph already.
            page.text(if page.is_at_heading() { "" } else { ".PP\n" }, &list.lead);
            page.items(&list.items);
        }
    }

    // Hyphenation would split the names of options. Later versions of groff undo `.nh` and `.ad`
    // at each paragraph, unless the register `HY` and the string `AD` say the same.
    let title = escape(&outline.name.to_ascii_uppercase()).replace("\\:", "");
    let date = day(date);
    let start = format!(".TH \"{title}\" {section} {date}\n.nr HY 0\n.ds AD l\n.nh\n.ad l\n");
    let fallbacks = fallbacks(&(title + &page.0));
    start + &fallbacks + &page.0
}

#[derive(Default)]
struct RoffPage(String);

impl RoffPage {
    fn heading(&mut self, title: &str) {
        self.0 += &format!(".SH \"{}\"\n", escape(&title.to_uppercase()));
    }

    fn entry(&mut self, entry: &Definition) {
        self.term(&entry.term);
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
            self.term(&item.term);
            self.text("", &item.text);
        }
    }

    fn is_at_heading(&self) -> bool {
        self.0.lines().next_back().is_some_and(|line| line.starts_with(".SH "))
    }

    /// roff takes only the line after `.TP` as the term.
    fn term(&mut self, term: &Text) {
        self.0.extend([".TP\n", &page_line(&words(term).join(" "))]);
    }

    /// Writes the `request` and then `text`, unless there is no text.
    fn text(&mut self, request: &str, text: &Text) {
        let lines = fill(words(text), SOURCE_WIDTH);
        if !lines.is_empty() {
            self.0 += request;
            self.0.extend(lines.iter().map(|line| page_line(line)));
        }
    }
}

fn words(text: &Text) -> Vec<String> {
    text.words(escape, |code| format!("\\fB{}\\fR", escape(code)))
}

/// A line of text. roff's empty character `\&` keeps a leading dot from starting a request, and
/// keeps mandoc from warning of a long line.
fn page_line(text: &str) -> String {
    let guard = if text.starts_with('.') || text.len() > SOURCE_WIDTH { "\\&" } else { "" };
    format!("{guard}{text}\n")
}

/// The day of `time` in UTC, as in `2024-02-29`. It is kept within the years 1970 to 9999.
fn day(time: SystemTime) -> String {
    let mut days = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / (24 * 60 * 60);
    for year in 1970..=9999 {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let lengths = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        for (month, length) in (1..).zip(lengths) {
            if days < length {
                return format!("{year}-{month:02}-{:02}", days + 1);
            }
            days -= length;
        }
    }
    "9999-12-31".to_owned()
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
    sorted_distinct(numbers.map(define).collect()).concat()
}
