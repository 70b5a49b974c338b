//! What a parse has to say: the log as text.

use std::ffi::c_char;

use super::boundary::caught;
use super::catalog::Catalog;
use super::handle::{Accepted, Handle, Refusal, either};
use crate::common::diagnostic::Diagnostics;

impl Handle {
    /// `None` if the log is empty, which it nearly always is.
    #[inline]
    pub(super) fn log_text(&self) -> Option<String> {
        let mut log = String::new();
        match &self.outcome {
            Ok((accepted, catalog)) => {
                add_report(&mut log, &either!(accepted, options => options.warnings()));
                if let Some(help) = help(accepted, catalog) {
                    add(&mut log, &help);
                }
            }
            Err(Refusal::Input(report)) => add_report(&mut log, report),
            Err(Refusal::Call(message)) => add(&mut log, &format!("error: {message}\n")),
        }
        if let Some(warnings) = &self.warnings {
            add_report(&mut log, warnings);
        }
        Some(log).filter(|log| !log.is_empty())
    }
}

#[inline]
fn add_report(log: &mut String, report: &Diagnostics) {
    if !report.is_empty() {
        add(log, &format!("{report}\n"));
    }
}

fn add(log: &mut String, lines: &str) {
    if !log.is_empty() {
        log.push('\n');
    }
    log.push_str(lines);
}

/// The help that OpenCL's `-h` asks for, in that table and in those that extend it.
#[inline]
fn help(accepted: &Accepted, catalog: &Catalog) -> Option<String> {
    let options = match accepted {
        Accepted::OpenCl(options) => return options.help(),
        Accepted::Hip(_) => return None,
        Accepted::Generated(options) => options,
    };
    crate::rocm::opencl::log::help(options, catalog.generated.as_ref()?.opencl?)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_log(options: Option<&Handle>) -> *const c_char {
    let Some(options) = options else { return c"error: the handle is null\n".as_ptr() };
    caught(|| options.log()).unwrap_or(c"error: a fault in optdef lost the log\n".as_ptr())
}
