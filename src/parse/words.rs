//! A use as words again: as it was written, or as the table renders it.

use std::borrow::Cow;
use std::ffi::OsStr;

use clap_lex::OsStrExt;

use super::Use;
use super::record::{Entry, Role};
use crate::common::text::is_blank;
use crate::parse::source::Span;
use crate::table::data::{Kind, Spelling, Style};
use crate::table::kind::Tail;

/// One word: a name, a value, or a name with a value joined to it. The two are kept apart because
/// only a value ever needs quotes.
#[derive(Clone, Debug)]
pub(crate) struct Piece<'r> {
    pub name: &'r OsStr,
    pub value: Option<Cow<'r, OsStr>>,
}

impl<'r> Piece<'r> {
    /// A word that has no name.
    pub fn whole(word: Cow<'r, OsStr>) -> Self {
        Self { name: OsStr::new(""), value: Some(word) }
    }

    pub fn into_word(self) -> Cow<'r, OsStr> {
        match self.value {
            Some(value) if self.name.is_empty() => value,
            Some(value) if !value.is_empty() => [self.name, &value].join(OsStr::new("")).into(),
            _ => self.name.into(),
        }
    }
}

/// The style in which unsplit values of this `kind` were written.
pub(crate) fn written_style(kind: Kind) -> Style {
    if kind.tail() == Tail::Nothing { Style::Separate } else { Style::Joined }
}

impl<'r> Use<'r> {
    /// Its own entry, and those after it that belong to it.
    pub fn entries(&self) -> &'r [Entry] {
        let belongs = |entry: &&Entry| {
            matches!(entry.role, Role::Value | Role::Name | Role::Keyword | Role::AfterDashes)
        };
        let count = self.later_entries().iter().take_while(belongs).count();
        &self.record.entries[self.index..=self.index + count]
    }

    /// The texts of those of its entries that have this `role`.
    fn notes(&self, role: Role) -> impl Iterator<Item = &'r OsStr> + use<'r> {
        let texts = &self.record.texts;
        self.entries().iter().filter(move |it| it.role == role).map(|it| texts.get(it.value))
    }

    /// Whether it is an input that was written after `--`.
    pub fn follows_end_of_options(&self) -> bool {
        self.notes(Role::AfterDashes).next().is_some()
    }

    /// Its name in the case that it was written in.
    pub fn written_name(&self) -> &'r OsStr {
        self.notes(Role::Name).next().unwrap_or(OsStr::new(self.spelling.name))
    }

    /// Its joined value with the blanks that `trim` has dropped, if there were any.
    pub fn untrimmed_value(&self) -> Option<&'r OsStr> {
        let Use { spelling, entry, record, .. } = *self;
        if !(self.row.trim && spelling.kind.is_joined() && spelling.keyword().is_none()) {
            return None;
        }
        // The blanks still stand between the name and the value.
        let is_after_blank = |&start: &u32| {
            let before = Span { start: start.saturating_sub(1), end: start };
            record.texts.bytes(before).first().is_some_and(|&byte| is_blank(byte))
        };
        let start = (0..=entry.value.start).rev().find(|start| !is_after_blank(start))?;
        (start < entry.value.start).then(|| record.texts.get(Span { start, ..entry.value }))
    }

    /// The values that the user wrote, with a comma list as one. Values that an alias adds are not
    /// included. A joined value that was left out is given as empty.
    pub fn written_values(&self) -> impl Iterator<Item = &'r OsStr> + use<'r> {
        let (kind, texts) = (self.spelling.kind, &self.record.texts);
        let left_out = (kind.tail() == Tail::ValueIfAny && self.entry.value.is_empty())
            .then_some(Span::default());
        let spans = (kind != Kind::Flag).then(|| self.unsplit_spans()).into_iter().flatten();
        left_out.into_iter().chain(spans).map(|span| texts.get(span))
    }

    /// The words as they were written, without their quotes.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'r>> + use<'r> {
        let (name, style) = (self.written_name(), written_style(self.spelling.kind));
        let is_keyword = self.notes(Role::Keyword).next().is_some();
        let laid_out = (!is_keyword)
            .then(|| self.lay_out(name, style, self.written_values().map(Cow::Borrowed)));
        let of_keyword = self.notes(Role::Keyword).map(|word| Piece::whole(word.into()));
        let used = *self;
        of_keyword.chain(laid_out.into_iter().flatten().flat_map(move |it| used.kept_apart(it)))
    }

    /// Its one word, if that still stands in the text with a value right after the name.
    #[inline]
    pub fn word_in_place(&self) -> Option<&'r OsStr> {
        let (spelling, value) = (self.spelling, self.entry.value);
        let is_one_word =
            spelling.is_plain && spelling.kind.is_joined() && !spelling.kind.takes_words();
        let word = || Span { start: value.start - spelling.name.len() as u32, ..value };
        (is_one_word && !value.is_empty()).then(|| self.record.texts.get(word()))
    }

    /// `name` and the `values` as words, in this `style`.
    pub fn lay_out<V: Iterator<Item = Cow<'r, OsStr>>>(
        &self,
        name: &'r OsStr,
        style: Style,
        mut values: V,
    ) -> impl Iterator<Item = Piece<'r>> + use<'r, V> {
        let joined = match style {
            Style::Separate => None,
            Style::Joined => values.next(),
            Style::Commas => Some(Vec::from_iter(&mut values).join(OsStr::new(",")).into()),
        };
        let (first, second) = match name.split_once(" ") {
            // The name of a keyword is two words, as in `-z now`, unless the table has only `-znow`.
            Some((lead, name)) if self.takes_next_word(lead) => {
                (Some(Piece { name: lead, value: None }), Piece { name, value: joined })
            }
            Some((lead, name)) => {
                (None, Piece { name: lead, value: Some(Piece { name, value: joined }.into_word()) })
            }
            None => (None, Piece { name, value: joined }),
        };
        first.into_iter().chain([second]).chain(values.map(Piece::whole))
    }

    /// Whether the word `name` is an option whose value is the next word.
    fn takes_next_word(&self, name: &OsStr) -> bool {
        let is_separate = |it: &Spelling| !it.kind.is_joined() && it.kind.takes_words();
        self.record.matcher().named(name.as_encoded_bytes(), is_separate).is_some()
    }

    /// `piece`, as two words if its empty value would otherwise vanish: a mere `-I` would take the
    /// next word for its value.
    fn kept_apart(&self, piece: Piece<'r>) -> impl Iterator<Item = Piece<'r>> + use<'r> {
        let has_empty_value = piece.value.as_ref().is_some_and(|value| value.is_empty());
        let needs_word = has_empty_value && self.takes_next_word(piece.name);
        [piece].into_iter().chain(needs_word.then(|| Piece::whole(Cow::default())))
    }

    /// The words in the style of the row, as LLVM renders them. An alias is rendered as its target.
    pub fn rendered(&self) -> impl Iterator<Item = Cow<'r, OsStr>> + use<'r> {
        self.rendered_pieces().map(Piece::into_word)
    }

    /// Like [`Self::rendered`], but an empty value is never lost.
    pub fn forwarded(&self) -> impl Iterator<Item = Cow<'r, OsStr>> + use<'r> {
        let used = *self;
        self.rendered_pieces().flat_map(move |it| used.kept_apart(it)).map(Piece::into_word)
    }

    fn rendered_pieces(&self) -> impl Iterator<Item = Piece<'r>> + use<'r> {
        let of_target = self.record.table.spellings_of(self.row).iter();
        let usual = of_target.clone().find(|it| it.negated == self.spelling.negated);
        let (name, kind) = match usual.filter(|_| self.spelling.is_alias()) {
            Some(spelling) => (OsStr::new(spelling.name), spelling.kind),
            None => (self.written_name(), self.spelling.kind),
        };
        let style = self.row.render.filter(|_| kind != Kind::Whole).unwrap_or(kind.style());
        self.lay_out(name, style, self.values().map(Cow::Borrowed))
    }
}
