//! `optdef_argument`: the options as they were written, and the queries that find them.
//!
//! The caller owns each struct, and its text is borrowed from the handle, so no query allocates.

use std::ffi::{OsStr, c_char};
use std::mem::MaybeUninit;
use std::sync::PoisonError;

use strum::FromRepr;

use super::argv::Argv;
use super::boundary::{Out, Status, answer, answer_array, array, required, status};
use super::catalog::Catalog;
use super::handle::{Handle, accepted, either};
use crate::options::Argument;
use crate::parse::Use;
use crate::table::select::Selector;
use crate::table::{Descriptor, Key, Select};

/// `optdef_span`
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Bytes {
    data: *const c_char,
    size: usize,
}

impl Bytes {
    fn new(text: &(impl AsRef<OsStr> + ?Sized)) -> Self {
        let bytes = text.as_ref().as_encoded_bytes();
        // An empty slice may have an address that C must not be given.
        let data = if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() };
        Self { data, size: bytes.len() }
    }
}

/// `optdef_argument`
#[repr(C)]
pub(super) struct Found {
    /// One more than the index of its entry, so that zero stands before the first.
    position: usize,
    id: u32,
    alias: u32,
    name: Bytes,
    value: Bytes,
    value_count: usize,
    text: Bytes,
    source: Bytes,
    start: usize,
    end: usize,
    is_negated: bool,
}

impl Found {
    fn new(used: Option<Use<'_>>, catalog: &Catalog) -> Result<Self, Status> {
        let argument = used.and_then(Argument::<Descriptor>::new).ok_or(Status::Absent)?;
        let number = |option: Descriptor| catalog.options.numbers[option.index()];
        let span = argument.span();
        Ok(Self {
            position: argument.used.index + 1,
            id: number(argument.id()),
            alias: argument.alias().map_or(0, number),
            name: Bytes::new(argument.name()),
            value: Bytes::new(argument.values().next().unwrap_or_default()),
            value_count: argument.values().count(),
            text: Bytes::new(argument.text()),
            source: Bytes::new(argument.source()),
            start: span.start,
            end: span.end,
            is_negated: argument.is_negated(),
        })
    }
}

/// The argument that a struct from C stands for.
fn argument<'h>(
    options: Option<&'h Handle>,
    found: Option<&Found>,
) -> Result<Argument<'h, Descriptor>, Status> {
    let index = required(found)?.position.wrapping_sub(1);
    let used = accepted(options)?.0.record().uses_from(index).next();
    used.filter(|used| used.index == index).and_then(Argument::new).ok_or(Status::BadArgument)
}

/// Ids, families and tags from C, all of which the table has.
#[derive(Clone, Copy)]
struct Wanted<'c> {
    keys: &'c [u32],
    catalog: &'static Catalog,
}

impl<'c> Wanted<'c> {
    #[inline]
    fn new(options: Option<&Handle>, keys: Option<&'c [u32]>) -> Result<Self, Status> {
        let (catalog, keys) = (accepted(options)?.1, required(keys)?);
        keys.iter().try_for_each(|&key| catalog.selector(key).map(drop))?;
        Ok(Self { keys, catalog })
    }

    fn covers(self, used: &Use<'_>) -> bool {
        Select::<()>::any(&self, &|part| part.covers(used.record.table, used.spelling.row))
    }
}

impl<S> Select<S> for Wanted<'_> {
    #[inline]
    fn any(&self, test: &impl Fn(Selector) -> bool) -> bool {
        self.keys.iter().any(|&key| self.catalog.selector(key).is_ok_and(test))
    }
}

/// Moves `cursor` to the next argument that passes `test`. Only its position is read.
fn advance(
    options: Option<&Handle>,
    cursor: Out<'_, Found>,
    test: impl Fn(&Use<'_>) -> bool,
) -> Result<(), Status> {
    let ((options, catalog), cursor) = (accepted(options)?, required(cursor)?);
    // SAFETY: the header asks the caller to set this one field.
    let position = unsafe { (*cursor.as_ptr()).position };
    cursor.write(Found::new(options.record().uses_from(position).find(test), catalog)?);
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_next_argument(options: Option<&Handle>, argument: Out<'_, Found>) -> Status {
    status(|| advance(options, argument, |_| true))
}

/// # Safety
///
/// `wanted` is null, or points to `count` numbers.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_next_of(
    options: Option<&Handle>,
    wanted: *const u32,
    count: usize,
    argument: Out<'_, Found>,
) -> Status {
    status(|| {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        advance(options, argument, |used| wanted.covers(used))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_next_unclaimed(options: Option<&Handle>, argument: Out<'_, Found>) -> Status {
    let is_unclaimed =
        |used: &Use<'_>| Argument::<Descriptor>::new(*used).is_some_and(|it| it.needs_claim());
    status(|| advance(options, argument, is_unclaimed))
}

/// # Safety
///
/// As for [`optdef_next_of`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_last(
    options: Option<&Handle>,
    wanted: *const u32,
    count: usize,
    argument: Out<'_, Found>,
) -> Status {
    answer(argument, || {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        let last =
            either!(accepted(options)?.0, it => it.claiming().last(wanted).map(|last| last.used));
        Found::new(last, wanted.catalog)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_flag(
    options: Option<&Handle>,
    on: u32,
    off: u32,
    is_on: Out<'_, bool>,
) -> Status {
    answer(is_on, || {
        let (options, catalog) = accepted(options)?;
        let (on, off) = (catalog.selector(on)?, catalog.selector(off)?);
        either!(options, it => it.claiming().flag(on, off)).ok_or(Status::Absent)
    })
}

/// Copies as many of `values` to `items` as there is room for, and counts them all.
///
/// # Safety
///
/// `items` is null, or has room for `capacity` items.
unsafe fn copy_out<'v>(
    values: impl Iterator<Item = &'v OsStr>,
    items: *mut Bytes,
    capacity: usize,
) -> Result<usize, Status> {
    let places: &mut [MaybeUninit<Bytes>] = match capacity {
        0 => &mut [],
        _ if items.is_null() => return Err(Status::Null),
        // SAFETY: it is not null, so the caller vouches for the room.
        _ => unsafe { std::slice::from_raw_parts_mut(items.cast(), capacity) },
    };
    let mut places = places.iter_mut();
    Ok(values.map(|value| places.next().map(|place| place.write(Bytes::new(value)))).count())
}

/// # Safety
///
/// As for [`optdef_next_of`] and [`copy_out`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_values(
    options: Option<&Handle>,
    wanted: *const u32,
    count: usize,
    items: *mut Bytes,
    capacity: usize,
    total: Out<'_, usize>,
) -> Status {
    // SAFETY: the caller's promises are the same.
    answer(total, || unsafe {
        let wanted = Wanted::new(options, array(wanted, count))?;
        either!(accepted(options)?.0, it => copy_out(it.claiming().values(wanted), items, capacity))
    })
}

/// # Safety
///
/// As for [`copy_out`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_argument_values(
    options: Option<&Handle>,
    found: Option<&Found>,
    items: *mut Bytes,
    capacity: usize,
) -> Status {
    // SAFETY: the caller's promise is the same.
    status(|| unsafe { copy_out(argument(options, found)?.values(), items, capacity) }.map(drop))
}

/// # Safety
///
/// As for [`optdef_next_of`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_argument_is(
    options: Option<&Handle>,
    found: Option<&Found>,
    wanted: *const u32,
    count: usize,
    is_wanted: Out<'_, bool>,
) -> Status {
    answer(is_wanted, || {
        // SAFETY: the caller's promise is the same.
        let wanted = Wanted::new(options, unsafe { array(wanted, count) })?;
        Ok(wanted.covers(&argument(options, found)?.used))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_argument_claim(options: Option<&Handle>, found: Option<&Found>) -> Status {
    status(|| argument(options, found).map(|argument| argument.claim()))
}

/// `OPTDEF_STRINGS_*`
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, FromRepr)]
#[repr(u32)]
pub(super) enum Strings {
    Values = 1,
    Words = 2,
    Rendered = 3,
}

#[unsafe(no_mangle)]
extern "C" fn optdef_argument_strings(
    options: Option<&Handle>,
    found: Option<&Found>,
    which: u32,
    strings: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(strings, count, || {
        let argument = argument(options, found)?;
        let which = Strings::from_repr(which).ok_or(Status::BadArgument)?;
        let make = || match which {
            Strings::Values => Argv::new(argument.values()),
            Strings::Words => Argv::new(argument.written_words()),
            Strings::Rendered => Argv::new(argument.rendered()),
        };
        let made = &required(options)?.loans().argument_strings;
        let mut made = made.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(made.entry((argument.used.index, which)).or_insert_with(make).as_array())
    })
}
