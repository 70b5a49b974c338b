//! Stages: their views, cache keys and files, traces of what they read, and unused options.

use std::ffi::c_char;
use std::sync::Arc;

use super::argument::optdef_argument;
use crate::capi::argv::Argv;
use crate::capi::boundary::{Out, answer, answer_array, array, copy_out, optdef_status, required};
use crate::capi::catalog::Catalog;
use crate::capi::handle::{Content, OwnedView, accepted, optdef_options};
use crate::capi::loans::Loan;
use crate::capi::pool::Records;
use crate::capi::table::{catalog, optdef_table};
use crate::options::stage::{Reason, Trace};
use crate::table::data::Set;
use crate::table::{Descriptor, Key, Stage, Table};

#[unsafe(no_mangle)]
extern "C" fn optdef_cache_key(
    options: Option<&optdef_options>,
    stage: u32,
    key: Out<'_, [u8; 32]>,
) -> optdef_status {
    answer(key, || {
        let (options, catalog) = accepted(options)?;
        Ok(*options.cache_key(catalog.stage(stage)?).as_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_files(
    options: Option<&optdef_options>,
    stage: u32,
    files: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(files, count, || {
        let (parsed, catalog) = accepted(options)?;
        let list = || Ok(Argv::new(parsed.files(catalog.stage(stage)?).iter()));
        Ok(required(options)?.loans().lend(Loan::Files { stage }, list)?.as_array())
    })
}

struct optdef_trace {
    catalog: &'static Catalog,
    /// Shared with the views, so that it does not matter which is freed first.
    trace: Arc<Trace<Table>>,
}

#[repr(C)]
struct optdef_read {
    stage: u32,
    id: u32,
}

#[unsafe(no_mangle)]
extern "C" fn optdef_view(
    options: Option<&optdef_options>,
    stage: u32,
    trace: Option<&optdef_trace>,
    view: Out<'_, *const optdef_options>,
) -> optdef_status {
    answer(view, || {
        let (parsed, catalog) = accepted(options)?;
        if trace.is_some_and(|trace| trace.catalog.table != catalog.table) {
            return Err(optdef_status::WrongTable);
        }
        let trace = trace.map(|it| &it.trace);
        let question = Loan::View { stage, trace: trace.map_or(0, |it| Arc::as_ptr(it).addr()) };
        let make = || {
            let (options, stage, trace) = (parsed.clone(), catalog.stage(stage)?, trace.cloned());
            let view = Box::new(OwnedView { options, catalog, stage, trace });
            Ok(optdef_options::new(Content::View(view), None))
        };
        required(options)?.loans().lend(question, make).map(std::ptr::from_ref)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_trace_new(
    table: Option<&optdef_table>,
    trace: Out<'_, Box<optdef_trace>>,
) -> optdef_status {
    answer(trace, || {
        let catalog = catalog(table)?;
        Ok(Box::new(optdef_trace { catalog, trace: Arc::new(Trace::new(catalog.table)) }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_trace_free(trace: Option<Box<optdef_trace>>) {
    drop(trace);
}

/// # Safety
///
/// `items` is null, or has room for `capacity` items.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_trace_reads(
    trace: Option<&optdef_trace>,
    happened: bool,
    items: *mut optdef_read,
    capacity: usize,
    total: Out<'_, usize>,
) -> optdef_status {
    answer(total, || {
        let optdef_trace { catalog, trace } = required(trace)?;
        let read = |(stage, option): (Stage, Descriptor)| optdef_read {
            stage: catalog.stages.numbers[stage.index()],
            id: catalog.id(option),
        };
        let reads = if happened { trace.reads() } else { trace.never_read() };
        // SAFETY: the caller's promise is the same.
        unsafe { copy_out(reads.into_iter().map(read), items, capacity) }
    })
}

#[repr(C)]
struct optdef_unused_option {
    argument: optdef_argument,
    reason: u32,
    message: *const c_char,
}

/// # Safety
///
/// `ran` is null, or points to `ran_count` numbers.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_unused(
    options: Option<&optdef_options>,
    ran: *const u32,
    ran_count: usize,
    unused: Out<'_, *const *const optdef_unused_option>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(unused, count, || {
        let (handle, (parsed, catalog)) = (required(options)?, accepted(options)?);
        // SAFETY: the caller's promise is the same.
        let ran = required(unsafe { array(ran, ran_count) })?;
        let ran = ran.iter().map(|&stage| catalog.stage(stage)).collect::<Result<Vec<_>, _>>()?;
        let list = || {
            Ok(Records::new(parsed.unused(&ran), |unused, pool| optdef_unused_option {
                argument: optdef_argument::new(unused.argument(), handle, catalog),
                reason: match unused.reason() {
                    Reason::Overridden(_) => 1,
                    Reason::StageDidNotRun(_) => 2,
                    Reason::ReadByNone => 3,
                    Reason::NoInputFollows => 4,
                },
                message: pool.text(unused.to_string()),
            }))
        };
        let Set(ran) = ran.iter().map(|stage| stage.index()).collect();
        Ok(handle.loans().lend(Loan::Unused { ran }, list)?.as_array())
    })
}
