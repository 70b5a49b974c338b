//! A use as words again: as it was written, or as the table renders it.

use std::borrow::Cow;
use std::ffi::OsStr;

use clap_lex::OsStrExt;

use super::Use;
use super::record::Role;
use crate::parse::source::Span;
use crate::table::data::{Kind, Style};
use crate::table::kind::Tail;

/// One word: a name, a value, or a name with a value joined to it. They are kept apart because only
/// a value ever needs quotes.
#[derive(Clone, Debug)]
pub(crate) struct Piece<'r> {
    pub name: &'r OsStr,
    pub value: Option<Cow<'r, OsStr>>,
}

impl<'r> Piece<'r> {
    pub fn into_word(self) -> Cow<'r, OsStr> {
        match self.value {
            Some(value) if self.name.is_empty() => value,
            Some(value) if !value.is_empty() => [self.name, &value].join(OsStr::new("")).into(),
            _ => self.name.into(),
        }
    }
}

/// `name` and the `values` as words, in this `style`.
pub(crate) fn lay_out<'r>(
    name: &'r OsStr,
    style: Style,
    mut values: impl Iterator<Item = Cow<'r, OsStr>>,
) -> impl Iterator<Item = Piece<'r>> {
    let joined = match style {
        Style::Separate => None,
        Style::Joined => values.next(),
        Style::Commas => Some(Vec::from_iter(&mut values).join(OsStr::new(",")).into()),
    };
    // A keyword's name is two words.
    let (lead, name) = name.split_once(" ").map_or((None, name), |(a, b)| (Some(a), b));
    let names = lead.map(|name| Piece { name, value: None }).into_iter();
    let others = values.map(|value| Piece { name: OsStr::new(""), value: Some(value) });
    names.chain([Piece { name, value: joined }]).chain(others)
}

/// The style in which unsplit values of this `kind` were written.
pub(crate) fn written_style(kind: Kind) -> Style {
    if kind.tail() == Tail::Nothing { Style::Separate } else { Style::Joined }
}

impl<'r> Use<'r> {
    /// Its name in the case that it was written in.
    pub fn written_name(&self) -> &'r OsStr {
        let after_values = self.later_entries().iter().find(|entry| entry.role != Role::Value);
        match after_values.filter(|entry| entry.role == Role::Name) {
            Some(entry) => self.record.texts.get(entry.value),
            None => OsStr::new(self.spelling.name),
        }
    }

    /// The values that the user wrote, with a comma list as one. Those that an alias adds are not
    /// among them, and a joined value that was left out is empty.
    pub fn written_values(&self) -> impl Iterator<Item = &'r OsStr> + use<'r> {
        let (kind, texts) = (self.spelling.kind, &self.record.texts);
        let left_out = (kind.tail() == Tail::ValueIfAny && self.entry.value.is_empty())
            .then_some(Span::default());
        let spans = (kind != Kind::Flag).then(|| self.unsplit_spans()).into_iter().flatten();
        left_out.into_iter().chain(spans).map(|span| texts.get(span))
    }

    /// The words as they were written, without their quotes.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'r>> + use<'r> {
        let style = written_style(self.spelling.kind);
        lay_out(self.written_name(), style, self.written_values().map(Cow::Borrowed))
    }

    /// Its one word, if that still stands in the text with the value right after the name.
    #[inline]
    pub fn word_in_place(&self) -> Option<&'r OsStr> {
        let (spelling, value) = (self.spelling, self.entry.value);
        let is_in_place =
            spelling.is_plain && spelling.kind.is_joined() && !spelling.kind.takes_words();
        let word = || Span { start: value.start - spelling.name.len() as u32, ..value };
        is_in_place.then(|| self.record.texts.get(word()))
    }

    /// The words in the style of the row. An alias is rendered as its target.
    pub fn rendered(&self) -> impl Iterator<Item = Cow<'r, OsStr>> + use<'r> {
        let of_target = self.record.table.spellings_of(self.row).iter();
        let usual = of_target.clone().find(|it| it.negated == self.spelling.negated);
        let (name, kind) = match usual.filter(|_| self.spelling.is_alias()) {
            Some(spelling) => (OsStr::new(spelling.name), spelling.kind),
            None => (self.written_name(), self.spelling.kind),
        };
        let style = self.row.render.filter(|_| kind != Kind::Whole).unwrap_or(kind.style());
        lay_out(name, style, self.values().map(Cow::Borrowed)).map(Piece::into_word)
    }
}
