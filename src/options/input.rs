//! The inputs in order, each with the state at its place.

use std::ffi::OsStr;
use std::fmt;

use super::argument::Argument;
use super::order::{Placed, in_order};
use super::result::Options;
use crate::common::value::Value;
use crate::table::{Schema, Variables};

/// One input: a word that is no option, or a use of an option with `position = "input"`.
#[derive(Clone)]
pub struct Input<'o, S: Schema> {
    argument: Argument<'o, S::Id>,
    placed: Placed<'o>,
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The inputs in order, each with the state that the options before it have set.
    ///
    /// ```
    /// # #[cfg(feature = "codegen")] {
    /// let table = optdef::codegen::TableFile::parse("ld.toml", r#"
    ///     format = 1
    ///     [option]
    ///     file    = { spell = "<file>", help = "An object or an archive." }
    ///     library = { spell = "-l<name>", position = "input", help = "A library." }
    ///     whole   = { spell = "--[no-]whole", type = "bool", position = "state", help = "Take all." }
    /// "#)?.table();
    ///
    /// let options = optdef::Parser::new(table).parse("a.o --whole -lm --no-whole b.a")?;
    /// let whole = table.option("whole").unwrap();
    /// let states = options.inputs().map(|input| input.get(whole).unwrap().to_string());
    /// assert!(states.eq(["false", "true", "false"]));
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn inputs(&self) -> impl Iterator<Item = Input<'_, S>> {
        let inputs = in_order(&self.record, |_, row| row.is_input());
        inputs.filter_map(|placed| Some(Input { argument: Argument::new(placed.used)?, placed }))
    }
}

impl<'o, S: Schema> Input<'o, S> {
    /// Which option it is.
    pub fn id(&self) -> S::Id {
        self.argument.id()
    }

    /// The file or the name. `None` for a flag that only marks a place, such as `--start-group`.
    pub fn value(&self) -> Option<&'o OsStr> {
        self.placed.values().next()
    }

    /// The argument that it comes from. The inputs after a `-- <file>...` all have the same one.
    pub fn argument(&self) -> Argument<'o, S::Id> {
        self.argument
    }

    /// The variables with `position = "state"`, as they are at this input. A generated table gives
    /// its struct `State`; with a loaded one, use [`Self::get`].
    pub fn state(&self) -> S::State {
        self.placed.typed_state(|_| true)
    }

    /// One of those variables, by id. `None` for any other option.
    pub fn get(&self, id: S::Id) -> Option<&Value<'static>> {
        self.placed.state_of(id)
    }
}

impl<S: Schema> fmt::Debug for Input<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Input");
        fields.field("id", &self.id()).field("value", &self.value());
        for (row, value) in self.placed.state() {
            fields.field(self.placed.used.record.table.row(row).id, value);
        }
        fields.finish()
    }
}
