//! Writing a word so that it is read back unchanged.

use super::opencl::{Backslash, unquote};
use crate::common::text::is_blank;
use crate::table::Quoting;

/// `text` as one word, or as the value that ends one. `None` if the quoting cannot say it.
pub(crate) fn quote(text: &[u8], quoting: Quoting, backslash: Backslash) -> Option<Vec<u8>> {
    let holds = |special: &[u8]| text.iter().any(|byte| special.contains(byte));
    let needs_grouping = text.is_empty() || text.iter().any(|&byte| is_blank(byte));
    match quoting {
        Quoting::Blanks => (!needs_grouping).then(|| text.to_vec()),
        Quoting::Gnu if needs_grouping || holds(b"\\'\"") => Some(wrap(&escape(text, b"\\\""))),
        Quoting::Windows if needs_grouping || holds(b"\"") => Some(windows(text)),
        Quoting::Gnu | Quoting::Windows => Some(text.to_vec()),
        Quoting::OpenCl => match backslash {
            Backslash::Escapes if needs_grouping => Some(opencl_grouped(text)),
            Backslash::Escapes if reads_back(text, text, backslash) => Some(text.to_vec()),
            Backslash::Escapes => Some(escape(text, b"\"")),
            Backslash::Ordinary if holds(b"\"") => opencl_path_with_quotes(text),
            Backslash::Ordinary if needs_grouping => Some(wrap(text)),
            Backslash::Ordinary => Some(text.to_vec()),
        },
    }
}

fn wrap(text: &[u8]) -> Vec<u8> {
    [b"\"", text, b"\""].concat()
}

fn escape(text: &[u8], special: &[u8]) -> Vec<u8> {
    let escaped = |&byte| special.contains(&byte).then_some(b'\\').into_iter().chain([byte]);
    text.iter().flat_map(escaped).collect()
}

fn trailing_backslashes(text: &[u8]) -> usize {
    text.iter().rev().take_while(|&&byte| byte == b'\\').count()
}

fn windows(text: &[u8]) -> Vec<u8> {
    let mut out = vec![b'"'];
    let double_backslashes =
        |out: &mut Vec<u8>| out.resize(out.len() + trailing_backslashes(out), b'\\');
    for &byte in text {
        if byte == b'"' {
            double_backslashes(&mut out);
            out.push(b'\\');
        }
        out.push(byte);
    }
    double_backslashes(&mut out);
    out.push(b'"');
    out
}

/// Puts `text` in quotes. Any backslashes at its end go after the closing quote, which they would
/// otherwise escape.
fn opencl_grouped(text: &[u8]) -> Vec<u8> {
    let (body, backslashes) = text.split_at(text.len() - trailing_backslashes(text));
    [&wrap(&escape(body, b"\"")), backslashes].concat()
}

/// A path has no escapes, so its quotes survive only as pairs that enclose no blank.
fn opencl_path_with_quotes(path: &[u8]) -> Option<Vec<u8>> {
    let runs = path.chunk_by(|&a, &b| is_blank(a) == is_blank(b));
    let group = |run: &[u8]| if is_blank(run[0]) { wrap(run) } else { run.to_vec() };
    let written: Vec<u8> = runs.flat_map(group).collect();
    reads_back(&written, path, Backslash::Ordinary).then_some(written)
}

/// Whether an OpenCL command string reads `written` as `text`.
fn reads_back(written: &[u8], text: &[u8], backslash: Backslash) -> bool {
    let mut read = Vec::new();
    unquote(written, 0, backslash, &mut read).open_quote.is_none() && read == text
}
