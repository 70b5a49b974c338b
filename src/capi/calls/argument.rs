//! The options as they were written, and the queries that find them.
//!
//! The caller owns each struct, and its text is borrowed from the handle, so no query allocates.

use std::borrow::Cow;
use std::ffi::{OsStr, c_char};

use crate::capi::argv::Argv;
use crate::capi::boundary::{
    Lent, Out, answer, answer_array, array, copy_out, optdef_status, required, status,
};
use crate::capi::bytes::from_text;
use crate::capi::catalog::Catalog;
use crate::capi::handle::{accepted, optdef_options};
use crate::capi::loans::Loan;
use crate::options::Argument;
use crate::table::select::Selector;
use crate::table::{Descriptor, Select};

#[repr(C)]
struct optdef_span {
    data: *const c_char,
    size: usize,
}

impl optdef_span {
    /// `text` lives as long as `owner`.
    #[inline]
    fn new(text: &(impl AsRef<OsStr> + ?Sized), owner: &optdef_options) -> Self {
        let text = text.as_ref();
        let bytes = from_text(text);
        let data = match &bytes {
            // An empty slice may have an address that C must not be given.
            Cow::Borrowed([]) => c"".as_ptr(),
            Cow::Borrowed(bytes) => bytes.as_ptr().cast(),
            Cow::Owned(_) => {
                let (address, len) = (text.as_encoded_bytes().as_ptr().addr(), text.len());
                let copy = || Ok(Lent::new(text));
                let kept = owner.loans().lend_text(Loan::Converted { address, len }, copy);
                kept.expect("copying a text cannot fail")
            }
        };
        Self { data, size: bytes.len() }
    }
}

#[repr(C)]
pub(super) struct optdef_argument {
    /// One more than the index of its entry, so that zero stands before the first.
    position: usize,
    id: u32,
    alias: u32,
    name: optdef_span,
    value: optdef_span,
    value_count: usize,
    text: optdef_span,
    source: optdef_span,
    start: usize,
    end: usize,
    is_negated: bool,
}

impl optdef_argument {
    pub fn new(found: Argument<'_, Descriptor>, owner: &optdef_options, catalog: &Catalog) -> Self {
        let span = found.used.record.texts.original_span(found.used.entry.span);
        Self {
            position: found.used.index + 1,
            id: catalog.id(found.id()),
            alias: found.alias().map_or(0, |alias| catalog.id(alias)),
            name: optdef_span::new(found.name(), owner),
            value: optdef_span::new(found.values().next().unwrap_or_default(), owner),
            value_count: found.values().count(),
            text: optdef_span::new(found.text(), owner),
            source: optdef_span::new(found.source(), owner),
            start: span.start,
            end: span.end,
            is_negated: found.is_negated(),
        }
    }
}

/// The argument that a struct from C stands for.
fn behind<'h>(
    options: Option<&'h optdef_options>,
    argument: Option<&optdef_argument>,
) -> Result<Argument<'h, Descriptor>, optdef_status> {
    let index = required(argument)?.position.wrapping_sub(1);
    let used = accepted(options)?.0.record.uses_from(index).next();
    used.filter(|used| used.index == index)
        .and_then(Argument::new)
        .ok_or(optdef_status::BadArgument)
}

/// Ids, families and tags from C, all of which the table has.
#[derive(Clone, Copy)]
struct Wanted<'c> {
    keys: &'c [u32],
    catalog: &'static Catalog,
}

impl<'c> Wanted<'c> {
    #[inline]
    fn new(
        options: Option<&optdef_options>,
        keys: Option<&'c [u32]>,
    ) -> Result<Self, optdef_status> {
        let (catalog, keys) = (accepted(options)?.1, required(keys)?);
        keys.iter().try_for_each(|&key| catalog.selector(key).map(drop))?;
        Ok(Self { keys, catalog })
    }
}

impl<S> Select<S> for Wanted<'_> {
    #[inline]
    fn any(&self, _: crate::Table, test: &impl Fn(Selector) -> bool) -> bool {
        self.keys.iter().any(|&key| self.catalog.selector(key).is_ok_and(test))
    }
}

/// Moves `cursor` to the next argument that passes `test`. Only the cursor's position is read.
fn advance(
    options: Option<&optdef_options>,
    cursor: Out<'_, optdef_argument>,
    test: impl Fn(&Argument<'_, Descriptor>) -> bool,
) -> Result<(), optdef_status> {
    let ((parsed, catalog), cursor) = (accepted(options)?, required(cursor)?);
    // SAFETY: the header asks the caller to set this one field.
    let position = unsafe { (*cursor.as_ptr()).position };
    let mut later = parsed.record.uses_from(position).filter_map(Argument::new);
    let next = later.find(test).ok_or(optdef_status::Absent)?;
    cursor.write(optdef_argument::new(next, required(options)?, catalog));
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_next_argument(
    options: Option<&optdef_options>,
    argument: Out<'_, optdef_argument>,
) -> optdef_status {
    status(|| advance(options, argument, |_| true))
}

/// # Safety
///
/// `wanted` is null, or points to `count` numbers.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_next_of(
    options: Option<&optdef_options>,
    wanted: *const u32,
    count: usize,
    argument: Out<'_, optdef_argument>,
) -> optdef_status {
    status(|| {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        let (parsed, _) = accepted(options)?;
        advance(options, argument, |next| parsed.is(next, wanted))
    })
}

/// # Safety
///
/// As for [`optdef_next_of`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_last(
    options: Option<&optdef_options>,
    wanted: *const u32,
    count: usize,
    argument: Out<'_, optdef_argument>,
) -> optdef_status {
    answer(argument, || {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        let last = accepted(options)?.0.last(wanted).ok_or(optdef_status::Absent)?;
        Ok(optdef_argument::new(last, required(options)?, wanted.catalog))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_flag(
    options: Option<&optdef_options>,
    on: u32,
    off: u32,
    is_on: Out<'_, bool>,
) -> optdef_status {
    answer(is_on, || {
        let (options, catalog) = accepted(options)?;
        options.flag(catalog.selector(on)?, catalog.selector(off)?).ok_or(optdef_status::Absent)
    })
}

/// # Safety
///
/// As for [`optdef_next_of`], and `items` is null or has room for `capacity` items.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_values(
    options: Option<&optdef_options>,
    wanted: *const u32,
    count: usize,
    items: *mut optdef_span,
    capacity: usize,
    total: Out<'_, usize>,
) -> optdef_status {
    // SAFETY: the caller's promises are the same.
    answer(total, || unsafe {
        let (wanted, owner) = (Wanted::new(options, array(wanted, count))?, required(options)?);
        let values = accepted(options)?.0.values(wanted);
        copy_out(values.map(|value| optdef_span::new(value, owner)), items, capacity)
    })
}

/// # Safety
///
/// `items` is null, or has room for `capacity` items.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_argument_values(
    options: Option<&optdef_options>,
    argument: Option<&optdef_argument>,
    items: *mut optdef_span,
    capacity: usize,
) -> optdef_status {
    status(|| {
        let (values, owner) = (behind(options, argument)?.values(), required(options)?);
        // SAFETY: the caller's promise is the same.
        unsafe { copy_out(values.map(|it| optdef_span::new(it, owner)), items, capacity) }.map(drop)
    })
}

/// # Safety
///
/// As for [`optdef_next_of`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_argument_is(
    options: Option<&optdef_options>,
    argument: Option<&optdef_argument>,
    wanted: *const u32,
    count: usize,
    is_wanted: Out<'_, bool>,
) -> optdef_status {
    answer(is_wanted, || {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        Ok(accepted(options)?.0.is(&behind(options, argument)?, wanted))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_argument_strings(
    options: Option<&optdef_options>,
    argument: Option<&optdef_argument>,
    which: u32,
    strings: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> optdef_status {
    answer_array(strings, count, || {
        let argument = behind(options, argument)?;
        // The numbers are those of `OPTDEF_STRINGS_*`.
        let make = || match which {
            1 => Ok(Argv::new(argument.values())),
            2 => Ok(Argv::new(argument.written_words())),
            3 => Ok(Argv::new(argument.rendered())),
            _ => Err(optdef_status::BadArgument),
        };
        let question = Loan::ArgumentStrings { position: argument.used.index, which };
        Ok(required(options)?.loans().lend(question, make)?.as_array())
    })
}

/// # Safety
///
/// As for [`optdef_next_of`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_claim(
    options: Option<&optdef_options>,
    wanted: *const u32,
    count: usize,
) -> optdef_status {
    status(|| {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        accepted(options).map(|(options, _)| options.claiming().claim(wanted))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_argument_claim(
    options: Option<&optdef_options>,
    argument: Option<&optdef_argument>,
) -> optdef_status {
    status(|| behind(options, argument).map(|argument| argument.claim()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_unclaimed(
    options: Option<&optdef_options>,
    argument: Out<'_, optdef_argument>,
) -> optdef_status {
    status(|| advance(options, argument, |next| next.needs_claim()))
}
