//! Which known name a mistyped one was meant to be.

use std::cmp::Reverse;

use crate::limits;

/// How near a typed name is to a known one. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nearness {
    /// Only letter case, `_` for `-` or the leading dashes differ.
    Restyled,
    /// One edit apart.
    Slip,
    /// The typed name stops this many bytes early.
    Truncated(usize),
    /// This many edits apart.
    Garbled(usize),
}

/// A typed name, prepared for comparison with many known ones.
pub(crate) struct Typed(String);

impl Typed {
    /// `None` for a text too long to be any name, which bounds the cost of comparing.
    pub fn new(name: &str) -> Option<Self> {
        (name.len() <= limits::NAME_BYTES).then(|| Self(fold(name)))
    }

    pub fn nearness(&self, known: &str) -> Option<Nearness> {
        let (typed, known) = (self.0.as_str(), fold(known));
        if typed == known {
            return Some(Nearness::Restyled);
        }
        // Any name of one or two letters is an edit or two from all the others.
        let tolerated = match typed.len() {
            0..=2 => return None,
            length => (length / 5).clamp(1, 3),
        };
        let edits = (typed.len().abs_diff(known.len()) <= tolerated)
            .then(|| strsim::osa_distance(typed, &known))
            .filter(|&edits| edits <= tolerated);
        match (edits, known.strip_prefix(typed)) {
            (Some(1), _) => Some(Nearness::Slip),
            (_, Some(missing)) => Some(Nearness::Truncated(missing.len())),
            (edits, None) => edits.map(Nearness::Garbled),
        }
    }
}

fn fold(name: &str) -> String {
    name.replace('_', "-").trim_start_matches('-').to_ascii_lowercase()
}

/// The nearest of the `known` names, if any is near. The first wins a tie.
pub(crate) fn closest<'k>(
    typed: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<&'k str> {
    let typed = Typed::new(typed)?;
    let ranked = known.into_iter().filter_map(|name| Some((typed.nearness(name)?, name)));
    ranked.min_by_key(|&(nearness, _)| nearness).map(|(_, name)| name)
}

/// The one nearest of the `known` values. Values tend to be a letter apart, so the longer common
/// start decides a tie, and none wins if that does not: `CL2.1` gives `CL2.0`, and `CL4.0` nothing.
pub(crate) fn clearly_closest<'k>(
    typed: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<&'k str> {
    let typed = Typed::new(typed)?;
    let rank = |name| {
        let common_start =
            typed.0.bytes().zip(fold(name).bytes()).take_while(|(a, b)| a == b).count();
        Some(((typed.nearness(name)?, Reverse(common_start)), name))
    };
    let mut ranked: Vec<_> = known.into_iter().filter_map(rank).collect();
    ranked.sort_unstable();
    match ranked[..] {
        [(best, _), (second, _), ..] if best == second => None,
        _ => ranked.first().map(|&(_, name)| name),
    }
}
