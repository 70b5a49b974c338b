//! What the generated `options.cpp` of clr calls. `include/optdef_clr.h` documents it.

use std::borrow::Cow;
use std::ffi::{OsStr, c_char, c_void};
use std::fmt::Write;
use std::mem::MaybeUninit;
use std::ptr;

use super::boundary::{CText, Out, answer, caught, given, optdef_status};
use super::bytes::{from_text, to_text};
use super::table::optdef_table;
use crate::common::value::Value;
use crate::options::dumps::{Build, name};
use crate::options::{Options, Parser, SinkArgs};
use crate::rocm::opencl::log;
use crate::table::clr::{self, ClrField};
use crate::table::data::Set;
use crate::table::{Descriptor, Key, LoadedVariables};

type Parsed<'a> = Options<'a, LoadedVariables<'a>>;

/// The arguments that one call hands over. Few strings have more, so a receiver can nearly always
/// make room for a whole sink at once.
const BATCH: usize = 64;

/// Room for one error with its excerpt and advice.
const USUAL_LOG_BYTES: usize = 512;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct optdef_clr_text {
    bytes: *const c_char,
    size: usize,
}

impl optdef_clr_text {
    const ABSENT: Self = Self { bytes: ptr::null(), size: 0 };

    #[inline]
    fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.as_ptr().cast(), size: bytes.len() }
    }
}

#[repr(C)]
pub(super) struct optdef_clr_option {
    position: usize,
    is_seen: bool,
    number: u64,
    text: optdef_clr_text,
}

#[repr(C)]
pub(super) struct optdef_clr_receiver {
    option: extern "C" fn(context: *mut c_void, option: &optdef_clr_option),
    work_group_size: extern "C" fn(context: *mut c_void, sizes: *const i32),
    arguments:
        extern "C" fn(context: *mut c_void, sink: u32, items: *const optdef_clr_text, count: usize),
    log: extern "C" fn(context: *mut c_void, log: &optdef_clr_text),
}

/// # Safety
///
/// `text` is null, or points to `size` bytes that do not change during the call.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_clr_parse(
    table: Option<&optdef_table>,
    text: *const c_char,
    size: usize,
    is_link: bool,
    receiver: Option<&optdef_clr_receiver>,
    context: *mut c_void,
) -> bool {
    // SAFETY: this function's caller vouches for the text.
    unsafe { optdef_clr_parse_deferring_log(table, text, size, is_link, receiver, context, None) }
}

/// # Safety
///
/// As for [`optdef_clr_parse`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_clr_parse_deferring_log(
    table: Option<&optdef_table>,
    text: *const c_char,
    size: usize,
    is_link: bool,
    receiver: Option<&optdef_clr_receiver>,
    context: *mut c_void,
    has_log: Out<'_, bool>,
) -> bool {
    let Some(receiver) = receiver else { return false };
    let text = match text.is_null() {
        true => &[],
        // SAFETY: it is not null, so the caller vouches for its size.
        false => unsafe { std::slice::from_raw_parts(text.cast(), size) },
    };
    let (delivery, defers_log) = (Delivery { receiver, context }, has_log.is_some());
    let mode = if is_link { "link" } else { "compile" };
    let outcome = caught(|| delivery.parse(table, text, mode, defers_log));
    let outcome = outcome.unwrap_or_else(|| Err(error("a fault in optdef stopped the parse")));
    if let Some(has_log) = has_log {
        has_log.write(outcome == Ok(true));
    }
    outcome.map_err(|log| delivery.log(&log)).is_ok()
}

fn error(message: impl AsRef<str>) -> String {
    format!("error: {}\n", message.as_ref())
}

#[derive(Clone, Copy)]
struct Delivery<'r> {
    receiver: &'r optdef_clr_receiver,
    context: *mut c_void,
}

impl Delivery<'_> {
    /// Hands over the results of an accepted string, and gives whether its log may have text. For
    /// a refused string the error is the log.
    fn parse(
        self,
        table: Option<&optdef_table>,
        text: &[u8],
        mode: &str,
        defers_log: bool,
    ) -> Result<bool, String> {
        let catalog = table.ok_or_else(|| error("the table is null"))?.catalog();
        let catalog = catalog.map_err(|fault| error(fault.to_string_lossy()))?;
        let mode = catalog.table.modes().find(|it| it.name() == mode);
        let mode = mode.ok_or_else(|| error("the table lacks the modes of OpenCL"))?;
        let text = &*to_text(text);
        match &Parser::new(catalog.table).mode(mode).parse(text) {
            Ok(options) => {
                let fed = self.options(options);
                self.sinks(options, fed);
                let has_log = log::may_have_text(options, catalog.show_help());
                if has_log && !defers_log {
                    self.log(&log::log(options, catalog.show_help()));
                }
                Ok(has_log)
            }
            Err(report) => {
                // Growing the log from nothing would be a twentieth of the whole refusal.
                let mut log = String::with_capacity(USUAL_LOG_BYTES);
                let _ = writeln!(log, "{report}");
                Err(log)
            }
        }
    }

    /// Returns the sinks that the options forward to. Most are empty, and to learn that from a sink
    /// would take a walk over the whole input.
    fn options(self, options: &Parsed<'_>) -> Set {
        for (row, value) in options.variables().changed() {
            self.option(options, Descriptor::new(options.table(), usize::from(*row)), value);
        }
        options.seen().fold(Set::NONE, |fed, option| {
            if changed(options, option).is_none() {
                self.option(options, option, &option.default_value().unwrap_or(Value::Absent));
            }
            let sinks: Set = option.row().forwards.iter().map(|to| usize::from(to.sink)).collect();
            Set(fed.0 | sinks.0)
        })
    }

    fn option(self, options: &Parsed<'_>, option: Descriptor, value: &Value<'_>) {
        let text = match ClrField::of(option) {
            None | Some(ClrField::Number) => None,
            Some(ClrField::Text) => ClrField::text(value),
            Some(ClrField::AsWritten) => {
                if let Some(sizes) = clr::work_group_size(option, value) {
                    (self.receiver.work_group_size)(self.context, sizes.as_ptr());
                }
                last_written(options, option).or_else(|| ClrField::text(value))
            }
        };
        let text = text.as_deref().map(from_text);
        let met = optdef_clr_option {
            position: option.index(),
            is_seen: options.is_seen(option),
            // A negative number keeps its bits, and C++ keeps as many as its field has.
            number: ClrField::number(value) as u64,
            text: text.as_deref().map_or(optdef_clr_text::ABSENT, optdef_clr_text::new),
        };
        (self.receiver.option)(self.context, &met);
    }

    fn sinks(self, options: &Parsed<'_>, fed: Set) {
        for (sink, start) in options.table().sinks().zip(options.table().0.sink_starts) {
            if (fed.contains(sink.index()) || !start.is_empty())
                && let Some(number) = clr::SINKS.iter().position(|&name| name == sink.name())
            {
                self.arguments(number as u32, options.sink(sink));
            }
        }
    }

    fn arguments(self, sink: u32, arguments: SinkArgs<'_>) {
        let (mut pieces, mut count) = ([MaybeUninit::<optdef_clr_text>::uninit(); BATCH], 0);
        let hand_over = |pieces: &[MaybeUninit<optdef_clr_text>]| {
            (self.receiver.arguments)(self.context, sink, pieces.as_ptr().cast(), pieces.len());
        };
        // An argument that had to be put together must last until it is handed over.
        let mut made = Vec::new();
        for argument in arguments {
            if count == BATCH {
                hand_over(&pieces);
                made.clear();
                count = 0;
            }
            let bytes = from_text(&argument);
            pieces[count].write(optdef_clr_text::new(&bytes));
            count += 1;
            if let Cow::Owned(bytes) = bytes {
                made.push(bytes);
            } else if let Cow::Owned(argument) = argument {
                made.push(argument.into_encoded_bytes());
            }
        }
        if count > 0 {
            hand_over(&pieces[..count]);
        }
    }

    fn log(self, log: &str) {
        if !log.is_empty() {
            (self.receiver.log)(self.context, &optdef_clr_text::new(log.as_bytes()));
        }
    }
}

/// The value of the last use of `option`, without its quotes, if that use has one.
fn last_written(options: &Parsed<'_>, option: Descriptor) -> Option<Cow<'static, OsStr>> {
    let last = options.arguments().filter(|argument| argument.id() == option).last()?;
    let values: Vec<_> = last.values().collect();
    (!values.is_empty()).then(|| values.join(OsStr::new(",")).into())
}

/// The variable of `option`, if the parse has written to it.
#[inline]
fn changed<'o>(options: &'o Parsed<'_>, option: Descriptor) -> Option<&'o Value<'o>> {
    let changed = options.variables().changed();
    let at = changed.binary_search_by_key(&option.index(), |&(row, _)| row.into()).ok()?;
    Some(&changed[at].1)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_clr_dump_path(
    prefix: CText,
    number: u32,
    target: CText,
    kernel: CText,
    suffix: CText,
    path: Out<'_, *const c_char>,
) -> optdef_status {
    answer(path, || {
        let (target, kernel) = (target.lossy(), kernel.lossy());
        let build = Build::gpu(&target).number(number);
        let build = if kernel.is_empty() { build } else { build.kernel(&kernel) };
        given(name::path(&prefix.text(), build, &suffix.text()))
    })
}
