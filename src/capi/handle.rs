//! `optdef_options`: the result of a parse, and the strings that it has lent to C.

use std::collections::BTreeMap;
use std::ffi::{OsStr, c_char};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::argument::Strings;
use super::argv::Argv;
use super::boundary::{Lent, Status, required};
use super::catalog::{Catalog, Generated};
use super::diagnostic::Finding;
use super::layout::Filled;
use super::parser::LAST_QUOTING;
use super::pool::Records;
use crate::common::diagnostic::Diagnostics;
use crate::options::{Options, SinkArgs};
use crate::parse::Record;
use crate::parse::shortcut::text_of_runs;
use crate::rocm::{hip, opencl};
use crate::table::LoadedVariables;

/// Options of any table.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would cost every parse an allocation")]
pub(super) enum Accepted {
    OpenCl(opencl::Options<'static>),
    Hip(hip::Options<'static>),
    Generated(Options<'static, LoadedVariables<'static>>),
}

/// Evaluates one expression for the options of whichever table.
macro_rules! either {
    ($accepted:expr, $options:ident => $body:expr) => {
        match $accepted {
            $crate::capi::handle::Accepted::OpenCl($options) => $body,
            $crate::capi::handle::Accepted::Hip($options) => $body,
            $crate::capi::handle::Accepted::Generated($options) => $body,
        }
    };
}
pub(super) use either;

/// Why there are no options.
#[derive(Clone)]
pub(super) enum Refusal {
    Input(Diagnostics),
    /// The call itself was at fault. This is the message.
    Call(String),
}

pub(super) type Outcome = Result<(Accepted, &'static Catalog), Refusal>;

/// `optdef_options`
pub(super) struct Handle {
    pub outcome: Outcome,
    /// About the names of environment variables.
    pub warnings: Option<Box<Diagnostics>>,
    /// These are made when they are first asked for, and live as long as the handle. A runtime
    /// asks for them after every parse, so they are kept in the handle itself.
    first_sink: OnceLock<(usize, Argv)>,
    variables: OnceLock<Filled>,
    loans: OnceLock<Box<Loans>>,
}

// The header lets threads share a handle, and free it on any of them.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Handle>();
};

/// What is asked for less often, so that most parses pay for none of it.
#[derive(Default)]
pub(super) struct Loans {
    /// Never an empty one, which needs no keeping.
    log: OnceLock<Lent>,
    raw: OnceLock<Lent>,
    pub diagnostics: OnceLock<Records<Finding>>,
    /// By the index of the argument's entry.
    pub argument_strings: Mutex<BTreeMap<(usize, Strings), Argv>>,
    pub effective_args: OnceLock<Option<Argv>>,
    /// By the number of the quoting. `None` if that cannot say one of the values.
    pub effective_strings: [OnceLock<Option<Lent>>; LAST_QUOTING + 1],
    other_sinks: OnceLock<Vec<OnceLock<Argv>>>,
    /// The texts of variables, by the option's id.
    texts: Mutex<BTreeMap<u32, Lent>>,
    /// What a merge has replaced. C may still point to it.
    replaced: Vec<Box<dyn Send + Sync>>,
}

impl Accepted {
    /// The arguments, which have one form in every table.
    #[inline]
    pub fn record(&self) -> &Record<'_> {
        either!(self, options => &options.record)
    }

    pub fn opencl(&self) -> Result<&opencl::Options<'static>, Status> {
        match self {
            Self::OpenCl(options) => Ok(options),
            Self::Hip(_) | Self::Generated(_) => Err(Status::WrongTable),
        }
    }
}

/// The options behind a pointer from C, and their table.
#[inline]
pub(super) fn accepted(handle: Option<&Handle>) -> Result<(&Accepted, &'static Catalog), Status> {
    required(handle)?.accepted()
}

impl Handle {
    #[inline]
    pub fn new(outcome: Outcome, warnings: Option<Box<Diagnostics>>) -> Self {
        Self {
            outcome,
            warnings,
            first_sink: OnceLock::new(),
            variables: OnceLock::new(),
            loans: OnceLock::new(),
        }
    }

    /// A handle with the same options, which has lent nothing.
    pub fn copy(&self) -> Self {
        Self::new(self.outcome.clone(), self.warnings.clone())
    }

    #[inline]
    pub fn accepted(&self) -> Result<(&Accepted, &'static Catalog), Status> {
        let (accepted, catalog) = self.outcome.as_ref().map_err(|_| Status::Refused)?;
        Ok((accepted, catalog))
    }

    pub fn log(&self) -> *const c_char {
        let kept = self.loans.get().and_then(|loans| loans.log.get());
        let keep = |text| self.loans().log.get_or_init(|| Lent::new(text));
        kept.or_else(|| self.log_text().map(keep)).map_or(c"".as_ptr(), Lent::as_ptr)
    }

    pub fn raw(&self) -> Result<&Lent, Status> {
        let raw = either!(self.accepted()?.0, options => options.raw());
        Ok(self.loans().raw.get_or_init(|| Lent::new(raw)))
    }

    pub fn sink(&self, number: u32) -> Result<&Argv, Status> {
        let (accepted, catalog) = self.accepted()?;
        let position = catalog.sinks.position(number)?;
        let argv = || {
            let record = accepted.record();
            Argv::cut_from(text_of_runs(record), SinkArgs::new(record, position))
        };
        let (first, first_argv) = self.first_sink.get_or_init(|| (position, argv()));
        if *first == position {
            return Ok(first_argv);
        }
        let slots = || catalog.sinks.numbers.iter().map(|_| OnceLock::new()).collect();
        Ok(self.loans().other_sinks.get_or_init(slots)[position].get_or_init(argv))
    }

    /// The struct that the generated sources of `table` declare.
    pub fn variables(&self, table: &Catalog) -> Result<&Filled, Status> {
        match self.accepted()? {
            (
                Accepted::Generated(options),
                Catalog { generated: Some(Generated { layout, .. }), .. },
            ) if options.table() == table.table => {
                Ok(self.variables.get_or_init(|| layout.fill(options)))
            }
            _ => Err(Status::WrongTable),
        }
    }

    /// Lends `text`, which is what the variable of the option `id` holds now.
    pub fn lend(&self, id: u32, text: &OsStr) -> *const c_char {
        let mut texts = self.loans().texts.lock().unwrap_or_else(PoisonError::into_inner);
        texts.entry(id).or_insert_with(|| Lent::new(text)).as_ptr()
    }

    /// Changes variables. What has been lent stays as it is, and a later call gets the new text.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Accepted) -> Result<(), Status>,
    ) -> Result<(), Status> {
        change(&mut self.outcome.as_mut().map_err(|_| Status::Refused)?.0)?;
        let mut loans = self.loans.take().unwrap_or_default();
        // The log holds the help, which depends on a variable.
        if loans.log.get().is_some_and(|log| Some(log) != self.log_text().map(Lent::new).as_ref()) {
            loans.replaced.push(Box::new(loans.log.take()));
        }
        let sinks = (self.first_sink.take(), loans.other_sinks.take());
        let lines = (loans.effective_args.take(), std::mem::take(&mut loans.effective_strings));
        let stale = (self.variables.take(), loans.diagnostics.take(), sinks, lines);
        loans.replaced.push(Box::new(stale));
        let texts = loans.texts.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (id, text) in std::mem::take(texts) {
            if self.text_of(id).as_ref() == Some(&text) {
                texts.insert(id, text);
            } else {
                loans.replaced.push(Box::new(text));
            }
        }
        self.loans = loans.into();
        Ok(())
    }

    pub fn loans(&self) -> &Loans {
        self.loans.get_or_init(Box::default)
    }

    fn text_of(&self, id: u32) -> Option<Lent> {
        let (accepted, catalog) = self.accepted().ok()?;
        Some(Lent::new(either!(accepted, it => it.get(catalog.id(id).ok()?))?.to_text()))
    }
}
