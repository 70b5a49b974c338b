//! Words of an OpenCL command string: how one is read, and how one is written to be read back.
//!
//! Such a string cannot be split before it is matched, since a backslash is ordinary in a path and
//! escapes a quote elsewhere. So these functions take one word at a time.
//!
//! clr splits at spaces and hands a macro to the compiler as it stands. To give the same macros,
//! quotes are removed only where they group, and a C literal is otherwise kept as it is written.

use super::plain::plain_len;
use crate::common::text::is_blank;
use crate::common::value::Scalar;
use crate::table::ValueNeed;
use crate::table::data::{Kind, Row, TableData};

/// Room for a character literal of four escapes, such as `\x22`. The bound keeps reading linear.
const LONGEST_CHARACTER_LITERAL: usize = 18;

/// Room for 64 binary digits in groups of four, for the same reason.
const LONGEST_NUMBER: usize = 82;

/// How the quotes in one option's value are read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QuoteRules {
    /// A path has no escapes and no C literals, so that `-I "C:\dir\"` works.
    is_path: bool,
    /// The value cannot be empty, so `""` is kept as text, as clr keeps it in `-I ""`.
    needs_text: bool,
}

impl QuoteRules {
    /// The rules for a value of `row`, or for a word that belongs to no option.
    pub fn of(table: &TableData, row: Option<&Row>) -> Self {
        let needs_text = |row: &Row| {
            let takes_any_word = |kind: Kind| kind == Kind::Whole || kind.takes_rest();
            !row.literal
                && row.info.value_need() == ValueNeed::Required
                && !table.spellings_of(row).iter().any(|spelling| takes_any_word(spelling.kind))
        };
        Self {
            is_path: row.is_some_and(|row| matches!(row.scalar, Scalar::Path)),
            needs_text: row.is_some_and(needs_text),
        }
    }
}

/// How a word with quotes ended.
pub(crate) struct Unquoted {
    pub len: usize,
    /// The position of a quote that has no partner. The word then takes all of the text.
    pub open_quote: Option<usize>,
}

/// Reads the word at the start of `text` into `out`. Its value, if joined, starts at `value_start`.
pub(crate) fn unquote(
    text: &[u8],
    value_start: usize,
    rules: QuoteRules,
    out: &mut Vec<u8>,
) -> Unquoted {
    let (mut at, mut after_character) = (0, 0);
    while !ends_word(text, at) {
        let rest = &text[at..];
        let kept = match rest {
            [b'"', inside @ ..] => {
                let leads = at == 0 || at == value_start;
                let Some(len) = pair_len(inside, leads, rules) else {
                    push_unescaped(inside, rules, out);
                    return Unquoted { len: text.len(), open_quote: Some(at) };
                };
                let pair = Pair {
                    before: &text[..at],
                    content: &inside[..len],
                    leads,
                    ends_word: ends_word(inside, len + 1),
                };
                if pair.groups(rules) {
                    push_unescaped(pair.content, rules, out);
                    at += len + 2;
                    continue;
                }
                len + 2
            }
            [b'\\', b'"', ..] if !rules.is_path => {
                at += 1;
                1
            }
            [b'\'', next, ..] if separates_digits(&text[after_character..at], *next) => 1,
            [b'\'', ..] if !rules.is_path => {
                after_character = at + character_literal_len(rest).unwrap_or(1);
                after_character - at
            }
            _ => {
                let is_special = |&byte: &u8| b"\"\\'".contains(&byte) || is_blank(byte);
                1 + rest[1..].iter().position(is_special).unwrap_or(rest.len() - 1)
            }
        };
        out.extend_from_slice(&text[at..at + kept]);
        at += kept;
    }
    Unquoted { len: at, open_quote: None }
}

/// A pair of double quotes, and where it stands in its word.
struct Pair<'t> {
    before: &'t [u8],
    content: &'t [u8],
    /// It opens the word, or the word's value.
    leads: bool,
    ends_word: bool,
}

impl Pair<'_> {
    /// Whether the quotes only group, and so are removed. Any other pair is a string literal.
    fn groups(&self, rules: QuoteRules) -> bool {
        let content = self.content;
        let groups_without_blank = || match self.leads {
            true if content.is_empty() => self.ends_word && !rules.needs_text,
            true => self.ends_word || content.contains(&b'"'),
            // `-DM="\"ab\""` is how a shell script writes the literal `"ab"`. That holds only for
            // the macro's whole body, and not for a part of it, as in `-DM=s="\"ab\""`.
            false => {
                let inner = content.strip_prefix(b"\\\"").and_then(|it| it.strip_suffix(b"\\\""));
                self.ends_word
                    && inner.is_some_and(|it| !it.contains(&b'"'))
                    && self.before.strip_suffix(b"=").is_some_and(|name| !name.contains(&b'='))
            }
        };
        groups_without_blank() || content.iter().any(|&byte| is_blank(byte))
    }
}

/// How many bytes of `inside` come before the quote that closes the pair.
///
/// In a string literal `\\` is one escape, so `"\\"` is closed. A pair that `leads` is no literal,
/// and there `\\"` is a backslash and a quote, unless clr ends the value at it: `-D"DIR=C:\\"`.
fn pair_len(inside: &[u8], leads: bool, rules: QuoteRules) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + inside[from..].iter().position(|&byte| byte == b'"')?;
        let closes = match trailing_backslashes(&inside[..quote]) {
            count if count == 0 || rules.is_path => true,
            count if count % 2 == 1 => false,
            _ => !leads || from == 0 && ends_word(inside, quote + 1),
        };
        if closes {
            return Some(quote);
        }
        from = quote + 1;
    }
}

/// Whether a `'` is that of a C++ number such as `1'000`, and so opens no character literal.
fn separates_digits(before: &[u8], next: u8) -> bool {
    let is_in_token = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_'".contains(byte);
    let token = before.iter().rev().take(LONGEST_NUMBER).take_while(is_in_token);
    next.is_ascii_hexdigit() && token.last().is_some_and(u8::is_ascii_digit)
}

/// The length of the character literal that starts `text`, if it closes before a blank.
fn character_literal_len(text: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    let bytes = text.iter().enumerate().take(LONGEST_CHARACTER_LITERAL).skip(1);
    for (at, &byte) in bytes.take_while(|&(_, &byte)| !is_blank(byte)) {
        if byte == b'\'' && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// Appends the content of a pair, without the backslash before each quote.
fn push_unescaped(content: &[u8], rules: QuoteRules, out: &mut Vec<u8>) {
    for piece in content.split_inclusive(|&byte| byte == b'"') {
        match piece.strip_suffix(b"\\\"").filter(|_| !rules.is_path) {
            Some(before) => out.extend(before.iter().chain(b"\"")),
            None => out.extend_from_slice(piece),
        }
    }
}

fn ends_word(text: &[u8], at: usize) -> bool {
    text.get(at).is_none_or(|&byte| is_blank(byte))
}

pub(super) fn trailing_backslashes(text: &[u8]) -> usize {
    text.iter().rev().take_while(|&&byte| byte == b'\\').count()
}

/// The plainest way to write `text` that [`unquote`] reads back. `None` if there is none, as for a
/// path with a lone quote.
pub(super) fn quote(text: &[u8], rules: QuoteRules) -> Option<Vec<u8>> {
    if !text.is_empty() && plain_len(text) == text.len() {
        return Some(text.to_vec());
    }
    let escaped = |text: &[u8]| match rules.is_path {
        true => text.to_vec(),
        false => text.split(|&byte| byte == b'"').collect::<Vec<_>>().join(&b"\\\""[..]),
    };
    // Backslashes at the end go after the closing quote, which they would otherwise escape.
    let grouped = |text: &[u8]| {
        let outside = if rules.is_path { 0 } else { trailing_backslashes(text) };
        let (body, backslashes) = text.split_at(text.len() - outside);
        [b"\"", &escaped(body)[..], b"\"", backslashes].concat()
    };
    // Only the blanks are grouped, each run with the backslashes that would escape its opening quote.
    let in_runs = || {
        let mut written = Vec::new();
        for run in text.chunk_by(|&a, &b| is_blank(a) == is_blank(b)) {
            if is_blank(run[0]) {
                written.insert(written.len() - trailing_backslashes(&written), b'"');
                written.extend(run.iter().chain(b"\""));
            } else {
                written.extend(escaped(run));
            }
        }
        written
    };
    let forms: [&dyn Fn() -> Vec<u8>; 4] =
        [&|| text.to_vec(), &|| escaped(text), &|| grouped(text), &in_runs];
    forms.into_iter().map(|form| form()).find(|written| {
        let mut read = Vec::new();
        let word = unquote(written, 0, rules, &mut read);
        !written.is_empty()
            && word.len == written.len()
            && word.open_quote.is_none()
            && read == text
    })
}
