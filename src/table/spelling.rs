//! One way to write an option. This is all that matching reads; it never looks at a row.

#![allow(missing_docs, reason = "public only for generated code")]

use super::kind::Kind;
use super::set::Set;

/// A position among a table's rows.
pub type RowIndex = u16;

/// A position among a table's spellings.
pub type SpellingIndex = u16;

/// A name, and the way that values follow it. A pattern such as `-f[no-]x` or `-a[=<n>]` gives several.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// With its prefix, and with the `=` or `,` that ends it. It is empty for inputs and unknown
    /// options. A keyword has its option and a space before it, as in `-z now`.
    pub name: &'static str,
    /// The row that declares this spelling.
    pub owner: RowIndex,
    pub kind: Kind,
    pub negated: bool,
    /// The modes in which a word can match it. In the others it does not exist.
    pub exists_in: Set,

    // `derive` works out the rest.
    /// The option that it yields: the owner, or the owner's target if the owner is an alias.
    pub row: RowIndex,
    /// The modes and submodes that accept it once it has matched.
    pub accepted_in: Set,
    /// Whether a joined value may start with `=`, and any value may be empty.
    pub literal: bool,
    /// Whether it leaves a word that looks like a long option unmatched.
    /// This holds for the `-e<symbol>` that GNU's convention adds to `-e <symbol>`.
    pub spares_long_words: bool,
    /// Whether its name and values are simply the words as they stand: nothing is trimmed, added,
    /// or matched in another case or as a keyword.
    pub is_plain: bool,
    /// Whether a use can draw a warning.
    pub may_warn: bool,
    pub work: Work,
    /// The sinks that its option forwards to.
    pub sinks: Set,
    /// The sinks that get one argument for each use: the name, with any value joined to it.
    pub verbatim_sinks: Set,
    /// The set of the letters in its name, by which a search for suggestions passes over most names.
    pub letters: u32,
}

/// What a parse has to do for a use of a spelling, once that is matched and accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Without `repr`, the tag would share a byte with the `bool`, which makes each `match` slower.
#[repr(u8)]
pub enum Work {
    /// Nothing: it changes no variable, and any value will do.
    None,
    /// See that its one value is not empty.
    CheckNotEmpty,
    /// See that its one value starts as a macro does.
    CheckMacro,
    /// Store this in its variable.
    StoreBool(bool),
    /// Find its one value among those of its enum, and store that in its variable.
    StoreChoice,
    /// Decode its values and store them, and do whatever else its row asks for.
    All,
}

impl Spelling {
    /// A spelling as a table declares it, with nothing derived yet.
    #[allow(dead_code, reason = "only the features that load tables call it")]
    pub(crate) fn declared(
        name: &'static str,
        owner: RowIndex,
        kind: Kind,
        negated: bool,
        exists_in: Set,
    ) -> Self {
        Self {
            name,
            owner,
            kind,
            negated,
            exists_in,
            row: owner,
            accepted_in: Set::NONE,
            literal: false,
            spares_long_words: false,
            is_plain: false,
            may_warn: false,
            work: Work::All,
            sinks: Set::NONE,
            verbatim_sinks: Set::NONE,
            letters: 0,
        }
    }

    #[inline]
    pub(crate) fn is_alias(&self) -> bool {
        self.owner != self.row
    }

    /// Whether the matching word is the whole use, as `-g` and `-DA` are, and `is_plain` holds.
    #[inline]
    pub(crate) fn is_one_word(&self) -> bool {
        self.is_plain && !self.kind.takes_words()
    }

    /// For a keyword such as `-z now`: the option before it, and the keyword.
    pub(crate) fn keyword(&self) -> Option<(&'static str, &'static str)> {
        self.name.split_once(' ')
    }
}
