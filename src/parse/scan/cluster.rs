//! Clusters of short flags: `-vxo file` as `-v -x -o file`.

use super::{Rest, Scanner};
use crate::common::limits;
use crate::parse::record::{Entry, Role};
use crate::parse::source::Word;
use crate::table::data::Kind;

impl Scanner<'_, '_> {
    /// Takes flags off the front of a `word` that matches no name. After each, the prefix and the
    /// remaining letters are matched afresh. A message about any piece points at the whole word.
    #[inline(never)]
    pub(super) fn cluster(&mut self, word: Word, rest: &mut dyn Rest) {
        let text = self.bytes(word.text).to_vec();
        let Some((&prefix, mut letters)) = text.split_first() else { return self.unmatched(word) };
        let mut piece = Vec::new();
        loop {
            // No name is longer than this, so a long word is not copied again for each letter.
            piece.clear();
            piece.push(prefix);
            piece.extend(letters.iter().take(limits::NAME_BYTES));
            let may_be_split = piece.len() > 2 && piece[2] != b'=';
            let flag = (may_be_split && self.matcher.lookup(&piece).is_none())
                .then(|| self.matcher.named(&piece[..2], |it| it.kind == Kind::Flag));
            let Some(flag) = flag.flatten() else { break };
            if self.copies.add(1).is_err() {
                let entry = Entry::option(flag.index, word.span, word.text);
                return self.entries.push(Entry { role: Role::PastLimit, ..entry });
            }
            let text = self.store.add(|bytes| bytes.extend(&piece[..2]));
            self.option(Word { text, ..word }, flag, rest);
            letters = &letters[1..];
        }
        if letters.len() + 1 == text.len() {
            return self.unmatched(word);
        }
        let text = self.store.add(|bytes| bytes.extend([prefix].iter().chain(letters)));
        let found = self.matcher.lookup(self.bytes(text));
        self.word(Word { text, ..word }, found, rest);
    }
}
