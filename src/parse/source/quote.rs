//! Writing a word so that it is read back unchanged.

use super::opencl::{self, QuoteRules, trailing_backslashes};
use crate::common::text::is_blank;
use crate::table::Quoting;

/// `text` as one word, or as the value that ends one. `None` if the quoting cannot say it.
pub(crate) fn quote(text: &[u8], quoting: Quoting, rules: QuoteRules) -> Option<Vec<u8>> {
    let holds = |special: &[u8]| text.iter().any(|byte| special.contains(byte));
    let needs_grouping = text.is_empty() || text.iter().any(|&byte| is_blank(byte));
    match quoting {
        Quoting::Blanks => (!needs_grouping).then(|| text.to_vec()),
        Quoting::Gnu if needs_grouping || holds(b"\\'\"") => Some(wrap(&escape(text, b"\\\""))),
        Quoting::Windows if needs_grouping || holds(b"\"") => Some(windows(text)),
        Quoting::Gnu | Quoting::Windows => Some(text.to_vec()),
        Quoting::OpenCl => opencl::quote(text, rules),
    }
}

fn wrap(text: &[u8]) -> Vec<u8> {
    [b"\"", text, b"\""].concat()
}

fn escape(text: &[u8], special: &[u8]) -> Vec<u8> {
    let escaped = |&byte| special.contains(&byte).then_some(b'\\').into_iter().chain([byte]);
    text.iter().flat_map(escaped).collect()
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
