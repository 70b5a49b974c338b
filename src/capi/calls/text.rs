//! Options as text: the caller's own, the effective options, and the arguments of a sink.

use std::ffi::{CString, OsString, c_char};

use crate::capi::argv::Argv;
use crate::capi::boundary::{Lent, Out, answer, answer_array, optdef_status, required};
use crate::capi::handle::{accepted, optdef_options};
use crate::capi::loans::Loan;
use crate::capi::parser;
use crate::common::text::os_str;
use crate::options::SinkArgs;
use crate::parse::source::{QuoteRules, quote};
use crate::table::{Quoting, Table};

#[unsafe(no_mangle)]
extern "C" fn optdef_raw(
    options: Option<&optdef_options>,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || {
        let raw = accepted(options)?.0.raw();
        required(options)?.loans().lend_text(Loan::Raw, || Ok(Lent::new(raw)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_effective_string(
    options: Option<&optdef_options>,
    quoting: u32,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || {
        let (parsed, catalog) = accepted(options)?;
        let style = if quoting == 0 { catalog.table.quoting() } else { parser::quoting(quoting)? };
        let render =
            || parsed.to_command_string(style).map(Lent::new).or(Err(optdef_status::BadValue));
        required(options)?.loans().lend_text(Loan::EffectiveString { quoting }, render)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_effective_args(
    options: Option<&optdef_options>,
    args: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(args, count, || {
        let (parsed, _) = accepted(options)?;
        let render = || Ok(Argv::new(parsed.to_args().or(Err(optdef_status::BadValue))?.iter()));
        Ok(required(options)?.loans().lend(Loan::EffectiveArgs, render)?.as_array())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_sink_args(
    options: Option<&optdef_options>,
    sink: u32,
    args: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(args, count, || Ok(required(options)?.sink_argv(sink)?.as_array()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_sink_string(
    options: Option<&optdef_options>,
    sink: u32,
    quoting: u32,
    text: Out<'_, *const c_char>,
) -> optdef_status {
    answer(text, || {
        let handle = required(options)?;
        let table = handle.catalog()?.table;
        let join = || joined(handle.sink(sink)?, parser::quoting(quoting)?, table).map(Lent::new);
        handle.loans().lend_text(Loan::SinkString { sink, quoting }, join)
    })
}

fn joined(
    arguments: SinkArgs<'_>,
    quoting: Quoting,
    table: Table,
) -> Result<OsString, optdef_status> {
    // How an OpenCL string reads a word depends on its option, and a sink's belong to another tool.
    if quoting == Quoting::OpenCl {
        return Err(optdef_status::BadArgument);
    }
    let rules = QuoteRules::of(table.0, None);
    let words = arguments.map(|word| quote(word.as_encoded_bytes(), quoting, rules));
    let words = words.collect::<Option<Vec<_>>>().ok_or(optdef_status::BadValue)?;
    Ok(os_str(&words.join(&b' ')).to_owned())
}

/// # Safety
///
/// `text` is null, or came from [`given`](crate::capi::boundary::given) and has not been changed or
/// freed.
#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn optdef_text_free(text: *const c_char) {
    if !text.is_null() {
        // SAFETY: the pointer came from `CString::into_raw`, and the length is what it was then.
        drop(unsafe { CString::from_raw(text.cast_mut()) });
    }
}
