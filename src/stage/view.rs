//! A stage's access to its options.

use std::fmt;
use std::marker::PhantomData;

use super::Trace;
use crate::diagnostic::{Code, Diagnostic};
use crate::options::sink::RowFilter;
use crate::options::{Options, Parsed, SinkArgs};
use crate::table::data::{RowIndex, Set};
use crate::table::{Key, Schema, Table, Variables};
use crate::text::list;
use crate::value::Value;

/// What one stage may read, by id. The generated views add typed accessors, and deref to this.
#[derive(Clone, Copy)]
pub struct View<'o, S> {
    options: &'o dyn Parsed,
    stage: usize,
    trace: Option<&'o Trace<S>>,
    schema: PhantomData<S>,
}

/// A generated view, such as `opencl::stage::Frontend`. Do not implement it yourself.
pub trait StageView<'o, V, S> {
    #[doc(hidden)]
    const STAGE: usize;

    #[doc(hidden)]
    fn wrap(variables: &'o V, view: View<'o, S>) -> Self;
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The typed view of a stage. The type asked for chooses the stage.
    pub fn view<'o, T: StageView<'o, V, S>>(&'o self) -> T {
        T::wrap(&self.variables, View::new(self, T::STAGE))
    }

    /// Like [`Self::view`], and each read is recorded in `trace`.
    pub fn traced_view<'o, T: StageView<'o, V, S>>(&'o self, trace: &'o Trace<S>) -> T {
        T::wrap(&self.variables, View::new(self, T::STAGE).traced(trace))
    }

    /// The view of a stage that is chosen at run time.
    pub fn view_of(&self, stage: S::Stage) -> View<'_, S> {
        View::new(self, stage.index())
    }
}

impl<'o, S: Schema> View<'o, S> {
    fn new(options: &'o dyn Parsed, stage: usize) -> Self {
        Self { options, stage, trace: None, schema: PhantomData }
    }

    /// The same view, with each read recorded in `trace`.
    pub fn traced(self, trace: &'o Trace<S>) -> Self {
        Self { trace: Some(trace), ..self }
    }

    /// A variable, by id.
    ///
    /// # Errors
    ///
    /// If the table does not let this stage read the option, or the option has no variable.
    pub fn get(&self, id: S::Id) -> Result<Value<'o>, Diagnostic> {
        let table = self.table();
        let option = table.options().nth(id.index());
        let is_declared = option.is_some_and(|option| option.row().read_by.contains(self.stage));
        if is_declared && let Some(value) = self.options.value(id.index() as RowIndex) {
            self.note_read(id.index());
            return Ok(value);
        }
        let readers = list(option.iter().flat_map(|option| option.stages()).map(Key::name), "and");
        let help = match readers.as_str() {
            _ if is_declared => "it has no variable; read it from a sink".to_owned(),
            "" => "no stage reads it".to_owned(),
            _ => format!("it is read by {readers}"),
        };
        let message = format!("stage '{}' may not read option '{}'", self.stage_name(), id.name());
        Err(Diagnostic::new(Code::UndeclaredRead, message).advise(help))
    }

    /// A sink, with the arguments of only those options that this stage reads.
    pub fn sink(&self, sink: S::Sink) -> SinkArgs<'o> {
        let rows = RowFilter::ReadBy(Set::of(self.stage));
        if self.trace.is_some() {
            for option in self.table().options().filter(|option| rows.passes(option.row())) {
                if option.row().forwards_to(sink.index()).next().is_some() {
                    self.note_read(option.index());
                }
            }
        }
        SinkArgs::new(self.options.record(), sink.index()).only(rows)
    }

    #[doc(hidden)]
    #[inline]
    pub fn note_read(&self, row: usize) {
        if let Some(trace) = self.trace {
            trace.record(self.stage, row);
        }
    }

    fn table(&self) -> Table {
        Table(self.options.record().table)
    }

    fn stage_name(&self) -> &'static str {
        self.table().stages().nth(self.stage).map_or("", Key::name)
    }
}

impl<S: Schema> fmt::Debug for View<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("stage", &self.stage_name()).finish_non_exhaustive()
    }
}
