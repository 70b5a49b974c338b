//! One parse from start to end, and the ways to check a record again.

use super::apply::{apply, apply_from};
use super::decode::decode;
use super::request::Request;
use super::source::Word;
use super::{Record, Seen, Trust, Use, refusal};
use crate::common::diagnostic::Diagnostics;
use crate::common::value::Value;
use crate::table::data::Set;
use crate::table::schema::Fields;

impl Request {
    /// Fills `record`, and stores its options in `fields`.
    ///
    /// `elements` are the words of an array. Without them, the record's input is a command string.
    pub fn run<'a>(
        &self,
        elements: Option<&[Word]>,
        record: &mut Record<'a>,
        fields: &mut dyn Fields<'a>,
        seen: &mut Seen,
    ) -> Result<(), Diagnostics> {
        self.scan(elements, record)?;
        if record.table.derived.with_submodes.meets(record.accepting) {
            record.choose_submode();
        }
        apply(record, fields, seen)
    }
}

impl<'a> Record<'a> {
    /// Enters the first submode whose option the entries turn on.
    #[inline(never)]
    pub fn choose_submode(&mut self) {
        let chosen = self.submodes().find(|(_, submode)| self.turns_on(submode.when));
        if let Some((index, _)) = chosen {
            self.accepting = Set::of(index);
        }
    }

    /// Drops all but the options that count `despite_errors`, such as `--help`. Gives whether there
    /// are any; if not, nothing changes.
    #[cold]
    pub fn keep_despite_errors(&mut self) -> bool {
        let counts = |used: &Use<'_>| {
            let is_on = |value: Option<Value<'_>>| !used.turns_off(value.as_ref());
            used.row.despite_errors
                && self.admits(used.spelling)
                && decode(used, &self.texts).is_ok_and(is_on)
        };
        let mut kept = Vec::new();
        for used in self.uses().filter(counts) {
            kept.extend_from_slice(used.entries());
        }
        let has_any = !kept.is_empty();
        if has_any {
            self.entries = kept;
        }
        has_any
    }

    /// Checks a record that is not applied on its own, such as the new words of an edit. It reports
    /// words that are no option and options that lack their values, or else those that need trust.
    pub fn check_words(&self) -> Result<(), Diagnostics> {
        let mut errors = Diagnostics::default();
        (0..self.entries.len()).for_each(|at| refusal::irregular_entry(self, at, &mut errors));
        if errors.is_empty() && self.trust == Trust::None {
            refusal::privileged_options(self, &mut errors);
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Checks the entries as they are now, and stores them in fresh variables.
    #[cold]
    pub fn apply(&self, fields: &mut dyn Fields<'a>, seen: &mut Seen) -> Result<(), Diagnostics> {
        apply_from(0, self, fields, seen)
    }
}
