//! The one handle of C: the result of a parse, or a part of one, with what it has lent out.

use std::sync::{Arc, OnceLock};

use super::argv::Argv;
use super::boundary::{optdef_status, required};
use super::catalog::Catalog;
use super::layout::Filled;
use super::loans::{Loan, Loans};
use crate::common::diagnostic::Diagnostics;
use crate::common::value::{FieldType, Value};
use crate::options::stage::{Trace, View};
use crate::options::{Options, SinkArgs};
use crate::table::data::RowIndex;
use crate::table::{Descriptor, LoadedVariables, Stage, Table};

/// The options of any table.
pub(super) type Parsed = Options<'static, LoadedVariables<'static>>;

pub(super) struct optdef_options {
    pub content: Content,
    /// What the log has besides: warnings about the environment, and why merges failed.
    pub notes: Option<Box<Diagnostics>>,
    /// A program asks for these two after every parse, so they are not among the `loans`, which take
    /// an allocation and a lock.
    first_sink: OnceLock<(u32, Argv)>,
    variables: OnceLock<Filled>,
    loans: OnceLock<Box<Loans>>,
}

// The header lets threads share a handle, and free it on any of them.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<optdef_options>();
};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would cost every parse an allocation")]
pub(super) enum Content {
    Accepted(Parsed, &'static Catalog),
    Refused(Diagnostics),
    /// The call itself was at fault. This is the message.
    BadCall(String),
    View(Box<OwnedView>),
    State(InputState),
}

/// What one stage may read of some options.
#[derive(Clone)]
pub(super) struct OwnedView {
    pub options: Parsed,
    pub catalog: &'static Catalog,
    pub stage: Stage,
    pub trace: Option<Arc<Trace<Table>>>,
}

/// The variables that apply to one input. In a view, only those that the stage may read.
#[derive(Clone)]
pub(super) struct InputState {
    pub catalog: &'static Catalog,
    pub values: Vec<(RowIndex, Value<'static>)>,
}

impl OwnedView {
    pub fn view(&self) -> View<'_, Table> {
        let view = self.options.view_of(self.stage);
        self.trace.as_ref().map_or(view, |trace| view.traced(trace))
    }
}

/// The whole options behind a pointer from C, and their table. A view or a state is refused here, so
/// it answers only the calls that know how to keep to its limits.
#[inline]
pub(super) fn accepted(
    handle: Option<&optdef_options>,
) -> Result<(&Parsed, &'static Catalog), optdef_status> {
    match &required(handle)?.content {
        Content::Accepted(options, catalog) => Ok((options, catalog)),
        Content::Refused(_) | Content::BadCall(_) => Err(optdef_status::Refused),
        Content::View(_) | Content::State(_) => Err(optdef_status::UndeclaredRead),
    }
}

impl optdef_options {
    #[inline]
    pub fn new(content: Content, notes: Option<Box<Diagnostics>>) -> Self {
        let (first_sink, variables, loans) = Default::default();
        Self { content, notes, first_sink, variables, loans }
    }

    #[inline]
    pub fn catalog(&self) -> Result<&'static Catalog, optdef_status> {
        match &self.content {
            Content::Accepted(_, catalog) => Ok(catalog),
            Content::Refused(_) | Content::BadCall(_) => Err(optdef_status::Refused),
            Content::View(view) => Ok(view.catalog),
            Content::State(state) => Ok(state.catalog),
        }
    }

    /// The option that has this `id`, and its variable.
    #[inline]
    pub fn variable(&self, id: u32) -> Result<(Descriptor, Value<'_>), optdef_status> {
        let option = self.catalog()?.descriptor(id)?;
        option.row().variable.as_ref().ok_or(optdef_status::WrongType)?;
        let value = match &self.content {
            Content::Accepted(options, _) => options.get(option),
            Content::View(view) => view.view().get(option).ok(),
            Content::State(state) => {
                let own = state.values.iter().find(|&&(row, _)| row == option.index);
                own.map(|(_, value)| value.to_value())
            }
            Content::Refused(_) | Content::BadCall(_) => None,
        };
        Ok((option, value.ok_or(optdef_status::UndeclaredRead)?))
    }

    /// The struct that the generated sources behind `wanted` declare. It has every variable, even
    /// those that a view may not read.
    #[inline]
    pub fn variables(&self, wanted: &Catalog) -> Result<&Filled, optdef_status> {
        let own = self.catalog()?;
        let fill = || {
            wanted.layout.fill(match &self.content {
                Content::Accepted(options, _) => options.variables().changed(),
                Content::View(view) => view.options.variables().changed(),
                Content::State(state) => &state.values,
                Content::Refused(_) | Content::BadCall(_) => &[],
            })
        };
        if std::ptr::eq(own, wanted) {
            Ok(self.variables.get_or_init(fill))
        } else if own.table == wanted.table {
            let catalog = std::ptr::from_ref(wanted).addr();
            self.loans().lend(Loan::Variables { catalog }, || Ok(fill()))
        } else {
            Err(optdef_status::WrongTable)
        }
    }

    /// The arguments of a sink. A view has those of the options that its stage reads.
    #[inline]
    pub fn sink(&self, sink: u32) -> Result<SinkArgs<'_>, optdef_status> {
        if let Content::View(view) = &self.content {
            return Ok(view.view().sink(view.catalog.sink(sink)?));
        }
        let (options, catalog) = accepted(Some(self))?;
        Ok(SinkArgs::new(&options.record, catalog.sinks.position(sink)?))
    }

    #[inline]
    pub fn sink_argv(&self, sink: u32) -> Result<&Argv, optdef_status> {
        if let Content::Accepted(options, catalog) = &self.content {
            let position = catalog.sinks.position(sink)?;
            let make = || Argv::of_sink(&options.record, position);
            let (first, argv) = self.first_sink.get_or_init(|| (sink, make()));
            if *first == sink {
                return Ok(argv);
            }
        }
        self.loans().lend(Loan::SinkArgs { sink }, || Ok(Argv::new(self.sink(sink)?)))
    }

    pub fn loans(&self) -> &Loans {
        self.loans.get_or_init(Box::default)
    }

    /// Takes the place of `self`. What `self` has lent stays valid, and later calls answer anew.
    pub fn replace(&mut self, new: Self) {
        let mut old = std::mem::replace(self, new);
        let mut loans = Loans::default();
        if let Some(earlier) = old.loans.get_mut() {
            loans.replaced = std::mem::take(&mut earlier.replaced);
        }
        loans.replaced.push(Box::new(old));
        self.loans = Box::new(loans).into();
    }
}
