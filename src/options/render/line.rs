//! Laying out the uses of a record as one line of words.
//!
//! An option that takes all the rest ends only its own source, and so does `--`. In one line either
//! would swallow whatever came after that source, so it goes last. The line is only a proposal:
//! [`check`](super::check) decides whether it means the same.

use std::ffi::OsStr;

use super::spell::{self, Wording};
use crate::common::text::os_str;
use crate::parse::words::Piece;
use crate::parse::{Record, Use};
use crate::table::data::Kind;

pub(crate) struct Line<'o> {
    /// Each word, with the use that it belongs to.
    pub words: Vec<(Piece<'o>, Use<'o>)>,
    /// A use that takes the rest of the line, and one that came after it in the record.
    pub overtaken: Option<(Use<'o>, Use<'o>)>,
}

impl<'o> Line<'o> {
    pub fn new(record: &'o Record<'o>, wording: Wording) -> Self {
        let mut line = Self { words: Vec::new(), overtaken: None };
        let (mut last, mut previous) = (Vec::<Use<'o>>::new(), None);
        for used in record.uses() {
            if let Some(&first) = last.first() {
                line.overtaken.get_or_insert((first, used));
            }
            if goes_last(&used, last.first(), wording) {
                last.push(used);
            } else if used.spelling.kind.takes_rest() {
                line.push(used, values_alone(&used));
            } else {
                line.push_spelled(used, previous.replace(used), wording);
            }
        }

        // Uses of one option that each take the rest become one use.
        let mut open_row = None;
        for used in last {
            if open_row.replace(used.spelling.row) == Some(used.spelling.row) {
                line.push(used, values_alone(&used));
            } else if used.spelling.kind == Kind::Whole {
                line.push(used, vec![Piece { name: OsStr::new("--"), value: None }]);
                line.push(used, values_alone(&used));
            } else {
                line.push_spelled(used, previous.take(), wording);
            }
        }
        line
    }

    fn push(&mut self, used: Use<'o>, pieces: Vec<Piece<'o>>) {
        self.words.extend(pieces.into_iter().map(|piece| (piece, used)));
    }

    /// Adds the words of `used`. If it was written in one cluster with the `previous` use, its first
    /// word joins that cluster again.
    fn push_spelled(&mut self, used: Use<'o>, previous: Option<Use<'o>>, wording: Wording) {
        let mut pieces = spell::pieces(&used, wording);
        let shares_word = |flag: Use<'_>| {
            flag.spelling.kind == Kind::Flag && flag.entry.span.start == used.entry.span.start
        };
        if matches!(wording, Wording::Written | Wording::Undashed)
            && used.record.table.syntax.clusters
            && previous.is_some_and(shares_word)
            && let Some((cluster, _)) = self.words.pop()
        {
            let (mut word, own) = (cluster.into_word().into_owned(), pieces.remove(0).into_word());
            word.push(os_str(own.as_encoded_bytes().get(1..).unwrap_or_default()));
            pieces.insert(0, Piece::whole(word.into()));
        }
        self.push(used, pieces);
    }
}

/// Whether `used` belongs at the end of the line, where the use `first` is already, if any.
fn goes_last(used: &Use<'_>, first: Option<&Use<'_>>, wording: Wording) -> bool {
    let joins_first = first.is_some_and(|first| first.spelling.row == used.spelling.row);
    let drops_dashes = matches!(wording, Wording::Undashed | Wording::Unclustered);
    match used.spelling.kind {
        // An input must not overtake those that follow a `--`.
        Kind::Whole if joins_first => true,
        Kind::Whole if wording == Wording::Written && used.follows_end_of_options() => true,
        Kind::Whole => used.record.table.syntax.end_of_options && !can_stand_alone(used),
        kind if drops_dashes && kind.takes_rest() && used.row.is_input() => {
            joins_first || !can_stand_alone(used)
        }
        kind => kind.takes_rest(),
    }
}

fn values_alone<'o>(used: &Use<'o>) -> Vec<Piece<'o>> {
    used.values().map(|value| Piece::whole(value.into())).collect()
}

/// Whether each value of `used`, as a word in the place of an option, would be a use of its row.
fn can_stand_alone(used: &Use<'_>) -> bool {
    let (table, matcher) = (used.record.table, used.record.matcher());
    let starts_cluster = |word: &[u8]| {
        matches!(word, [_, _, third, ..] if *third != b'=')
            && matcher.named(&word[..2], |it| it.kind == Kind::Flag).is_some()
    };
    used.values().map(OsStr::as_encoded_bytes).all(|word| {
        let is_taken_otherwise = matcher.lookup(word).is_some()
            || (table.syntax.end_of_options && word == b"--")
            || (table.syntax.drop_empty && word.is_empty())
            || (table.syntax.clusters && starts_cluster(word));
        let taker = table.catch_all(word).map(|index| table.spelling(index).row);
        !is_taken_otherwise && taker == Some(used.spelling.row)
    })
}
