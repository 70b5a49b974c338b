//! Words into lines.

/// Fills lines of `width` columns. A word that is wider gets a line of its own.
pub(super) fn fill(words: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in words {
        let needed = columns(&word);
        match lines.last_mut() {
            Some(line) if used + 1 + needed <= width => {
                line.extend([" ", &word]);
                used += 1 + needed;
            }
            _ => {
                lines.push(word);
                used = needed;
            }
        }
    }
    lines
}

/// Cuts `word` into pieces no wider than `width`, after punctuation where it can.
pub(super) fn pieces(
    mut word: &str,
    width: usize,
    width_of: fn(char) -> usize,
) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut used = 0;
        let overflow = word.char_indices().find(|&(at, c)| {
            used += width_of(c);
            used > width && at > 0
        });
        let end = overflow.map_or(word.len(), |(at, _)| {
            let joint = word[..at].rfind([' ', '-', '_', ',', '=', '/']);
            joint.filter(|&joint| joint >= at / 3).map_or(at, |joint| joint + 1)
        });
        let piece;
        (piece, word) = word.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

/// How many columns of a terminal `text` takes.
pub(super) fn columns(text: &str) -> usize {
    text.chars().map(char_columns).sum()
}

/// It knows the main blocks of combining marks, East Asian scripts and emoji.
pub(super) fn char_columns(c: char) -> usize {
    match u32::from(c) {
        0x300..=0x36f | 0x200b..=0x200f | 0x20d0..=0x20ff | 0xfe00..=0xfe0f => 0,
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => 2,
        0xfe30..=0xfe6f | 0xff00..=0xff60 | 0xffe0..=0xffe6 => 2,
        0x1f300..=0x1faff | 0x20000..=0x3ffff => 2,
        _ => 1,
    }
}
