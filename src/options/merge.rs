//! Adding the arguments of one result to another.

use super::result::Options;
use super::splice::Splice;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::table::{Schema, Variables};

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Adds the arguments of `other` after these, as if they had come from one more source.
    ///
    /// All of them are applied afresh, so the variables, sinks, keys and rendering agree. Only
    /// [`Self::raw`] stays as it was. The result is untrusted if either side was.
    ///
    /// The two may have been parsed in different modes. The result keeps its own mode, unless only
    /// another takes all the arguments.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::opencl::{self, Mode, Sink};
    ///
    /// let mut compiled = opencl::parse("-O1")?;
    /// compiled.merge(&opencl::parser().mode(Mode::Link).parse("-cl-finite-math-only")?)?;
    /// assert!(compiled.variables().finite_math_only);
    /// assert_eq!(compiled.sink(Sink::Clang).last().unwrap().to_str(), Some("-cl-finite-math-only"));
    /// assert_eq!(compiled.to_args()?, ["-O1", "-cl-finite-math-only"]);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `other` is of another table, or if the arguments are refused together, as when two of them
    /// conflict. These options are then unchanged.
    pub fn merge<'b>(
        &mut self,
        other: &Options<'b, impl Variables<'b, Schema = S>>,
    ) -> Result<(), Diagnostics> {
        if self.table() != other.table() {
            let name = quoted(other.table().name());
            let message = format!("the options to merge were parsed with another table, {name}");
            return Err(Diagnostic::new(Code::UnknownName, message).into());
        }
        let mut splice = Splice::new(&self.record);
        splice.keep(&self.record.entries);
        splice.append(&other.record)?;
        splice.widen_mode();

        let mut variables = V::defaults(self.table());
        (self.record, self.seen) = splice.apply(&mut variables)?;
        self.variables = variables;
        Ok(())
    }
}
