//! The type that a parse gives, with its plain accessors.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use super::argument::Argument;
use super::sink::SinkArgs;
use crate::common::diagnostic::Diagnostics;
use crate::common::value::Value;
use crate::parse::request::Request;
use crate::parse::source::{Elements, Texts, Word};
use crate::parse::{Record, Seen};
use crate::table::data::RowIndex;
use crate::table::{Key, Schema, Table, Variables};

/// Parsed options: typed variables, the options seen, and the arguments in order.
///
/// `V` is the table's variables struct; each generated module has an alias `Options<'a>` that fills
/// it in. The options may borrow from input that lives for `'a`; see [`Self::into_owned`].
///
/// ```
/// # #[cfg(feature = "opencl")] {
/// use optdef::opencl::{self, ClStd, Id, Sink};
///
/// let options = opencl::parse("-cl-std=CL2.0 -D N=4 -cl-opt-disable")?;
/// assert_eq!(options.variables().cl_std, ClStd::Cl2_0);
/// assert!(options.is_seen(Id::OptLevel) && !options.is_written(Id::OptLevel));
///
/// let mut clang = std::process::Command::new("clang");
/// clang.args(options.sink(Sink::Clang));
/// assert!(clang.get_args().eq(["-cl-kernel-arg-info", "-DN=4"]));
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
///
/// # Which method does what
///
/// | To learn | Use |
/// |---|---|
/// | the final value of an option, after defaults, effects and rules | [`variables`](Self::variables), or [`get`](Self::get) by id |
/// | whether the user wrote an option, or also whether another set it | [`is_written`](Self::is_written); [`is_seen`](Self::is_seen) and [`seen`](Self::seen) |
/// | what was written, in order, even for options without a variable | [`arguments`](Self::arguments); for some of them [`all`](Self::all), [`last`](Self::last), [`values`](Self::values), [`last_value`](Self::last_value) and [`flag`](Self::flag) |
/// | the inputs, each with the state at its place | [`inputs`](Self::inputs) |
/// | what the table hands to a later tool | [`sink`](Self::sink) |
/// | which option gave a variable its value | [`assignments`](Self::assignments) |
/// | which options had no effect, going by the table | [`unused`](Self::unused) |
/// | which options the program's own queries have not asked for | [`claiming`](Self::claiming) |
/// | what one stage may read, and its key | [`view`](Self::view), [`cache_key`](Self::cache_key) and [`files`](Self::files) |
///
/// | To get | Use |
/// |---|---|
/// | the caller's own text, without the environment or response files | [`raw`](Self::raw) |
/// | all the options as words, or as one string, that parse to an equal result | [`to_args`](Self::to_args), [`to_command_string`](Self::to_command_string) |
/// | options with some arguments removed or added | [`edit`](Self::edit) |
/// | options with the arguments of another parse added | [`merge`](Self::merge) |
///
/// With tables that are loaded at run time, an id may belong to another table. It then names
/// nothing here: `get` gives `None`, a query finds no argument, and a sink is empty.
#[derive(Clone)]
pub struct Options<'a, V> {
    pub(crate) variables: V,
    pub(crate) record: Record<'a>,
    pub(crate) seen: Seen,
    /// Whether an edit made these options. They then render as they were written.
    pub(super) is_edited: bool,
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The typed variables.
    #[inline]
    pub fn variables(&self) -> &V {
        &self.variables
    }

    /// Any variable, by id. `None` if the option has no variable.
    pub fn get(&self, id: S::Id) -> Option<Value<'_>> {
        self.value(self.row_of(id)?)
    }

    /// Whether the option was written, or set by another.
    #[inline]
    pub fn is_seen(&self, id: S::Id) -> bool {
        self.row_of(id).is_some_and(|row| self.seen.contains(row))
    }

    /// Whether the option itself was written.
    #[inline]
    pub fn is_written(&self, id: S::Id) -> bool {
        self.row_of(id).is_some_and(|row| self.seen.written.contains(row))
    }

    /// The options that were written or set by another, in the order of the table.
    pub fn seen(&self) -> impl Iterator<Item = S::Id> {
        self.seen.rows().filter_map(|row| S::Id::from_descriptor(self.record.descriptor(row)))
    }

    /// The options as they were written, in order. Those from the environment and from response
    /// files are among them.
    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_, S::Id>> {
        self.record.uses().filter_map(Argument::new)
    }

    /// The arguments that the table collects for a later tool, in the order of the options.
    #[inline]
    pub fn sink(&self, sink: S::Sink) -> SinkArgs<'_> {
        SinkArgs::new(&self.record, sink.index_in(self.table()).unwrap_or(usize::MAX))
    }

    /// The caller's string, unchanged. For an array, its elements joined by spaces.
    pub fn raw(&self) -> &OsStr {
        &self.record.texts.input
    }

    /// Warnings about deprecated, ignored and repeated options.
    #[inline]
    pub fn warnings(&self) -> Diagnostics {
        if self.seen.may_warn { self.record.warnings() } else { Diagnostics::default() }
    }

    /// The response files that were read, in order. One that was named twice is listed twice.
    pub fn response_files(&self) -> &[PathBuf] {
        self.record.texts.store.files()
    }

    /// The mode that the options were parsed in. `None` if the table has no modes.
    pub fn mode(&self) -> Option<S::Mode> {
        S::Mode::from_label(self.table().modes().nth(self.record.mode)?)
    }

    /// The table that the options were parsed with.
    pub fn table(&self) -> Table {
        Table(self.record.table)
    }

    #[inline]
    fn row_of(&self, id: S::Id) -> Option<RowIndex> {
        id.index_in(self.table()).map(|index| index as RowIndex)
    }

    /// Copies whatever the options borrow.
    pub fn into_owned(self) -> Options<'static, S::Variables<'static>> {
        let Self { variables, record, seen, is_edited } = self;
        Options { variables: variables.detach(), record: record.into_owned(), seen, is_edited }
    }
}

impl<V: Variables<'static>> Options<'static, V> {
    #[inline]
    pub(crate) fn parsed_array(
        request: &Request,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, Diagnostics> {
        let mut elements = Elements::new();
        let texts = request.texts(elements.join(arguments)?.into(), true);
        Self::parsed(request, texts, Some(elements.words()))
    }
}

impl<'a, V: Variables<'a>> Options<'a, V> {
    /// Parses the input of `texts`: as these `elements`, or else as a command string.
    #[inline(always)]
    pub(crate) fn parsed(
        request: &Request,
        texts: Texts<'a>,
        elements: Option<&[Word]>,
    ) -> Result<Self, Diagnostics> {
        // The options are filled inside the `Result`, since moving them there would be a large copy.
        let mut result = Ok(Self::blank(request.record(texts)));
        if let Ok(options) = &mut result
            && let Err(refusal) = options.fill(request, elements)
        {
            result = Err(refusal);
        }
        result
    }

    /// The defaults, with a `record` that has its input and no entries yet.
    #[inline(always)]
    pub(crate) fn blank(record: Record<'a>) -> Self {
        let variables = V::defaults(Table(record.table));
        Self { variables, record, seen: Seen::default(), is_edited: false }
    }

    /// Parses the input of [blank](Self::blank) options. After an error, discard the options.
    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        request: &Request,
        elements: Option<&[Word]>,
    ) -> Result<(), Diagnostics> {
        match request.run(elements, &mut self.record, &mut self.variables, &mut self.seen) {
            Err(refusal) => self.recover(refusal),
            Ok(()) => Ok(()),
        }
    }

    /// After a refusal, starts again with only the options that count despite errors, if any.
    #[cold]
    fn recover(&mut self, refusal: Diagnostics) -> Result<(), Diagnostics> {
        if !self.record.keep_despite_errors() {
            return Err(refusal);
        }
        (self.variables, self.seen) = (V::defaults(Table(self.record.table)), Seen::default());
        self.record.apply(&mut self.variables, &mut self.seen).map_err(|_| refusal)
    }
}

/// [`Options`] of any table, for code that need not be compiled once for each.
pub(crate) trait Parsed: Sync {
    fn record(&self) -> &Record<'_>;

    fn value(&self, row: RowIndex) -> Option<Value<'_>>;

    fn seen_rows(&self) -> &Seen;
}

impl<'a, V: Variables<'a>> Parsed for Options<'a, V> {
    fn record(&self) -> &Record<'_> {
        &self.record
    }

    fn value(&self, row: RowIndex) -> Option<Value<'_>> {
        Some(self.variables.field(row)?.get())
    }

    fn seen_rows(&self) -> &Seen {
        &self.seen
    }
}

/// Shows the raw text, and the variables that differ from their defaults.
impl<'a, V: Variables<'a>> fmt::Debug for Options<'a, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields.field("raw", &self.raw());
        for option in self.table().options() {
            if let (Some(value), Some(default)) = (self.value(option.index), option.default_value())
                && value != default
            {
                fields.field(option.id(), &value);
            }
        }
        fields.finish_non_exhaustive()
    }
}
