//! What the generated `options.cpp` of clr calls. `include/optdef_clr.h` documents it.

use std::borrow::Cow;
use std::ffi::{OsStr, c_char, c_void};
use std::ptr;

use super::boundary::{Out, Status, Text, answer, caught, given, os_str};
use super::catalog::Catalog;
use super::parser::{AnyParser, Flags, Setup};
use super::table::Source;
use crate::clr::{self, Field};
use crate::opencl::{dumps, log};
use crate::table::{Descriptor, Key, LoadedVariables};
use crate::{Options, Value};

type Parsed<'a> = Options<'a, LoadedVariables<'a>>;

/// The arguments that one call hands over. Few strings have more, so a receiver can nearly always
/// make room for a whole sink at once.
const BATCH: usize = 64;

/// `optdef_clr_text`
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Piece {
    bytes: *const c_char,
    size: usize,
}

impl Piece {
    const ABSENT: Self = Self { bytes: ptr::null(), size: 0 };

    #[inline]
    fn new(text: &OsStr) -> Self {
        Self { bytes: text.as_encoded_bytes().as_ptr().cast(), size: text.len() }
    }
}

/// `optdef_clr_option`
#[repr(C)]
pub(super) struct Met {
    position: usize,
    is_seen: bool,
    number: u64,
    text: Piece,
}

/// `optdef_clr_receiver`
#[repr(C)]
pub(super) struct Receiver {
    option: extern "C" fn(context: *mut c_void, option: &Met),
    work_group_size: extern "C" fn(context: *mut c_void, sizes: *const i32),
    arguments: extern "C" fn(context: *mut c_void, sink: u32, items: *const Piece, count: usize),
    log: extern "C" fn(context: *mut c_void, log: &Piece),
}

/// # Safety
///
/// `text` is null, or points to `size` bytes that do not change during the call.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_clr_parse(
    table: Option<&Source>,
    text: *const c_char,
    size: usize,
    flags: u32,
    receiver: Option<&Receiver>,
    context: *mut c_void,
) -> bool {
    let Some(receiver) = receiver else { return false };
    let text = match text.is_null() {
        true => &[],
        // SAFETY: it is not null, so the caller vouches for its size.
        false => unsafe { std::slice::from_raw_parts(text.cast(), size) },
    };
    let delivery = Delivery { receiver, context };
    let outcome = caught(|| delivery.parse(table, text, flags));
    let outcome = outcome.unwrap_or_else(|| Err(error("a fault in optdef stopped the parse")));
    outcome.map_err(|log| delivery.log(&log)).is_ok()
}

fn error(message: impl AsRef<str>) -> String {
    format!("error: {}\n", message.as_ref())
}

#[derive(Clone, Copy)]
struct Delivery<'r> {
    receiver: &'r Receiver,
    context: *mut c_void,
}

impl Delivery<'_> {
    /// The error is the log.
    fn parse(self, table: Option<&Source>, text: &[u8], flags: u32) -> Result<(), String> {
        let catalog = table.ok_or("the table is null").and_then(Source::catalog).map_err(error)?;
        let setup = Setup::new(catalog, Flags::checked(flags).map_err(error)?).map_err(error)?;
        let AnyParser::Generated(parser) = &setup.parser else {
            return Err(error("this call needs a generated table"));
        };
        let text = os_str(text).ok_or_else(|| error("the options are not UTF-8"))?;
        let options = parser.parse(text).map_err(|report| format!("{report}\n"))?;

        for option in options.table().options() {
            if options.is_seen(option) || options.get(option) != option.default_value() {
                self.option(&options, option);
            }
        }
        for sink in options.table().sinks() {
            if let Some(number) = clr::SINKS.iter().position(|&name| name == sink.name()) {
                self.arguments(number as u32, options.sink(sink));
            }
        }
        self.log(&log::log(&options, help_topic(&options, catalog)));
        Ok(())
    }

    fn option(self, options: &Parsed<'_>, option: Descriptor) {
        let value = options.get(option).unwrap_or(Value::Absent);
        let text = match Field::of(option) {
            None | Some(Field::Number) => None,
            Some(Field::Text) => Field::text(&value),
            Some(Field::AsWritten) => {
                if let Some(sizes) = clr::work_group_size(option, &value) {
                    (self.receiver.work_group_size)(self.context, sizes.as_ptr());
                }
                last_written(options, option).or_else(|| Field::text(&value))
            }
        };
        let met = Met {
            position: option.index(),
            is_seen: options.is_seen(option),
            // A negative number keeps its bits, and C++ keeps as many as its field has.
            number: Field::number(&value) as u64,
            text: text.as_deref().map_or(Piece::ABSENT, Piece::new),
        };
        (self.receiver.option)(self.context, &met);
    }

    fn arguments<'o>(self, sink: u32, mut arguments: impl Iterator<Item = Cow<'o, OsStr>>) {
        let mut pieces = [Piece::ABSENT; BATCH];
        loop {
            // An argument that had to be put together must last until its batch is handed over.
            let (mut made, mut count) = (Vec::new(), 0);
            for (piece, argument) in pieces.iter_mut().zip(&mut arguments) {
                *piece = Piece::new(&argument);
                count += 1;
                if let Cow::Owned(argument) = argument {
                    made.push(argument);
                }
            }
            if count > 0 {
                (self.receiver.arguments)(self.context, sink, pieces.as_ptr(), count);
            }
            if count < BATCH {
                return;
            }
        }
    }

    fn log(self, log: &str) {
        if !log.is_empty() {
            (self.receiver.log)(self.context, &Piece::new(log.as_ref()));
        }
    }
}

/// The value of the last use of `option`, without its quotes, if that use has one.
fn last_written(options: &Parsed<'_>, option: Descriptor) -> Option<Cow<'static, OsStr>> {
    let last = options.arguments().filter(|argument| argument.id() == option).last()?;
    let values: Vec<_> = last.values().collect();
    (!values.is_empty()).then(|| values.join(OsStr::new(",")).into())
}

fn help_topic(options: &Parsed<'_>, catalog: &Catalog) -> Option<&'static str> {
    let Value::Enum(topic) = options.get(catalog.generated.as_ref()?.show_help?)? else {
        return None;
    };
    Some(topic.name())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_clr_dump_path(
    prefix: Text,
    number: u32,
    target: Text,
    kernel: Text,
    suffix: Text,
    path: Out<'_, *const c_char>,
) -> Status {
    answer(path, || {
        let prefix = os_str(prefix.bytes()).ok_or(Status::BadArgument)?;
        let [target, kernel] = [&target, &kernel].map(|name| String::from_utf8_lossy(name.bytes()));
        let names = [&target, &kernel].map(|name| Some(&**name).filter(|name| !name.is_empty()));
        let stem = dumps::stem(prefix, number, names[0], names[1], suffix.bytes().len());
        let whole = [stem.as_encoded_bytes(), suffix.bytes()].concat();
        given(os_str(&whole).ok_or(Status::BadArgument)?)
    })
}
