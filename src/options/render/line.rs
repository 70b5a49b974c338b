//! Several uses as one line of words.
//!
//! An option that takes all the rest ends only its own source, and so does `--`. In one line it
//! would swallow whatever came after that source, so it goes last.

use std::ffi::OsStr;

use super::spell::{self, Form};
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::quoted;
use crate::parse::Use;
use crate::parse::words::Piece;
use crate::table::data::{Kind, Repeat};

pub(crate) struct Line<'o, I> {
    uses: I,
    /// The uses that go last, each with its position among the `uses`.
    last: Vec<(usize, Use<'o>)>,
}

impl<'o, I: Iterator<Item = Use<'o>> + Clone> Line<'o, I> {
    pub fn new(uses: I) -> Self {
        let mut last: Vec<(usize, Use<'o>)> = Vec::new();
        for (position, used) in uses.clone().enumerate() {
            let goes_last = match used.spelling.kind {
                // An input that follows those after `--` must not overtake them.
                Kind::Whole if used.row.is_input() && last.iter().take(1).any(same(&used)) => true,
                Kind::Whole => used.record.table.syntax.end_of_options && !can_stand_alone(&used),
                kind => kind.takes_rest(),
            };
            if goes_last {
                last.push((position, used));
            }
        }
        // Only one option can take the rest. Inputs give way, if they can do without their `--`.
        if last.first().is_some_and(|(_, first)| !last.iter().all(same(first))) {
            last.retain(|(_, used)| !(used.row.is_input() && can_stand_alone(used)));
        }
        Self { uses, last }
    }

    /// Fails if the words would not be read back as these uses.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let Some((_, first)) = self.last.first() else { return Ok(()) };
        let Some((_, other)) = self.last.iter().find(|it| !same(first)(it)) else { return Ok(()) };
        let (first, other_text) = (quoted(first.written()), quoted(other.written()));
        let message = format!("{first} and {other_text} cannot both take the rest of one line");
        Err(Diagnostic::new(Code::Unquotable, message).at(other.location()))
    }

    /// Each word, with the use that it belongs to.
    pub fn words(self, form: Form) -> impl Iterator<Item = (Piece<'o>, Use<'o>)> {
        let Self { uses, mut last } = self;
        let moved: Vec<_> = last.iter().map(|&(position, _)| position).collect();
        let stays = move |(position, _): &(usize, _)| moved.binary_search(position).is_err();
        let in_place = uses.enumerate().filter(stays).flat_map(move |(_, used)| {
            let pieces = match used.spelling.kind.takes_rest() {
                true => values_alone(&used),
                false => spell::pieces(&used, form),
            };
            pieces.into_iter().map(move |piece| (piece, used))
        });

        // The uses of one option become one. Where only one of them counts, the others are dropped.
        if let Some(&(_, first)) = last.first().filter(|(_, it)| it.spelling.kind.takes_rest()) {
            match first.row.variable.map(|_| first.row.repeat) {
                _ if !last.iter().all(same(&first)) => {}
                Some(Repeat::First) => last.truncate(1),
                Some(Repeat::Last) => last = last.split_off(last.len() - 1),
                Some(Repeat::Append) | None => {}
            }
        }
        let mut open = None;
        let rest = last.into_iter().flat_map(move |(_, used)| {
            let pieces = match used.spelling.kind {
                _ if open.replace(used.spelling.row) == Some(used.spelling.row) => {
                    values_alone(&used)
                }
                Kind::Whole => {
                    let end_of_options = Piece { name: OsStr::new("--"), value: None };
                    [vec![end_of_options], values_alone(&used)].concat()
                }
                _ => spell::pieces(&used, form),
            };
            pieces.into_iter().map(move |piece| (piece, used))
        });
        in_place.chain(rest)
    }
}

fn same<'o>(used: &Use<'o>) -> impl Fn(&(usize, Use<'o>)) -> bool + use<'o> {
    let row = used.spelling.row;
    move |(_, other)| other.spelling.row == row
}

fn values_alone<'o>(used: &Use<'o>) -> Vec<Piece<'o>> {
    used.values().map(|value| Piece { name: OsStr::new(""), value: Some(value.into()) }).collect()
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
