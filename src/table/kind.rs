//! Where a spelling has its values.
//!
//! A kind is defined by two facts, in [`Kind::parts`]. All that the engine asks of a kind follows
//! from those two.

#![allow(missing_docs, reason = "public only for generated code")]

use strum::{EnumString, VariantNames};

/// Where a spelling's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// There are none.
    Flag,
    /// One follows the name in the same word.
    Joined,
    /// A comma list follows the name in the same word.
    CommaList,
    /// They are the next so many words.
    Separate(u8),
    /// One follows the name, and so many more are the next words.
    JoinedAndSeparate(u8),
    /// They are all the remaining words.
    Rest,
    /// One may follow the name, and the others are all the remaining words.
    JoinedAndRest,
    /// The word itself is the value.
    Whole,
}

/// What the option's own word holds after the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    Nothing,
    Value,
    /// A value, unless the word ends with the name.
    ValueIfAny,
    CommaList,
}

/// How many of the words after its own an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Following {
    Exactly(u8),
    All,
}

/// How an argument's name and values are laid out as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// The name and the first value are one word, and each other value is a word.
    Joined,
    /// The name is a word, and so is each value.
    Separate,
    /// The name and all values are one word, with commas between the values.
    Commas,
}

impl Kind {
    #[inline]
    const fn parts(self) -> (Tail, Following) {
        match self {
            Self::Flag => (Tail::Nothing, Following::Exactly(0)),
            Self::Joined | Self::Whole => (Tail::Value, Following::Exactly(0)),
            Self::CommaList => (Tail::CommaList, Following::Exactly(0)),
            Self::Separate(count) => (Tail::Nothing, Following::Exactly(count)),
            Self::JoinedAndSeparate(count) => (Tail::Value, Following::Exactly(count)),
            Self::Rest => (Tail::Nothing, Following::All),
            Self::JoinedAndRest => (Tail::ValueIfAny, Following::All),
        }
    }

    #[inline]
    pub(crate) fn tail(self) -> Tail {
        self.parts().0
    }

    #[inline]
    pub(crate) fn following(self) -> Following {
        self.parts().1
    }

    /// Whether a value can follow a name in the same word.
    #[inline]
    pub(crate) fn is_joined(self) -> bool {
        self.tail() != Tail::Nothing && self != Self::Whole
    }

    /// Whether it takes any word after its own.
    #[inline]
    pub(crate) fn takes_words(self) -> bool {
        self.following() != Following::Exactly(0)
    }

    #[inline]
    pub(crate) fn takes_rest(self) -> bool {
        self.following() == Following::All
    }

    /// How many values one use has. `None` if that varies.
    #[inline]
    pub(crate) fn value_count(self) -> Option<usize> {
        match self.parts() {
            (Tail::Nothing, Following::Exactly(count)) => Some(count.into()),
            (Tail::Value, Following::Exactly(count)) => Some(usize::from(count) + 1),
            (Tail::ValueIfAny | Tail::CommaList, _) | (_, Following::All) => None,
        }
    }

    /// Whether one use can give several values.
    #[inline]
    pub(crate) fn is_plural(self) -> bool {
        self.value_count().is_none_or(|count| count > 1)
    }

    /// Whether it is a name with exactly one value, as `-Dx` and `-D x` are.
    #[inline]
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::Joined | Self::Separate(1))
    }

    /// The layout in which it is read back with the same values.
    pub(crate) fn style(self) -> Style {
        match self.tail() {
            Tail::Nothing | Tail::ValueIfAny => Style::Separate,
            Tail::Value => Style::Joined,
            Tail::CommaList => Style::Commas,
        }
    }
}
