//! What a parse has to say: the log as text, and its errors and warnings as data.

use std::ffi::c_char;

use crate::capi::boundary::{Lent, Out, answer_array, caught, optdef_status, required};
use crate::capi::handle::{Content, optdef_options};
use crate::capi::loans::Loan;
use crate::capi::pool::{Pool, Records};
use crate::common::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use crate::rocm::opencl::log::{log, may_have_text};

/// The code for a call that is at fault itself. Rust's types rule that out, so it has no `Code`.
const INVALID_CALL: &str = "invalid-call";

#[repr(C)]
struct optdef_diagnostic {
    code: *const c_char,
    message: *const c_char,
    suggestion: *const c_char,
    help: *const c_char,
    rendered: *const c_char,
    source: *const c_char,
    start: usize,
    end: usize,
    line: usize,
    column: usize,
    is_error: bool,
}

impl optdef_diagnostic {
    fn new(diagnostic: &Diagnostic, pool: &mut Pool) -> Self {
        let location = diagnostic.location();
        let span = location.map_or(0..0, Location::original_span);
        Self {
            code: pool.text(<&str>::from(diagnostic.code())),
            message: pool.text(diagnostic.message()),
            suggestion: pool.optional_text(diagnostic.suggestion()),
            help: pool.optional_text(diagnostic.help()),
            rendered: pool.text(format!("{diagnostic}\n")),
            source: pool.optional_text(location.map(Location::source)),
            start: span.start,
            end: span.end,
            line: location.map_or(0, Location::line),
            column: location.map_or(0, Location::column),
            is_error: diagnostic.severity() == Severity::Error,
        }
    }

    fn of_call(message: &str, pool: &mut Pool) -> Self {
        Self {
            code: pool.text(INVALID_CALL),
            message: pool.text(message),
            suggestion: std::ptr::null(),
            help: std::ptr::null(),
            rendered: pool.text(format!("error: {message}\n")),
            source: std::ptr::null(),
            start: 0,
            end: 0,
            line: 0,
            column: 0,
            is_error: true,
        }
    }
}

fn records(handle: &optdef_options) -> Records<optdef_diagnostic> {
    let own = match &handle.content {
        Content::Accepted(options, _) => options.warnings(),
        Content::Refused(report) => report.clone(),
        Content::BadCall(message) => return Records::new([&**message], optdef_diagnostic::of_call),
        Content::View(_) | Content::State(_) => Diagnostics::default(),
    };
    let notes = handle.notes.as_deref().into_iter().flat_map(Diagnostics::iter);
    Records::new(own.iter().chain(notes), optdef_diagnostic::new)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_diagnostics(
    options: Option<&optdef_options>,
    diagnostics: Out<'_, *const *const optdef_diagnostic>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(diagnostics, count, || {
        let handle = required(options)?;
        Ok(handle.loans().lend(Loan::Diagnostics, || Ok(records(handle)))?.as_array())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_log(options: Option<&optdef_options>) -> *const c_char {
    let Some(handle) = options else { return c"error: the handle is null\n".as_ptr() };
    if let (Content::Accepted(options, catalog), None) = (&handle.content, &handle.notes)
        && !may_have_text(options, catalog.show_help())
    {
        return c"".as_ptr();
    }
    let log = caught(|| handle.loans().lend_text(Loan::Log, || Ok(Lent::new(log_text(handle)))));
    log.and_then(Result::ok).unwrap_or(c"error: a fault in optdef lost the log\n".as_ptr())
}

fn log_text(handle: &optdef_options) -> String {
    let own = match &handle.content {
        Content::Accepted(options, catalog) => log(options, catalog.show_help()),
        Content::Refused(report) => format!("{report}\n"),
        Content::BadCall(message) => format!("error: {message}\n"),
        Content::View(_) | Content::State(_) => String::new(),
    };
    match &handle.notes {
        None => own,
        Some(notes) if own.is_empty() => format!("{notes}\n"),
        Some(notes) => format!("{own}\n{notes}\n"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_status_message(status: i32) -> *const c_char {
    let messages = [
        (optdef_status::Ok, c"success"),
        (optdef_status::Absent, c"there is no value"),
        (optdef_status::Null, c"a pointer is null"),
        (optdef_status::Refused, c"the options were refused"),
        (optdef_status::UnknownId, c"the table has no such option, mode, sink, stage or setting"),
        (optdef_status::WrongType, c"the option has no variable of this type"),
        (optdef_status::WrongTable, c"the options are of the wrong table for this call"),
        (optdef_status::BadArgument, c"a flag or constant is unknown"),
        (optdef_status::Internal, c"a fault in optdef"),
        (optdef_status::BadTable, c"this library cannot use the generated table"),
        (optdef_status::BadValue, c"a value does not fit"),
        (optdef_status::UndeclaredRead, c"a view or an input's state does not hold this"),
        (optdef_status::Conflict, c"the options cannot be merged"),
        (optdef_status::File, c"a file cannot be made"),
    ];
    let known = messages.into_iter().find(|&(known, _)| known as i32 == status);
    known.map_or(c"unknown status", |(_, message)| message).as_ptr()
}
