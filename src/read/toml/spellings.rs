//! The spellings of all rows, no two of which may claim the same word in the same mode.

use std::collections::HashMap;

use super::convention::Convention;
use super::pattern::{self, Pattern, Written};
use super::scope::Scope;
use super::whole::OtherModes;
use crate::common::diagnostic::Code;
use crate::common::keep::keep_str;
use crate::common::limits;
use crate::common::text::quoted;
use crate::table::data::{Kind, RowIndex, Set, Spelling, SpellingIndex, Syntax};

pub(super) struct Spellings {
    pub all: Vec<Spelling>,
    pub input: Option<SpellingIndex>,
    pub unknown: Option<SpellingIndex>,
    any_case: bool,
    other_modes: OtherModes,
    /// For each name, and whether a value is joined to it: who has it, and in which modes.
    claims: HashMap<(String, bool), Vec<(RowIndex, Set)>>,
    convention: Convention,
    is_past_limit: bool,
}

impl Spellings {
    /// `rows` are the patterns of each option, with its modes.
    pub fn new<'p>(
        syntax: Syntax,
        other_modes: OtherModes,
        rows: impl Iterator<Item = (&'p [Pattern<'p>], Set)>,
    ) -> Self {
        let rows = rows.map(|(patterns, modes)| (patterns, other_modes.matching(modes)));
        Self {
            all: Vec::new(),
            input: None,
            unknown: None,
            any_case: syntax.any_case,
            other_modes,
            claims: HashMap::new(),
            convention: Convention::new(syntax, rows),
            is_past_limit: false,
        }
    }

    /// What the table's `long_names` adds to the `patterns` of a row that has these `modes`.
    pub fn implied<'f>(&self, patterns: &[Pattern<'f>], modes: Set) -> Vec<Pattern<'f>> {
        self.convention.implied(patterns, self.other_modes.matching(modes))
    }

    /// Adds the spellings of a row that has these `modes`, and returns where they lie.
    pub fn add<'p>(
        &mut self,
        row: RowIndex,
        modes: Set,
        patterns: impl Iterator<Item = &'p Pattern<'p>>,
        scope: &Scope,
    ) -> (SpellingIndex, SpellingIndex) {
        let first = self.next_index();
        for pattern in patterns {
            if self.is_past_limit || !self.has_room(pattern) {
                break;
            }
            let exists_in = self.modes_of(pattern, modes, scope);
            let claim = |written| self.claim(row, exists_in, pattern.text, written);
            if let Some(rival) = pattern.written.iter().filter_map(claim).last() {
                let rival = scope.options.list[usize::from(rival)];
                let message = format!("the spelling {} is used twice", quoted(pattern.text));
                let hint = format!("option '{rival}' has it too; remove one");
                pattern.node.fail::<()>(Code::Duplicate, message, hint);
            }
        }
        (first, self.next_index())
    }

    fn has_room(&mut self, pattern: &Pattern<'_>) -> bool {
        self.is_past_limit = self.all.len() + pattern.written.len() > limits::TABLE_SPELLINGS;
        if self.is_past_limit {
            let limit = limits::TABLE_SPELLINGS;
            let message = format!("there are more spellings than the limit of {limit}");
            pattern.node.fail::<()>(Code::LimitExceeded, message, "split the table");
        }
        !self.is_past_limit
    }

    /// The modes in which a word can match `pattern`, whose option has the modes `of_row`.
    fn modes_of(&self, pattern: &Pattern<'_>, of_row: Set, scope: &Scope) -> Set {
        match (self.other_modes, pattern.modes) {
            (OtherModes::Refused, None) => Set::ALL,
            (OtherModes::Absent, own) | (OtherModes::Refused, own @ Some(_)) => {
                let own = own.map_or(Set::ALL, |node| scope.modes.labels.set(node));
                scope.modes.without_submodes(Set(of_row.0 & own.0))
            }
        }
    }

    /// Adds one spelling of `row`. Returns the row that has the same one already, if any does.
    fn claim(
        &mut self,
        row: RowIndex,
        modes: Set,
        pattern: &str,
        written: &Written,
    ) -> Option<RowIndex> {
        let (index, name) = (self.next_index(), keep_str(written.name.as_str()));
        // A keyword is reached through its option, and never matches a word by itself.
        let exists_in = if written.is_keyword() { Set::NONE } else { modes };
        self.all.push(Spelling::declared(name, row, written.kind, written.negated, exists_in));
        if written.kind == Kind::Whole {
            let place =
                if pattern == pattern::UNKNOWN { &mut self.unknown } else { &mut self.input };
            return place.replace(index).map(|earlier| self.all[usize::from(earlier)].owner);
        }
        let claims = self.claims.entry(written.claim(self.any_case)).or_default();
        let rival = claims.iter().find(|(_, taken)| taken.meets(modes)).map(|&(rival, _)| rival);
        if rival.is_none() && modes != Set::NONE {
            claims.push((row, modes));
        }
        rival
    }

    fn next_index(&self) -> SpellingIndex {
        self.all.len() as SpellingIndex
    }
}
