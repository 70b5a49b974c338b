//! When an option counts as turned off, as `-fno-x` or `-x=0` does. Effects, constraints, submodes,
//! `ignore_environment` and cache keys all use this one definition.

use super::decode::decode;
use super::replay::replay_options;
use super::{Bits, Record, Seen, Use};
use crate::common::value::{Scalar, Value};
use crate::table::ValueNeed;
use crate::table::data::{Row, RowIndex, Shape, TableData};
use crate::table::schema::Fields;

/// Whether an option that holds `value` is turned off.
#[inline]
fn is_off(table: &TableData, row: &Row, value: &Value<'_>) -> bool {
    match *value {
        // A flag such as `--no-header` is on when it has stored `false`.
        Value::Bool(on) => {
            on == (row.info.value_need() == ValueNeed::Disallowed
                && row.stores_when_bare(&Value::Bool(false)))
        }
        Value::Absent => !row.stores_when_bare(value),
        Value::Mask(0) => table.spellings_of(row).iter().any(|spelling| spelling.negated),
        _ => false,
    }
}

/// The last use of each option that a parse has written.
pub(crate) struct LastUses<'r> {
    record: &'r Record<'r>,
    /// The options that were seen, in the order of the table, each with the index of its last use.
    places: Vec<(RowIndex, Option<usize>)>,
}

impl<'r> LastUses<'r> {
    pub fn new(record: &'r Record<'r>, seen: &Seen) -> Self {
        let mut places: Vec<_> = seen.rows().map(|row| (row, None)).collect();
        for used in record.uses().filter(|used| seen.written.contains(used.spelling.row)) {
            if let Ok(at) = places.binary_search_by_key(&used.spelling.row, |place| place.0) {
                places[at].1 = Some(used.index);
            }
        }
        Self { record, places }
    }

    pub fn get(&self, row: RowIndex) -> Option<Use<'r>> {
        let at = self.places.binary_search_by_key(&row, |place| place.0).ok()?;
        Some(self.record.use_at(self.places[at].1?))
    }

    /// Whether the option's variable is off. For an option without a variable: whether its last
    /// use turns it off, or it has no use. `get` reads a variable.
    pub fn ends_off<'v>(
        &self,
        index: RowIndex,
        get: impl FnOnce(RowIndex) -> Option<Value<'v>>,
    ) -> bool {
        let (table, row) = (self.record.table, self.record.table.row(index));
        match row.variable {
            Some(variable) => {
                variable.shape != Shape::List
                    && get(index).is_some_and(|it| is_off(table, row, &it))
            }
            None => self.get(index).is_none_or(|used| {
                let is_switch = row.scalar == Scalar::Bool;
                let value = is_switch.then(|| decode(&used, &self.record.texts).ok()?).flatten();
                used.turns_off(value.as_ref())
            }),
        }
    }
}

impl Use<'_> {
    /// Whether this use, whose value is `value`, turns its option off.
    #[inline]
    pub fn turns_off(&self, value: Option<&Value<'_>>) -> bool {
        self.spelling.negated || value.is_some_and(|it| is_off(self.record.table, self.row, it))
    }
}

impl Record<'_> {
    /// The first use of the option `row`, or of one that has an effect on it.
    pub fn first_affecting(&self, row: RowIndex) -> Option<Use<'_>> {
        // An option can have thousands of effects, so each option's are searched only once.
        let mut searched = Bits::default();
        self.uses().find(|used| {
            let (own, effects) = (used.spelling.row, used.row.effects);
            own == row
                || !effects.is_empty() && !searched.contains(own) && {
                    searched.insert(own);
                    effects.iter().any(|effect| effect.target == row)
                }
        })
    }

    /// Whether the entries so far turn the option on, by writing it or through an effect.
    ///
    /// This is for the two questions that come before the variables are filled: which submode the
    /// parse is in, and whether it reads the environment. It fills a scratch copy of them.
    #[inline(never)]
    pub fn turns_on(&self, row: RowIndex) -> bool {
        self.first_affecting(row).is_some() && {
            let (variables, seen) = replay_options(self);
            seen.contains(row)
                && !LastUses::new(self, &seen)
                    .ends_off(row, |row| Some(variables.field(row)?.get()))
        }
    }
}
