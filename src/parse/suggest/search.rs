//! Searching a table for the spellings that a word is near to.

use crate::common::diagnostic::similar::{Nearness, TypedName, letters};
use crate::common::value::Scalar;
use crate::parse::Record;
use crate::parse::guess::{Guess, Question, RUN_ON, Standing};
use crate::table::Status;
use crate::table::data::{BuildKind, Kind, Set, Spelling};

/// The most guesses that are kept. If a word is the start of more names than this, as `-cl-` is, it
/// gets no suggestion at all.
const GUESSES: usize = 8;

/// A deprecated or ignored option is only suggested for a word of at least this length. A shorter
/// word is near to too many names that have nothing to do with it.
const SHORTEST_RETIRED_NAME: usize = 6;

/// The spelling that is nearest to `word`, and then those that are about as near. Internal options
/// are left out, unless the build takes them.
pub(super) fn guesses(record: &Record<'_>, word: &str) -> Vec<Guess> {
    let search = || Search::new(record, word).run();
    let Some(memory) = &record.memory else { return search() };
    let question = Question {
        word: word.to_owned(),
        mode: record.mode,
        accepting: record.accepting.0,
        is_internal: record.build == BuildKind::Internal,
    };
    memory.recall(question, search)
}

/// Whether `spelling` may be written here. An option that selects a submode only has to be allowed
/// in that submode.
pub(super) fn takes(record: &Record<'_>, spelling: &Spelling) -> bool {
    let selects_own_submode = || {
        record.submodes().any(|(place, submode)| {
            submode.when == spelling.row && spelling.accepted_in.contains(place)
        })
    };
    spelling.exists_in.contains(record.mode)
        && (record.admits(spelling) || !record.hides(spelling) && selects_own_submode())
}

/// A name without its prefix, and without the `=` or `,` that ends it: `std` for `--std=`.
#[inline]
pub(super) fn stem(spelling: &Spelling) -> &'static [u8] {
    let mut name = spelling.name.as_bytes();
    while let [b'-' | b'/', rest @ ..] = name {
        name = rest;
    }
    while let [rest @ .., b'=' | b','] = name {
        name = rest;
    }
    name
}

/// One word, taken apart once for comparison with every spelling.
struct Search<'s> {
    record: &'s Record<'s>,
    /// Its leading dashes or slashes.
    prefix: &'s str,
    unprefixed: &'s str,
    /// What comes before the first `=` or `,` of `unprefixed`.
    name: &'s str,
}

impl<'s> Search<'s> {
    fn new(record: &'s Record<'s>, word: &'s str) -> Self {
        let unprefixed = word.trim_start_matches(['-', '/']);
        let name = &unprefixed[..unprefixed.find(['=', ',']).unwrap_or(unprefixed.len())];
        Self { record, prefix: &word[..word.len() - unprefixed.len()], unprefixed, name }
    }

    fn has_dash(&self) -> bool {
        self.prefix.starts_with('-')
    }

    /// Nearly every spelling is far from the word, and is ruled out by its letters before its name
    /// is read. That keeps a refusal cheap.
    fn run(&self) -> Vec<Guess> {
        let (spellings, mut guesses) = (self.record.table.spellings, Vec::new());
        if let Some(typed) = &TypedName::new(self.name) {
            let candidates =
                spellings.iter().filter(|it| typed.may_be_near(it.letters, it.name.len()));
            guesses.extend(candidates.filter_map(|it| self.as_misspelt(it, typed)));
        }
        let in_word = letters(self.unprefixed);
        let candidates =
            spellings.iter().filter(|it| it.letters & !in_word == 0 && it.kind != Kind::Flag);
        guesses.extend(candidates.filter_map(|it| self.as_run_on(it)));
        self.best_of(guesses)
    }

    /// `None` for a spelling that must not be mentioned.
    fn standing(&self, spelling: &Spelling) -> Option<Standing> {
        match self.record.table.row(spelling.owner).status {
            _ if self.record.hides(spelling) || spelling.exists_in == Set::NONE => None,
            _ if !takes(self.record, spelling) => Some(Standing::OfAnotherMode),
            Status::Current => Some(Standing::Current),
            _ => Some(Standing::Retired),
        }
    }

    /// The guess that the word's name is that of `spelling`, if that is plausible.
    #[inline(never)]
    fn as_misspelt(&self, spelling: &'static Spelling, typed: &TypedName) -> Option<Guess> {
        let (name, nearness) = (self.name, nearness(typed, stem(spelling))?);
        let is_retired = self.record.table.row(spelling.owner).status != Status::Current;
        let is_plausible = match nearness {
            Nearness::Restyled => true,
            _ if is_retired && name.len() < SHORTEST_RETIRED_NAME => false,
            Nearness::Truncated(_) if is_retired => false,
            // Without a dash the word is more likely a file, or a piece of a value.
            _ if !self.has_dash() && !name.contains(['-', '_']) => false,
            // `-cl-no-mad-enable` does not mean `-cl-mad-enable`.
            Nearness::Garbled(_) => name.contains("no-") == spelling.name.contains("no-"),
            Nearness::Slip | Nearness::Truncated(_) => true,
        };
        let standing = is_plausible.then(|| self.standing(spelling))??;
        let value_len = self.unprefixed.get(name.len() + 1..).map(str::len);
        let changes_case = nearness == Nearness::Restyled && name.as_bytes() != stem(spelling);
        Some(Guess { spelling, value_len, nearness, standing, changes_case })
    }

    /// The guess that the word is `spelling` run together with a value: `--DX`, `-xclc`, `-stdc99`,
    /// or `-std:c17`, where the colon stands for the separator.
    #[inline(never)]
    fn as_run_on(&self, spelling: &'static Spelling) -> Option<Guess> {
        let (known, has_dash) = (stem(spelling), self.has_dash());
        let (name, value) = self.unprefixed.split_at_checked(known.len())?;
        let changes_case = name.as_bytes() != known;
        let is_name = match has_dash {
            true => name.as_bytes().eq_ignore_ascii_case(known),
            false => {
                !changes_case && spelling.kind == Kind::Joined && spelling.name.ends_with(name)
            }
        };
        let first = value.chars().next().filter(|_| is_name && !name.is_empty())?;
        // If the option takes any text, nearly every word could pass for it: `-invalid` for `-I
        // nvalid`, and `INT=1` for `-I NT=1`. So there must be a visible break between name and value.
        let reads_as_one_name = match self.record.table.row(spelling.row).scalar {
            Scalar::Text | Scalar::Path if !has_dash => {
                first.is_alphanumeric() || "-=_".contains(first)
            }
            // `DEBUG=1` is not `-DEBUG=1`.
            Scalar::Macro if !has_dash && (value.contains('/') || "AEIOUY".contains(first)) => true,
            of => of.is_text() && (first.is_ascii_lowercase() || "-=".contains(first)),
        };
        let standing = self.standing(spelling)?;
        let value_len = Some(value.len() - usize::from(has_dash && first == ':'));
        let guess = Guess { spelling, value_len, nearness: RUN_ON, standing, changes_case };
        (standing == Standing::Current && !reads_as_one_name).then_some(guess)
    }

    /// The best of the `guesses`, and then its rivals. A name with several prefixes counts once.
    fn best_of(&self, mut guesses: Vec<Guess>) -> Vec<Guess> {
        let Some(&best) = guesses.iter().min_by_key(|guess| self.rank(guess)) else {
            return guesses;
        };
        guesses.retain(|guess| rivals(guess, &best));
        let are_all_truncated = guesses.iter().all(Guess::is_truncated);

        // Only the best few are wanted, so they are picked out and the rest is never sorted.
        let mut picked = Vec::new();
        while picked.len() < GUESSES
            && let Some(&next) = guesses.iter().min_by_key(|guess| self.rank(guess))
        {
            guesses.retain(|other| !differ_only_in_prefix(other, &next));
            picked.push(next);
        }
        if are_all_truncated && !guesses.is_empty() { Vec::new() } else { picked }
    }

    /// A smaller rank is a better guess.
    fn rank(&self, guess: &Guess) -> impl Ord + use<> {
        let Guess { spelling, value_len, nearness, standing, changes_case } = *guess;
        let lacks_value = value_len.is_some() == (spelling.kind == Kind::Flag);
        // `-o2` more likely means `-O2` than `-o 2`. Any text fits `-o`, so it says little that `2`
        // does.
        let takes_anything =
            guess.is_run_on() && self.record.table.row(spelling.row).scalar.is_text();
        let after_prefix = spelling.name.strip_prefix(self.prefix);
        let changes_prefix = after_prefix.is_none_or(|rest| rest.starts_with(['-', '/']));
        (nearness, standing, takes_anything, changes_case, lacks_value, changes_prefix)
    }
}

/// Whether `guess` is good enough to be tried if `best` gives no valid word. One that needs another
/// letter case is not: `--O9` is a bad `-O9`, and does not mean `-o 9`.
fn rivals(guess: &Guess, best: &Guess) -> bool {
    let is_as_near = guess.nearness == best.nearness || guess.is_truncated() && best.is_truncated();
    (is_as_near && guess.standing == best.standing || guess.is_run_on())
        && guess.changes_case <= best.changes_case
}

fn differ_only_in_prefix(a: &Guess, b: &Guess) -> bool {
    let use_of = |it: &Guess| (it.spelling.owner, it.spelling.kind, it.value_len);
    use_of(a) == use_of(b) && stem(a.spelling) == stem(b.spelling)
}

/// How near the typed name is to a `known` one. Leaving out a short first part, as in `-std` for
/// `-cl-std`, counts as one wrong letter.
fn nearness(typed: &TypedName, known: &[u8]) -> Option<Nearness> {
    let whole = typed.nearness(known);
    match known {
        [] => None,
        [b'n', b'o', b'-', ..] => whole,
        [_, b'-', member @ ..] | [_, _, b'-', member @ ..]
            if typed.nearness(member).is_some_and(|near| near <= Nearness::Slip) =>
        {
            Some(whole.map_or(Nearness::Slip, |whole| whole.min(Nearness::Slip)))
        }
        _ => whole,
    }
}
