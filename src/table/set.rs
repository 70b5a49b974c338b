//! A set of up to 32 modes, sinks, stages or tags, as the bits of one word.

#![allow(missing_docs, reason = "public only for generated code")]

/// A set of modes, sinks, stages or tags, by their positions in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(pub u32);

impl Set {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn of(index: usize) -> Self {
        Self(u32::try_from(index).ok().and_then(|index| 1u32.checked_shl(index)).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.meets(Self::of(index))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.last().map_or(0, |last| last + 1)).filter(move |&index| self.contains(index))
    }

    pub(crate) fn last(self) -> Option<usize> {
        self.0.checked_ilog2().map(|index| index as usize)
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | Self::of(index).0))
    }
}
