//! A stage's access to its options.

use std::fmt;

use super::trace::Trace;
use super::uses::StageUse;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::text::{list, quoted};
use crate::common::value::{FieldType, Value};
use crate::options::dumps::{Build, Dumps};
use crate::options::order::in_order;
use crate::options::result::{Options, Parsed};
use crate::options::sink::SinkArgs;
use crate::parse::settings::Setting;
use crate::table::data::{Position, Row, RowIndex, SettingRow};
use crate::table::{DumpSchema, Key, Schema, Table, Variables};

/// What one stage may read, by id. The generated views add typed accessors, and deref to this.
///
/// All that it offers is in the stage's [cache key](Options::cache_key), unless an option's
/// row leaves it out with `cache`.
#[derive(Clone, Copy)]
pub struct View<'o, S> {
    options: &'o dyn Parsed,
    stage: usize,
    trace: Option<&'o Trace<S>>,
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

    /// The view of a stage that is chosen at run time. A stage of another table may read nothing.
    pub fn view_of(&self, stage: S::Stage) -> View<'_, S> {
        View::new(self, stage.index_in(self.table()).unwrap_or(usize::MAX))
    }
}

impl<'o, S: Schema> View<'o, S> {
    fn new(options: &'o dyn Parsed, stage: usize) -> Self {
        Self { options, stage, trace: None }
    }

    /// The same view, with each read recorded in `trace`.
    pub fn traced(self, trace: &'o Trace<S>) -> Self {
        Self { trace: Some(trace), ..self }
    }

    /// A variable, by id. For an option that has neither a variable nor a sink, it is a list: the
    /// values of all its [uses](Self::uses), and for each use without one, whether it lacks `no-`.
    ///
    /// # Errors
    ///
    /// If the table does not let this stage read the option, or the option only goes to a sink.
    pub fn get(&self, id: S::Id) -> Result<Value<'o>, Diagnostic> {
        let (table, row) = (self.table(), id.index() as RowIndex);
        let option = id.index_in(table).and_then(|index| table.options().nth(index));
        let is_declared = option.is_some_and(|option| option.row().read_by.contains(self.stage));
        let uses = || option.filter(|it| it.row().is_read_in_order()).map(|_| self.uses_of(row));
        if is_declared && let Some(value) = self.options.value(row).or_else(uses) {
            self.note_read(id.index());
            return Ok(value);
        }
        let readers = list(option.iter().flat_map(|option| option.stages()).map(Key::name), "and");
        let help = match readers.as_str() {
            _ if is_declared => "it has no variable; read it from a sink".to_owned(),
            _ if option.is_none() => "it belongs to another table".to_owned(),
            "" => "no stage reads it".to_owned(),
            _ => format!("it is read by {readers}"),
        };
        let message = format!("stage '{}' may not read option '{}'", self.stage_name(), id.name());
        Err(Diagnostic::new(Code::UndeclaredRead, message).advise(help))
    }

    fn uses_of(&self, wanted: RowIndex) -> Value<'o> {
        let mut items = Vec::new();
        for placed in in_order(self.options.record(), |row, _| row == wanted) {
            let before = items.len();
            items.extend(placed.values().map(|text| Value::Text(text.into())));
            if items.len() == before {
                items.push(Value::Bool(!placed.used.spelling.negated));
            }
        }
        Value::List(items)
    }

    /// A sink, with the arguments of only those options that this stage reads.
    pub fn sink(&self, sink: S::Sink) -> SinkArgs<'o> {
        let sink = sink.index_in(self.table()).unwrap_or(usize::MAX);
        self.note_reads(|row| row.forwards_to(sink).next().is_some());
        SinkArgs::new(self.options.record(), sink).read_by(self.stage)
    }

    /// In the order written: the inputs that this stage reads, and its uses of options that have
    /// neither a variable nor a sink.
    pub fn uses(&self) -> impl Iterator<Item = StageUse<'o, S>> + use<'o, S> {
        self.note_reads(|row| row.is_read_in_order() || row.position == Some(Position::State));
        let stage = self.stage;
        let uses = in_order(self.options.record(), move |_, row| row.read_by.contains(stage));
        uses.filter_map(move |placed| StageUse::new(placed, stage))
    }

    /// The mode that the options were parsed in. `None` if the table has no modes.
    pub fn mode(&self) -> Option<S::Mode> {
        S::Mode::from_label(self.table().modes().nth(self.options.record().mode)?)
    }

    /// A setting, as [`Parser::environment`](crate::Parser::environment) found it. Without that
    /// call it has its default.
    ///
    /// # Errors
    ///
    /// If the setting's `stages` do not name this one.
    pub fn setting<T, Read: FieldType<'static>>(
        &self,
        key: Setting<S, T, Read>,
    ) -> Result<Read, Diagnostic> {
        Read::from_value(self.setting_named(key.name())?).ok_or_else(|| self.refuse(key.name()))
    }

    /// Like [`Self::setting`], by the name of the variable.
    pub fn setting_named(&self, name: &str) -> Result<Value<'static>, Diagnostic> {
        let record = self.options.record();
        let is_wanted = |row: &SettingRow| row.name == name && row.read_by.contains(self.stage);
        let index = record.table.settings.iter().position(is_wanted);
        index.map(|index| record.setting(index)).ok_or_else(|| self.refuse(name))
    }

    fn refuse(&self, setting: &str) -> Diagnostic {
        let message =
            format!("stage '{}' may not read setting {}", self.stage_name(), quoted(setting));
        Diagnostic::new(Code::UndeclaredRead, message)
            .advise("add the stage to the setting's 'stages'".to_owned())
    }

    /// Records a read of each option that this stage may read and for which `among` holds.
    fn note_reads(&self, among: impl Fn(&Row) -> bool) {
        if self.trace.is_some() {
            let own = self.table().options().filter(|it| it.row().read_by.contains(self.stage));
            own.filter(|option| among(option.row())).for_each(|it| self.note_read(it.index()));
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn note_read(&self, row: usize) {
        if let Some(trace) = self.trace {
            trace.record(self.table(), self.stage, row);
        }
    }

    fn table(&self) -> Table {
        Table(self.options.record().table)
    }

    fn stage_name(&self) -> &'static str {
        self.table().stages().nth(self.stage).map_or("", Key::name)
    }
}

impl<'o, S: DumpSchema> View<'o, S> {
    /// The dumps of `build`. Every stage may ask, since a dump does not change a stage's output.
    pub fn dumps(&self, build: Build<'o>) -> Dumps<'o, S::Flags> {
        let rows = self.table().0.dumps.into_iter().flat_map(|it| [Some(it.mask), it.prefix]);
        let own =
            rows.flatten().filter(|&row| self.table().0.row(row).read_by.contains(self.stage));
        own.for_each(|row| self.note_read(row.into()));
        Dumps::new(self.options, build)
    }
}

impl<S: Schema> fmt::Debug for View<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("stage", &self.stage_name()).finish_non_exhaustive()
    }
}
