//! `optdef_options`: the result of a parse, and the strings that it has lent to C.

use std::ffi::OsStr;
use std::sync::OnceLock;

use super::boundary::{Argv, Lent, Status, required};
use super::number::Numbered;
use crate::table::Key;
use crate::{Diagnostics, Table, hip, opencl};

/// Options of either table.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would cost every parse an allocation")]
pub(super) enum Accepted {
    OpenCl(opencl::Options<'static>),
    Hip(hip::Options<'static>),
}

/// Evaluates one expression for the options of whichever table.
macro_rules! either {
    ($accepted:expr, $options:ident => $body:expr) => {
        match $accepted {
            $crate::capi::handle::Accepted::OpenCl($options) => $body,
            $crate::capi::handle::Accepted::Hip($options) => $body,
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

pub(super) struct Handle {
    outcome: Result<Accepted, Refusal>,
    /// About the names of environment variables.
    warnings: Option<Box<Diagnostics>>,
    /// Most callers ask for no string, so a parse pays for none.
    loans: OnceLock<Box<Loans>>,
}

// The header lets threads share a handle, and free it on any of them.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Handle>();
};

/// Each is made when it is first asked for, and lives as long as the handle.
struct Loans {
    log: OnceLock<Lent>,
    raw: OnceLock<Lent>,
    sinks: Vec<OnceLock<Argv>>,
    /// The texts of variables, by the option's position.
    texts: OnceLock<Vec<OnceLock<Lent>>>,
    /// Texts that a merge has replaced. C may still point to them.
    replaced: Vec<Lent>,
}

impl Accepted {
    pub fn table(&self) -> Table {
        either!(self, options => options.table())
    }

    pub fn opencl(&self) -> Result<&opencl::Options<'static>, Status> {
        match self {
            Self::OpenCl(options) => Ok(options),
            Self::Hip(_) => Err(Status::WrongTable),
        }
    }

    fn text_at(&self, position: usize) -> Option<Lent> {
        let value = match self {
            Self::OpenCl(options) => options.get(opencl::Id::ALL[position]),
            Self::Hip(options) => options.get(hip::Id::ALL[position]),
        };
        Some(Lent::new(value?.to_text()))
    }
}

/// The options behind a pointer from C.
#[inline]
pub(super) fn accepted(handle: Option<&Handle>) -> Result<&Accepted, Status> {
    required(handle)?.accepted()
}

impl Handle {
    #[inline]
    pub fn new(outcome: Result<Accepted, Refusal>, warnings: Option<Box<Diagnostics>>) -> Self {
        Self { outcome, warnings, loans: OnceLock::new() }
    }

    /// A handle with the same options, which has lent nothing.
    pub fn copy(&self) -> Self {
        Self::new(self.outcome.clone(), self.warnings.clone())
    }

    #[inline]
    pub fn accepted(&self) -> Result<&Accepted, Status> {
        self.outcome.as_ref().map_err(|_| Status::Refused)
    }

    pub fn log(&self) -> &Lent {
        self.loans().log.get_or_init(|| Lent::new(self.log_text()))
    }

    pub fn raw(&self) -> Result<&Lent, Status> {
        let raw = either!(self.accepted()?, options => options.raw());
        Ok(self.loans().raw.get_or_init(|| Lent::new(raw)))
    }

    pub fn sink(&self, number: u32) -> Result<&Argv, Status> {
        either!(self.accepted()?, options => {
            let sink = Numbered::from_number(number)?;
            let arguments = options.sink(sink);
            Ok(self.loans().sinks[Key::index(sink)].get_or_init(|| Argv::new(arguments)))
        })
    }

    /// Lends `text`, which is what the variable of the option at `position` holds now.
    pub fn lend(&self, position: usize, text: &OsStr) -> Result<&Lent, Status> {
        let count = self.accepted()?.table().options().len();
        let texts = self.loans().texts.get_or_init(|| empty_slots(count));
        Ok(texts[position].get_or_init(|| Lent::new(text)))
    }

    /// Changes variables. What has been lent stays as it is, and a later call gets the new text.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Accepted) -> Result<(), Status>,
    ) -> Result<(), Status> {
        change(self.outcome.as_mut().map_err(|_| Status::Refused)?)?;
        let log = self.loans.get().and_then(|loans| loans.log.get()).map(|_| self.log_text());
        let (Ok(accepted), Some(loans)) = (&self.outcome, self.loans.get_mut()) else {
            return Ok(());
        };
        let mut refresh = |slot: &mut OnceLock<Lent>, now: Option<Lent>| {
            if slot.get() != now.as_ref() {
                loans.replaced.extend(slot.take());
            }
        };
        // The log holds the help, which depends on a variable.
        refresh(&mut loans.log, log.map(Lent::new));
        for (position, slot) in loans.texts.get_mut().into_iter().flatten().enumerate() {
            if slot.get().is_some() {
                refresh(slot, accepted.text_at(position));
            }
        }
        Ok(())
    }

    fn loans(&self) -> &Loans {
        self.loans.get_or_init(|| {
            let sinks = self.accepted().map_or(0, |accepted| accepted.table().sinks().count());
            Box::new(Loans {
                log: OnceLock::new(),
                raw: OnceLock::new(),
                sinks: empty_slots(sinks),
                texts: OnceLock::new(),
                replaced: Vec::new(),
            })
        })
    }

    fn log_text(&self) -> String {
        let lines = |report: &Diagnostics| match report.is_empty() {
            true => String::new(),
            false => format!("{report}\n"),
        };
        let own = match &self.outcome {
            Ok(Accepted::OpenCl(options)) => options.log(),
            Ok(Accepted::Hip(options)) => lines(&options.warnings()),
            Err(Refusal::Input(report)) => lines(report),
            Err(Refusal::Call(message)) => format!("error: {message}\n"),
        };
        let parts = [own].into_iter().chain(self.warnings.as_deref().map(lines));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn empty_slots<T>(count: usize) -> Vec<OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}
