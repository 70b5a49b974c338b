//! Finding the end of a word without quotes. Most of a parse's time goes here.

use crate::common::text::is_blank;

/// Bytes below this are called *low* here. Blanks and the double quote are all low, and hardly any
/// other byte of real text is, so one comparison finds the end of most words.
const FIRST_HIGH_BYTE: u8 = b'"' + 1;

/// Nearly every word ends within this many bytes. A fixed number lets the compiler unroll the search.
const USUAL_WORD_BYTES: usize = 64;

/// The word at the start of `text`, and what follows the blank that ends it. `None` if it has a quote.
#[inline(always)]
pub(crate) fn plain_word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    // A short word that ends at a space is settled by these few instructions.
    let suspect = match text.first_chunk::<USUAL_WORD_BYTES>() {
        Some(head) => first_suspect(head.as_chunks().0),
        None => first_suspect_near_end(text),
    };
    match suspect.and_then(|len| text.split_at_checked(len)) {
        Some((word, [b' ', rest @ ..] | rest @ [])) => Some((word, rest)),
        _ => match text.split_at(plain_len(text)) {
            (_, [b'"', ..]) => None,
            (word, [_, rest @ ..] | rest @ []) => Some((word, rest)),
        },
    }
}

/// Like [`first_suspect`], but gives the length of `text` if no byte is a suspect. The last eight
/// bytes are tested together, even if some were tested before. `None` if `text` is shorter than that.
#[inline(always)]
fn first_suspect_near_end(text: &[u8]) -> Option<usize> {
    first_suspect(text.as_chunks().0).or_else(|| {
        let overlapping = first_suspect(&[*text.last_chunk()?]);
        Some(text.len() - 8 + overlapping.unwrap_or(8))
    })
}

/// The number of bytes before the first blank or double quote.
#[inline(never)]
pub(crate) fn plain_len(text: &[u8]) -> usize {
    let ends_word = |&byte: &u8| byte == b'"' || is_blank(byte);
    let mut at = 0;
    loop {
        let (chunks, tail) = text[at..].as_chunks();
        match first_suspect(chunks) {
            Some(suspect) if ends_word(&text[at + suspect]) => return at + suspect,
            Some(suspect) => at += suspect + 1,
            None => {
                let in_tail = tail.iter().position(ends_word).unwrap_or(tail.len());
                return at + 8 * chunks.len() + in_tail;
            }
        }
    }
}

/// The position of the first byte that may end the word, because it is below [`FIRST_HIGH_BYTE`] or is
/// not ASCII. Eight bytes at a time are tested as one integer.
#[inline(always)]
fn first_suspect(chunks: &[[u8; 8]]) -> Option<usize> {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    for (index, &chunk) in chunks.iter().enumerate() {
        // A low byte wraps around in the subtraction, which sets its top bit. The borrow can also
        // mark later bytes, but that does no harm, since only the first mark is used.
        let suspects = u64::from_le_bytes(chunk).wrapping_sub(ONES * u64::from(FIRST_HIGH_BYTE))
            & (ONES * 0x80);
        if suspects != 0 {
            return Some(8 * index + suspects.trailing_zeros() as usize / 8);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_told_apart_at_every_boundary() {
        for at in 0..=80 {
            for byte in 0..=u8::MAX {
                for after in [0, 1, 40, 400] {
                    let text = [vec![b'x'; at], vec![byte], vec![b'y'; after]].concat();
                    let wanted = match byte {
                        b'"' => None,
                        b' ' | b'\t'..=b'\r' => Some(at),
                        _ => Some(text.len()),
                    };
                    assert_eq!(
                        plain_word(&text).map(|(word, _)| word.len()),
                        wanted,
                        "{byte:#x} at {at}"
                    );
                }
            }
        }
    }
}
