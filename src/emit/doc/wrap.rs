//! Words that are too long for a line.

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
