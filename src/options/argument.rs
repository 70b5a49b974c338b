//! One option as it was written.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::ops::Range;

use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::{Visible, os_str};
use crate::parse::Use;
use crate::parse::words::Piece;
use crate::table::data::Position;
use crate::table::{Descriptor, Key};

/// One option as it was written, with its values. `Display` shows its text, safely escaped.
///
/// Three methods give it back as text. For `--library "a b"`, an alias of `-l<name>`:
///
/// | Method | Gives | Use it to |
/// |---|---|---|
/// | [`text`](Self::text) | `--library "a b"` | quote the user in a message |
/// | [`written_words`](Self::written_words) | `--library`, `a b` | hand it to a tool that takes the same spellings |
/// | [`rendered`](Self::rendered) | `-la b` | hand it to a tool that knows only the usual spelling |
///
/// For all arguments at once there are [`Options::raw`](super::Options::raw), the input unchanged,
/// and [`Options::to_args`](super::Options::to_args), words that parse to an equal result.
#[derive(Clone, Copy)]
pub struct Argument<'o, Id> {
    id: Id,
    pub(crate) used: Use<'o>,
}

impl<'o, Id: Key> Argument<'o, Id> {
    #[inline]
    pub(crate) fn new(used: Use<'o>) -> Option<Self> {
        Some(Self { id: Id::from_descriptor(used.record.descriptor(used.spelling.row))?, used })
    }

    /// Which option it is.
    pub fn id(&self) -> Id {
        self.id
    }

    /// What the table says about the option.
    pub fn descriptor(&self) -> Descriptor {
        self.used.record.descriptor(self.used.spelling.row)
    }

    /// The alias that it was written as, if any. [`Self::id`] is then the alias's target.
    pub fn alias(&self) -> Option<Id> {
        let spelling = Some(self.used.spelling).filter(|spelling| spelling.is_alias())?;
        Id::from_descriptor(self.used.record.descriptor(spelling.owner))
    }

    /// The name that it was written with, such as `-fno-inline`. Empty for an input.
    pub fn name(&self) -> &'static str {
        self.used.spelling.name
    }

    /// Whether it was written with `no-`.
    pub fn is_negated(&self) -> bool {
        self.used.spelling.negated
    }

    /// Its values, without their quotes. A comma list is split into its items.
    pub fn values(&self) -> impl Iterator<Item = &'o OsStr> + use<'o, Id> {
        self.used.values()
    }

    /// Its words as they were written, without their quotes: `-l m` gives two, and `-lm` one. A flag
    /// from a cluster gives its own name, as a word.
    pub fn written_words(&self) -> impl Iterator<Item = Cow<'o, OsStr>> + use<'o, Id> {
        self.used.pieces().map(Piece::into_word)
    }

    /// Its words for another tool: an alias as its target, and laid out as the row's `render` says.
    pub fn rendered(&self) -> impl Iterator<Item = Cow<'o, OsStr>> + use<'o, Id> {
        self.used.rendered()
    }

    /// Notes that the program has dealt with it, so that it is no longer
    /// [unclaimed](super::Claiming::unclaimed).
    pub fn claim(&self) {
        self.used.entry.claim.make();
    }

    /// An error of the program's own, which points at this argument and is shown as the parser's
    /// are. Its code is `invalid-value`.
    pub fn error(&self, message: impl fmt::Display) -> Diagnostic {
        self.diagnostic(Code::InvalidValue, &message)
    }

    /// A warning of the program's own, which points at this argument. Its code is `discouraged-option`.
    pub fn warning(&self, message: impl fmt::Display) -> Diagnostic {
        self.diagnostic(Code::DiscouragedOption, &message)
    }

    fn diagnostic(&self, code: Code, message: &dyn fmt::Display) -> Diagnostic {
        let message = Visible(message.to_string().as_bytes()).to_string();
        Diagnostic::new(code, message).at(self.used.location())
    }

    /// Whether no query has claimed this argument, and the table does nothing with it either.
    pub(crate) fn needs_claim(&self) -> bool {
        let row = self.used.row;
        let is_for_table = row.stores()
            || !row.forwards.is_empty()
            || matches!(row.position, Some(Position::Save | Position::Restore))
            || row.is_ignored();
        !is_for_table && !self.used.entry.claim.is_made()
    }

    /// Its text as it stands in its source, quotes included.
    pub fn text(&self) -> &'o OsStr {
        os_str(self.used.written())
    }

    /// Where it came from: `options`, `arguments`, `profile`, a variable's name or a file's path.
    pub fn source(&self) -> &'o str {
        self.used.record.texts.store.place(self.used.entry.span).0
    }

    /// Its bytes in that source. The elements of an array count as joined by single spaces.
    pub fn span(&self) -> Range<usize> {
        self.used.record.texts.store.place(self.used.entry.span).1
    }
}

impl<Id> fmt::Display for Argument<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Visible(self.used.written()).to_string())
    }
}

impl<Id: Key> fmt::Debug for Argument<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Argument")
            .field("id", &self.id)
            .field("text", &self.text())
            .field("source", &self.source())
            .field("span", &self.span())
            .finish()
    }
}
