//! Indents generated Rust, and breaks its long lines.
//!
//! The other files of the generator print each item on one line, however long. Only white space
//! changes here. `rustfmt` may not be installed, and a crate that parses Rust would slow every build.

use std::ops::Range;

const WIDTH: usize = 100;
const INDENT: usize = 4;

pub(super) fn tidy(code: &str) -> String {
    let mut page = Listing { text: String::with_capacity(2 * code.len()) };
    let mut depth = 0usize;
    for line in code.lines().map(str::trim) {
        let indent = INDENT * depth.saturating_sub(line.starts_with([')', ']', '}']).into());
        if line.is_empty() {
            page.blank_line();
        } else if let Some(prose) = line.strip_prefix("/// ") {
            page.fill(indent, "/// ", doc_words(prose), "");
        } else if line.starts_with("//") {
            page.line(indent, line);
        } else {
            if line == "}" && page.text.ends_with("\n\n") {
                page.text.pop();
            }
            page.code(indent, line);
            depth = depth.saturating_add_signed(TopLevel::of(line).opened.signum());
        }
    }
    page.text
}

struct Listing {
    text: String,
}

impl Listing {
    fn line(&mut self, indent: usize, line: &str) {
        self.text.extend([&" ".repeat(indent), line.trim_end(), "\n"]);
    }

    /// Leaves one out at the start of a block, and after another.
    fn blank_line(&mut self) {
        if !self.text.ends_with("\n\n") && !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    /// Puts as many `words` on each line as fit. Each line has `start` before it, and each but the
    /// last has `end` after it.
    fn fill(&mut self, indent: usize, start: &str, words: Vec<&str>, end: &str) {
        let mut line = start.to_owned();
        for word in words {
            if line.len() > start.len() && indent + line.len() + word.len() + end.len() > WIDTH {
                self.line(indent, &(line + end));
                line = start.to_owned();
            }
            line += word;
        }
        self.line(indent, &line);
    }

    fn code(&mut self, indent: usize, code: &str) {
        let code = code.trim();
        if fits(indent, code) {
            return self.line(indent, code);
        }
        let outline = TopLevel::of(code);
        if !outline.commas.is_empty() {
            return self.list(indent, code, &outline.commas);
        }
        if let Some((head, value)) = outline.equals.map(|at| code.split_at(at + 1))
            && fits(indent, head)
            && fits(indent + INDENT, value)
        {
            self.line(indent, head);
            return self.line(indent + INDENT, value.trim_start());
        }
        match innermost(code, outline.widest) {
            inside if inside.is_empty() => self.line(indent, code),
            inside if code[inside.end..].starts_with('"') => self.string(indent, code, inside),
            inside => {
                self.code(indent, &code[..inside.start]);
                self.code(indent + INDENT, &code[inside.clone()]);
                self.code(indent, &code[inside.end..]);
            }
        }
    }

    /// Items share a line as long as they fit, and one that is too long has lines of its own.
    fn list(&mut self, indent: usize, code: &str, commas: &[usize]) {
        let (mut start, mut end) = (0, 0);
        for next in commas.iter().map(|comma| comma + 1).chain([code.len()]) {
            if start < end && !fits(indent, code[start..next].trim_start()) {
                self.code(indent, &code[start..end]);
                start = end;
            }
            end = next;
        }
        self.code(indent, &code[start..]);
    }

    /// Breaks the string literal whose text is `inside` with backslashes.
    fn string(&mut self, indent: usize, code: &str, inside: Range<usize>) {
        let starts_word = |at: usize| inside.contains(&at) && !code[at..].starts_with(' ');
        let pieces = split_after_spaces(code, starts_word);
        self.fill(indent, "", pieces, "\\");
    }
}

fn fits(indent: usize, code: &str) -> bool {
    indent + code.len() <= WIDTH
}

/// Splits `text` after each space, where the position after that space `may_start` a line.
fn split_after_spaces(text: &str, may_start: impl Fn(usize) -> bool) -> Vec<&str> {
    let breaks = text.match_indices(' ').map(|(at, _)| at + 1).filter(|&at| may_start(at));
    let mut start = 0;
    breaks.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

/// The pieces of Markdown `prose` that can start a line without becoming a list or a block of code.
fn doc_words(prose: &str) -> Vec<&str> {
    split_after_spaces(prose, |at| {
        let (before, after) = prose.split_at(at);
        let is_plain = after.trim_start_matches('`').starts_with(char::is_alphabetic)
            || after.starts_with("`-");
        is_plain && !after.starts_with("``") && !before.ends_with("  ") && !before.ends_with("`` ")
    })
}

/// Narrows the `inside` of brackets that hold only more brackets, as in `Some(Row { .. })`, so that
/// they all open on one line.
fn innermost(code: &str, inside: Range<usize>) -> Range<usize> {
    if code[inside.end..].starts_with('"') {
        return inside;
    }
    let text = &code[inside.clone()];
    let TopLevel { commas, widest, .. } = TopLevel::of(text);
    let inner = inside.start + widest.start..inside.start + widest.end;
    let ends_together = inner.end + 1 == inside.end && !text.ends_with('"');
    match commas.is_empty() && ends_together && !inner.is_empty() && inner.start < WIDTH / 2 {
        true => innermost(code, inner),
        false => inside,
    }
}

/// The outermost level of one line of code.
#[derive(Default)]
struct TopLevel {
    /// The positions of the commas between its items.
    commas: Vec<usize>,
    /// The position of its first `=` that has a space on each side.
    equals: Option<usize>,
    /// The inside of its widest string or pair of brackets.
    widest: Range<usize>,
    /// How many more brackets it opens than it closes.
    opened: isize,
}

impl TopLevel {
    fn of(code: &str) -> Self {
        let (bytes, mut outline) = (code.as_bytes(), Self::default());
        let (mut at, mut depth, mut start) = (0, 0usize, 0);
        while at < bytes.len() {
            match bytes[at..] {
                [b'"', ..] => {
                    let end = closing_quote(bytes, at);
                    if depth == 0 {
                        outline.note_inside(at + 1..end);
                    }
                    at = end;
                }
                // Any other `'` starts a lifetime, or stands beside a character that is not ASCII.
                [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..] => at = closing_quote(bytes, at),
                [b'-' | b'=', b'>', ..] => at += 1,
                [b'(' | b'[' | b'{' | b'<', ..] => {
                    start = if depth == 0 { at + 1 } else { start };
                    (depth, outline.opened) = (depth + 1, outline.opened + 1);
                }
                [b')' | b']' | b'}' | b'>', ..] => {
                    if depth == 1 {
                        outline.note_inside(start..at);
                    }
                    (depth, outline.opened) = (depth.saturating_sub(1), outline.opened - 1);
                }
                [b',', b' ', _, ..] if depth == 0 => outline.commas.push(at),
                [b' ', b'=', b' ', ..] if depth == 0 => _ = outline.equals.get_or_insert(at + 1),
                _ => {}
            }
            at += 1;
        }
        outline
    }

    fn note_inside(&mut self, inside: Range<usize>) {
        if inside.len() > self.widest.len() {
            self.widest = inside;
        }
    }
}

/// The position of the quote that closes the literal at `start`.
fn closing_quote(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}
