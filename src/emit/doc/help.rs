//! An outline as help for a terminal.

use super::outline::{Definition, Item, Outline, Section, Text, prose};
use super::wrap::pieces;
use crate::common::text::{Visible, char_columns, columns, fill};

const NARROWEST: usize = 20;

/// Below this width, a description goes under its term and not beside it.
const TWO_COLUMNS: usize = 60;

/// However wide the terminal, a longer term would leave the short ones far from their text.
const WIDEST_TERM: usize = 48;

/// One step of indentation, and the least gap between the columns.
const STEP: usize = 2;

/// The ANSI styles of titles and terms.
const TITLE: &str = "\x1b[1;32m";
const TERM: &str = "\x1b[1;36m";
const RESET: &str = "\x1b[0m";

pub(super) fn render(outline: &Outline, width: usize, is_coloured: bool) -> String {
    let mut page = HelpPage { text: String::new(), width: width.max(NARROWEST), is_coloured };
    let mut terms = Vec::new();
    for section in &outline.sections {
        terms.extend(section.entries.iter().map(|entry| &entry.term));
        for list in &section.lists {
            terms.extend(list.items.iter().map(|item| &item.term));
        }
    }
    let margins = page.margins(STEP, terms);

    page.paragraph(0, &prose(outline.about));
    page.usage(&outline.usage);
    if !outline.notes.is_empty() {
        page.gap();
        page.paragraph(0, &outline.notes);
    }
    for section in &outline.sections {
        page.section(section, margins);
    }
    page.text
}

/// The columns at which terms and their descriptions start.
#[derive(Clone, Copy)]
struct Margins {
    term: usize,
    text: usize,
}

struct HelpPage {
    text: String,
    width: usize,
    is_coloured: bool,
}

impl HelpPage {
    /// Makes room for the widest term that leaves most of the line to the descriptions.
    fn margins<'t>(&self, term: usize, terms: impl IntoIterator<Item = &'t Text>) -> Margins {
        let room = if self.width < TWO_COLUMNS { 0 } else { (self.width - term) / 8 * 3 };
        let mut widest = 0;
        for term in terms {
            let width = columns(&words(term).join(" "));
            if width <= room.min(WIDEST_TERM) {
                widest = widest.max(width);
            }
        }
        Margins { term, text: term + widest + STEP }
    }

    fn usage(&mut self, ways: &[String]) {
        const LABEL: &str = "Usage: ";
        let mut lines = Vec::new();
        for way in ways {
            lines.extend(self.lines(LABEL.len(), &prose(way)));
        }
        if let Some(first) = lines.first_mut() {
            first.replace_range(..LABEL.len(), &self.styled(TITLE, LABEL));
            self.gap();
        }
        self.write(lines);
    }

    fn section(&mut self, section: &Section, margins: Margins) {
        self.gap();
        let title = self.lines(0, &prose(section.title).mark(":"));
        self.write(Vec::from_iter(title.iter().map(|line| self.styled(TITLE, line))));
        self.paragraph(STEP, &section.text);
        if !section.text.is_empty() && !section.entries.is_empty() {
            self.gap();
        }
        for entry in &section.entries {
            self.entry(entry, margins);
        }
        for list in &section.lists {
            if !section.text.is_empty() || !section.entries.is_empty() {
                self.gap();
            }
            self.paragraph(STEP, &list.lead);
            self.items(&list.items, margins);
        }
    }

    fn entry(&mut self, entry: &Definition, margins: Margins) {
        let together = [entry.facts.iter().cloned().fold(Text::default(), Text::then)];
        let share_line = self.lines(margins.text, &together[0]).len() == 1;
        let facts = if share_line { &together[..] } else { &entry.facts };
        if entry.values.is_empty() {
            return self.row(
                &entry.term,
                &Vec::from_iter([&entry.help].into_iter().chain(facts)),
                margins,
            );
        }
        self.row(&entry.term, &[&entry.help], margins);
        let terms = entry.values.iter().map(|value| &value.term);
        self.items(&entry.values, self.margins(margins.text + STEP, terms));
        for fact in facts {
            self.paragraph(margins.text, fact);
        }
    }

    fn items(&mut self, items: &[Item], margins: Margins) {
        for item in items {
            self.row(&item.term, &[&item.text], margins);
        }
    }

    fn row(&mut self, term: &Text, paragraphs: &[&Text], margins: Margins) {
        let mut term = self.lines(margins.term, term);
        let mut text = Vec::new();
        for paragraph in paragraphs {
            text.extend(self.lines(margins.text, paragraph));
        }
        if let ([only], [first, ..]) = (&term[..], &mut text[..])
            && let Some(spare) = margins.text.checked_sub(columns(only) + STEP)
        {
            first.replace_range(..margins.text - STEP - spare, &self.styled(TERM, only));
            term.clear();
        }
        self.write(term.iter().map(|line| self.styled(TERM, line)).collect());
        self.write(text);
    }

    /// `line` in `style`, but for the blanks around it.
    fn styled(&self, style: &str, line: &str) -> String {
        match self.is_coloured {
            true => line.replacen(line.trim(), &format!("{style}{}{RESET}", line.trim()), 1),
            false => line.to_owned(),
        }
    }

    fn paragraph(&mut self, indent: usize, text: &Text) {
        self.write(self.lines(indent, text));
    }

    fn lines(&self, indent: usize, text: &Text) -> Vec<String> {
        let (width, words) = (self.width - indent, words(text));
        let fitting = words.iter().flat_map(|word| pieces(word, width, char_columns));
        let lines = fill(fitting.map(str::to_owned), width).into_iter();
        lines.map(|line| format!("{:indent$}{}", "", line.trim_end())).collect()
    }

    fn write(&mut self, lines: Vec<String>) {
        self.text.extend(lines.into_iter().map(|line| line + "\n"));
    }

    fn gap(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }
}

fn words(text: &Text) -> Vec<String> {
    let visible = |text: &str| Visible(text.as_bytes()).to_string();
    text.words(visible, visible)
}
