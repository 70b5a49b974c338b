//! From bytes to tokens.

use std::borrow::Cow;

use crate::common::text::{is_blank, quoted};
use crate::read::import::report::{FileSpan, Remark, Spanned};

/// How deep macros may expand within each other, and likewise the parts of an expression.
pub(super) const DEPTH: usize = 64;

/// Invisible characters that count as blanks: the byte-order mark of a file that was joined to another, the
/// no-break space of a web page, and the end mark of DOS.
const INVISIBLE: [&str; 3] = ["\u{feff}", "\u{a0}", "\x1a"];

const LONG_OPERATORS: [&str; 11] =
    ["...", "##", "::", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read::import) enum TokenKind {
    Word,
    Number,
    /// In double or in single quotes.
    Quoted,
    /// A quote without a partner, and the rest of its line. It is a fault only where it is read.
    OpenQuote,
    /// A `/*` without its end, and the rest of the file.
    OpenComment,
    /// An operator, or any other character.
    Symbol,
}

/// What stands before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Nothing,
    Blank,
    LineBreak,
}

#[derive(Clone, Debug)]
pub(in crate::read::import) struct Token<'t> {
    pub kind: TokenKind,
    pub text: Cow<'t, [u8]>,
    pub span: FileSpan,
    pub(super) gap: Gap,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text.as_bytes()
    }

    /// The token's text, or nothing if that is not UTF-8. Words, numbers and operators always are.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text).unwrap_or_default()
    }

    /// The error for finding this token in place of what was `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Remark {
        if self.kind == TokenKind::OpenQuote {
            let advice = "close it, and start a new string on the next line";
            return Remark::new(self.span, "this quote is not closed on its line", advice);
        }
        // Word processors put in quotes and dashes that look like the plain ones.
        let code_point = match self.as_str().chars().next() {
            Some(c) if !c.is_ascii() => format!(" (U+{:04X})", u32::from(c)),
            _ => String::new(),
        };
        let message = format!("unexpected {}{code_point}", quoted(&self.text));
        Remark::new(self.span, message, format!("expected {wanted}"))
    }

    /// The one token that this token and `next` make together, if they make one.
    pub(super) fn pasted(&self, next: &Self) -> Option<Self> {
        let text = [&*self.text, &*next.text].concat();
        let (kind, len) = first_token(&text);
        (len == text.len()).then_some(Self { kind, text: text.into(), ..*self })
    }
}

/// The span of `tokens`, unless there are none.
pub(in crate::read::import) fn span_of(tokens: &[Token<'_>]) -> Option<FileSpan> {
    Some(tokens.first()?.span.to(tokens.last()?.span))
}

/// Splits at the commas that are not within parentheses.
pub(in crate::read::import) fn split_at_commas<'a, 't>(
    tokens: &'a [Token<'t>],
    most_parts: usize,
) -> impl Iterator<Item = &'a [Token<'t>]> {
    let mut depth = 0_isize;
    tokens.splitn(most_parts, move |token| {
        depth += isize::from(token.is("(")) - isize::from(token.is(")"));
        depth == 0 && token.is(",")
    })
}

/// The text of `tokens`, with one space for each gap.
pub(super) fn spelled(tokens: &[Token<'_>]) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens {
        if token.gap != Gap::Nothing && !text.is_empty() {
            text.push(b' ');
        }
        text.extend_from_slice(&token.text);
    }
    text
}

/// A directive's `line` in quotes for a message, and its place.
pub(super) fn cite(line: &[Token<'_>]) -> Spanned<String> {
    Spanned { value: quoted(spelled(line)), span: span_of(line).unwrap_or_default() }
}

/// A file whose continued lines have been joined.
pub(in crate::read::import) struct MacroFile {
    saved: Vec<u8>,
    joined: Vec<u8>,
    /// For each join, its place in `joined`, and how many bytes have been removed up to there.
    joins: Vec<(usize, usize)>,
}

impl MacroFile {
    pub fn new(mut saved: Vec<u8>) -> Self {
        // A carriage return alone ends a line too, and diagnostics count line feeds.
        let mut precedes_line_feed = false;
        for byte in saved.iter_mut().rev() {
            match byte {
                b'\r' if !precedes_line_feed => *byte = b'\n',
                b'\r' => {}
                _ => precedes_line_feed = *byte == b'\n',
            }
        }
        let (mut joined, mut joins, mut removed) = (Vec::new(), Vec::new(), 0);
        for line in saved.split_inclusive(|&byte| byte == b'\n') {
            // Like GCC and clang, this forgives blanks after the backslash.
            let start = line.trim_ascii_end().strip_suffix(b"\\");
            joined.extend_from_slice(start.unwrap_or(line));
            if let Some(start) = start {
                removed += line.len() - start.len();
                joins.push((joined.len(), removed));
            }
        }
        Self { saved, joined, joins }
    }

    /// The text that spans refer to.
    pub fn as_saved(&self) -> &[u8] {
        &self.saved
    }

    /// The tokens of each line that has any.
    pub(super) fn lines(&self) -> impl Iterator<Item = Vec<Token<'_>>> {
        let mut tokens = self.tokens().peekable();
        std::iter::from_fn(move || {
            let mut line = vec![tokens.next()?];
            line.extend(std::iter::from_fn(|| tokens.next_if(|next| next.gap != Gap::LineBreak)));
            Some(line)
        })
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let mut gap = Gap::Nothing;
            while let Some((next, len)) = first_gap(&self.joined[at..]) {
                (gap, at) = (gap.max(next), at + len);
            }
            let rest = Some(&self.joined[at..]).filter(|rest| !rest.is_empty())?;
            let (kind, len) = first_token(rest);
            let span = FileSpan { start: self.saved_at(at), end: self.saved_at(at + len - 1) + 1 };
            at += len;
            Some(Token { kind, text: rest[..len].into(), span, gap })
        })
    }

    fn saved_at(&self, at: usize) -> u32 {
        let earlier = &self.joins[..self.joins.partition_point(|&(join, _)| join <= at)];
        (at + earlier.last().map_or(0, |&(_, removed)| removed)) as u32
    }
}

/// The blank or comment at the start of `text`, and its length.
fn first_gap(text: &[u8]) -> Option<(Gap, usize)> {
    let len = match text {
        [b'\n', ..] => return Some((Gap::LineBreak, 1)),
        [byte, ..] if is_blank(*byte) => 1,
        [b'/', b'/', ..] => line_len(text),
        [b'/', b'*', rest @ ..] => rest.windows(2).position(|pair| pair == b"*/")? + 4,
        _ => INVISIBLE.iter().find(|mark| text.starts_with(mark.as_bytes()))?.len(),
    };
    Some((Gap::Blank, len))
}

/// The kind and length of the token at the start of `text`, which is not empty.
fn first_token(text: &[u8]) -> (TokenKind, usize) {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run = |is_in: &dyn Fn(u8) -> bool| text.iter().take_while(|&&byte| is_in(byte)).count();
    match *text {
        [b'/', b'*', ..] => (TokenKind::OpenComment, text.len()),
        [b'"' | b'\'', ..] => quoted_token(text),
        [b'0'..=b'9', ..] => {
            (TokenKind::Number, run(&|byte| is_in_word(byte) || b".'".contains(&byte)))
        }
        [first, ..] if is_in_word(first) => (TokenKind::Word, run(&is_in_word)),
        _ => {
            let operator = LONG_OPERATORS.iter().find(|long| text.starts_with(long.as_bytes()));
            let character =
                || text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
            let len = operator.map(|long| long.len()).or_else(|| character().map(char::len_utf8));
            (TokenKind::Symbol, len.unwrap_or(1))
        }
    }
}

fn quoted_token(text: &[u8]) -> (TokenKind, usize) {
    let mut at = 1;
    while let Some(&byte) = text.get(at).filter(|&&byte| byte != b'\n') {
        if byte == text[0] {
            return (TokenKind::Quoted, at + 1);
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    (TokenKind::OpenQuote, line_len(text))
}

fn line_len(text: &[u8]) -> usize {
    text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len())
}
