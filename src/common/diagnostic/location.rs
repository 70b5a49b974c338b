//! Where a diagnostic points.

use std::ops::Range;

use crate::common::text::{SHOWN_CHARS, Visible, cut};

/// How much of the line is shown on each side of the span.
const CONTEXT_BYTES: usize = 40;

/// A span of a string, an environment variable or a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    source: String,
    span: Range<usize>,
    #[cfg(all(feature = "capi", windows))]
    original_span: Range<usize>,
    line: usize,
    column: usize,
    pub(super) excerpt: Excerpt,
}

/// The line around a span, ready to print. A diagnostic keeps this copy so that it need not borrow
/// the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Location {
    /// The name of the text: `options`, `arguments`, a variable's name or a file's path.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The bytes at fault. The elements of an argument array count as joined by single spaces.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// [`Self::span`] in the bytes that a C caller gave.
    #[cfg(feature = "capi")]
    pub(crate) fn original_span(&self) -> Range<usize> {
        #[cfg(windows)]
        return self.original_span.clone();
        #[cfg(not(windows))]
        return self.span();
    }

    /// The line where the span starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character of that line where the span starts, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    pub(crate) fn new(source: &str, text: &[u8], span: Range<usize>) -> Self {
        let end = span.end.min(text.len());
        let start = span.start.min(end);
        let earlier = &text[..start];
        let line_breaks = count(earlier, |byte| byte == b'\n');
        let line_start = match line_breaks {
            0 => 0,
            _ => earlier.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1),
        };
        let before = &earlier[line_start..];
        Self {
            source: source.to_owned(),
            span: start..end,
            #[cfg(all(feature = "capi", windows))]
            original_span: {
                use crate::common::text::stand_in::{original_offset, positions};
                let original = |at| original_offset(at, positions(&text[..at]).count());
                original(start)..original(end)
            },
            line: line_breaks + 1,
            column: count(before, |byte| byte & 0xc0 != 0x80) + 1,
            excerpt: Excerpt::new(before, &text[start..], end - start),
        }
    }
}

/// Counts the bytes that are `wanted`. A text can be very long, so this goes in blocks whose count
/// fits in a byte, which the compiler turns into vector instructions.
fn count(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let in_block = |block: &[u8]| block.iter().fold(0, |sum, &byte| sum + u8::from(wanted(byte)));
    bytes.chunks(192).map(in_block).map(usize::from).sum()
}

impl Excerpt {
    fn new(before: &[u8], rest: &[u8], marked_len: usize) -> Self {
        let show = |bytes| Visible(&without_tabs(bytes)).to_string();
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };

        let skipped = cut(before, before.len().saturating_sub(CONTEXT_BYTES));
        let marked_len = marked_len.min(SHOWN_CHARS);
        let shown = &rest[..cut(rest, marked_len + CONTEXT_BYTES)];
        let line_end = shown.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let line = &shown[..line_end.unwrap_or(shown.len())];
        let (marked, after) = line.split_at(cut(line, marked_len));
        let goes_on = line_end.is_none() && shown.len() < rest.len();
        Self {
            before: format!("{}{}", ellipsis(skipped > 0), show(&before[skipped..])),
            marked: show(marked),
            after: format!("{}{}", show(after), ellipsis(goes_on)),
        }
    }
}

/// A tab's width is unknown, so carets under one would drift.
fn without_tabs(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect()
}
