//! Comparing and merging results.

use super::sink::SinkArgs;
use super::{Options, Parsed};
use crate::table::data::Set;
use crate::table::{Key, Schema, Table, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Whether the variables are equal, and all sinks but the `ignored` ones. `==` ignores none.
    pub fn eq_ignoring<'b>(
        &self,
        other: &Options<'b, impl Variables<'b, Schema = S>>,
        ignored: &[S::Sink],
    ) -> bool {
        are_equal(self, other, ignored.iter().map(|sink| sink.index()).collect())
    }

    /// Copies the variables that `other` has seen, and marks them as seen here.
    ///
    /// Nothing else changes: the arguments, sinks and rendering stay those of the first parse, and
    /// no rule runs again. Options of another table are not merged.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::opencl::{self, Mode, OptLevel};
    ///
    /// let mut compiled = opencl::parse("-O1")?;
    /// compiled.merge(&opencl::parser().mode(Mode::Link).parse("-cl-finite-math-only")?);
    /// assert!(compiled.variables().finite_math_only);
    /// assert_eq!(compiled.variables().opt_level, OptLevel::O1);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn merge<'b>(&mut self, other: &Options<'b, impl Variables<'b, Schema = S>>) {
        if self.table() != other.table() {
            return;
        }
        for row in self.table().options().map(|option| option.index) {
            if other.seen.contains(row)
                && let (Some(value), Some(field)) =
                    (other.value(row), self.variables.field_mut(row))
            {
                field.set(value.into_owned());
                self.seen.implied.insert(row);
            }
        }
    }
}

/// Two results are equal when their variables and their sinks are, however they were written.
impl<'a, 'b, V, W> PartialEq<Options<'b, W>> for Options<'a, V>
where
    V: Variables<'a>,
    W: Variables<'b, Schema = V::Schema>,
{
    fn eq(&self, other: &Options<'b, W>) -> bool {
        are_equal(self, other, Set::default())
    }
}

impl<'a, V: Variables<'a>> Eq for Options<'a, V> {}

fn are_equal(a: &dyn Parsed, b: &dyn Parsed, ignored_sinks: Set) -> bool {
    let table = Table(a.record().table);
    let mut sinks = table.sinks().map(Key::index).filter(|&sink| !ignored_sinks.contains(sink));
    table == Table(b.record().table)
        && table.options().all(|option| a.value(option.index) == b.value(option.index))
        && sinks.all(|sink| SinkArgs::new(a.record(), sink).eq(SinkArgs::new(b.record(), sink)))
}
