//! The spellings that a word is near to.

use super::Corrector;
use crate::common::diagnostic::similar::{Nearness, Typed};
use crate::common::value::Scalar;
use crate::table::Status;
use crate::table::data::{Kind, Set, Spelling};

/// The most guesses that are kept. If a word is the start of more names than this, as `-cl-` is, it
/// gets no suggestion at all.
const GUESSES: usize = 8;

/// A deprecated or ignored option is only suggested for a word of at least this length. A shorter
/// word is near to too many names that have nothing to do with it.
const SHORTEST_RETIRED_NAME: usize = 6;

/// How near a word is that runs a name and its value together, such as `-stdc99`. It is a worse
/// guess than a name with one wrong letter, and a better one than a name with more.
const RUN_ON: Nearness = Nearness::Garbled(0);

/// A spelling that a word may have been meant as, and the value that it would then have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub spelling: &'static Spelling,
    /// The value is so many bytes at the end of the word.
    value_len: Option<usize>,
    nearness: Nearness,
    standing: Standing,
    changes_case: bool,
}

/// How fit an option is to be suggested, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Current,
    Retired,
    OfAnotherMode,
}

impl Guess {
    pub fn value<'w>(&self, word: &'w str) -> Option<&'w str> {
        word.get(word.len() - self.value_len?..)
    }

    pub fn is_run_on(&self) -> bool {
        self.nearness == RUN_ON
    }

    pub fn is_truncated(&self) -> bool {
        matches!(self.nearness, Nearness::Truncated(_))
    }

    pub fn is_of_another_mode(&self) -> bool {
        self.standing == Standing::OfAnotherMode
    }

    /// Whether this guess is good enough to be tried if `best` gives no valid word. One that needs
    /// another letter case is not: `--O9` is a bad `-O9`, and does not mean `-o 9`.
    fn rivals(&self, best: &Self) -> bool {
        let is_as_near =
            self.nearness == best.nearness || self.is_truncated() && best.is_truncated();
        (is_as_near && self.standing == best.standing || self.is_run_on())
            && self.changes_case <= best.changes_case
    }
}

impl Corrector<'_> {
    /// The spelling that is nearest to `word`, and then those that are about as near. Internal
    /// options are left out, unless the build takes them.
    pub(super) fn guesses(self, word: &str) -> Vec<Guess> {
        match &self.record.memory {
            Some(memory) => memory.recall(self.record, word, || self.search(word)),
            None => self.search(word),
        }
    }

    fn search(self, word: &str) -> Vec<Guess> {
        let table = self.record.table;
        let unprefixed = word.trim_start_matches(['-', '/']);
        let name_end = unprefixed.find(['=', ',']).unwrap_or(unprefixed.len());
        let name = &unprefixed[..name_end];
        let value_len = unprefixed.get(name_end + 1..).map(str::len);
        let (typed, has_dash) = (Typed::new(name), word.starts_with('-'));

        let mut guesses = Vec::new();
        for spelling in table.spellings {
            let known = spelling.name.trim_end_matches(['=', ',']).trim_start_matches(['-', '/']);
            let nearness = typed.as_ref().and_then(|typed| nearness(typed, known));
            let may_run_on = spelling.kind != Kind::Flag && known.len() < unprefixed.len();
            if known.is_empty() || nearness.is_none() && !may_run_on {
                continue;
            }
            if self.record.hides(spelling) || spelling.exists_in == Set::NONE {
                continue;
            }
            let row = table.row(spelling.owner);
            let standing = match row.status {
                _ if !self.takes(spelling) => Standing::OfAnotherMode,
                Status::Current => Standing::Current,
                _ => Standing::Retired,
            };
            let is_plausible = |&nearness: &Nearness| match nearness {
                Nearness::Restyled => true,
                _ if row.status != Status::Current && name.len() < SHORTEST_RETIRED_NAME => false,
                Nearness::Truncated(_) if row.status != Status::Current => false,
                // Without a dash it is more likely a file, or a piece of a value.
                _ if !has_dash && !name.contains(['-', '_']) => false,
                // `-cl-no-mad-enable` does not mean `-cl-mad-enable`.
                Nearness::Garbled(_) => name.contains("no-") == known.contains("no-"),
                Nearness::Slip | Nearness::Truncated(_) => true,
            };
            if let Some(nearness) = nearness.filter(is_plausible) {
                let changes_case = nearness == Nearness::Restyled && name != known;
                guesses.push(Guess { spelling, value_len, nearness, standing, changes_case });
            }
            if standing == Standing::Current
                && may_run_on
                && (has_dash || spelling.kind == Kind::Joined && spelling.name.ends_with(known))
                && let Some(value) =
                    run_on_value(unprefixed, known, table.row(spelling.row).scalar, has_dash)
            {
                let (value_len, changes_case) = (Some(value.len()), !unprefixed.starts_with(known));
                guesses.push(Guess {
                    spelling,
                    value_len,
                    nearness: RUN_ON,
                    standing,
                    changes_case,
                });
            }
        }
        let rank = |guess: &Guess| {
            let lacks_value = guess.value_len.is_some() == (guess.spelling.kind == Kind::Flag);
            // `-o2` more likely means `-O2` than `-o 2`. Any text fits `-o`, so it says little that
            // `2` does.
            let takes_anything =
                guess.is_run_on() && is_free_text(table.row(guess.spelling.row).scalar);
            (guess.nearness, guess.standing, takes_anything, guess.changes_case, lacks_value)
        };
        let Some(&best) = guesses.iter().min_by_key(|guess| rank(guess)) else { return guesses };
        guesses.retain(|guess| guess.rivals(&best));
        if guesses.len() > GUESSES && guesses.iter().all(Guess::is_truncated) {
            return Vec::new();
        }
        // Only the best few are wanted, so they are picked out and the rest is never sorted.
        let take_best = || {
            let (at, _) = guesses.iter().enumerate().min_by_key(|(_, guess)| rank(guess))?;
            Some(guesses.remove(at))
        };
        std::iter::from_fn(take_best).take(GUESSES).collect()
    }
}

/// How near the typed name is to a `known` one. Leaving out a short first part, as in `-std` for
/// `-cl-std`, counts as one wrong letter.
fn nearness(typed: &Typed, known: &str) -> Option<Nearness> {
    let is_family = |&(family, _): &(&str, &str)| family.len() <= 2 && family != "no";
    let member = known.split_once('-').filter(is_family).and_then(|(_, name)| typed.nearness(name));
    let without_family = member.filter(|&near| near <= Nearness::Slip).map(|_| Nearness::Slip);
    typed.nearness(known).into_iter().chain(without_family).min()
}

/// The value, if `word` is the name `known` run together with one: `--DX`, `-xclc`, `-stdc99`.
fn run_on_value<'w>(word: &'w str, known: &str, of: Scalar, has_dash: bool) -> Option<&'w str> {
    let (name, value) = word.split_at_checked(known.len())?;
    let first = value.chars().next()?;
    let is_name = if has_dash { name.eq_ignore_ascii_case(known) } else { name == known };
    // If the option takes any text, nearly every word could pass for it: `-invalid` for `-I
    // nvalid`, and `INT=1` for `-I NT=1`. So there must be a visible break between name and value.
    let reads_as_one_name = match of {
        Scalar::Text | Scalar::Path if !has_dash => {
            first.is_alphanumeric() || "-=_".contains(first)
        }
        // `DEBUG=1` is not `-DEBUG=1`.
        Scalar::Macro if !has_dash && (value.contains('/') || "AEIOUY".contains(first)) => true,
        _ => is_free_text(of) && (first.is_ascii_lowercase() || "-=".contains(first)),
    };
    (is_name && !reads_as_one_name).then_some(value)
}

fn is_free_text(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Text | Scalar::Macro | Scalar::Path)
}
