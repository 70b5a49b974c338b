//! `optdef_diagnostic`: the errors and warnings of the log, as data.

use std::ffi::c_char;

use super::boundary::{Out, Status, answer_array, required};
use super::handle::{Handle, Refusal, either};
use super::pool::{Pool, Records};
use crate::common::diagnostic::{Diagnostic, Diagnostics, Location, Severity};

/// The code for a call that is at fault itself. Rust's types rule that out, so it has no `Code`.
const INVALID_CALL: &str = "invalid-call";

/// `optdef_diagnostic`
#[repr(C)]
pub(super) struct Finding {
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

impl Finding {
    fn new(diagnostic: &Diagnostic, pool: &mut Pool) -> Self {
        let location = diagnostic.location();
        let span = location.map_or(0..0, Location::span);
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

fn findings(handle: &Handle) -> Records<Finding> {
    let own = match &handle.outcome {
        Ok((accepted, _)) => either!(accepted, options => options.warnings()),
        Err(Refusal::Input(report)) => report.clone(),
        Err(Refusal::Call(message)) => return Records::new([message.as_str()], Finding::of_call),
    };
    let of_environment = handle.warnings.as_deref().into_iter().flat_map(Diagnostics::iter);
    Records::new(own.iter().chain(of_environment), Finding::new)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_diagnostics(
    options: Option<&Handle>,
    diagnostics: Out<'_, *const *const Finding>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(diagnostics, count, || {
        let handle = required(options)?;
        Ok(handle.loans().diagnostics.get_or_init(|| findings(handle)).as_array())
    })
}
