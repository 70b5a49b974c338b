//! What crosses to and from C: statuses, results and strings, but never a panic.

use std::borrow::Cow;
use std::ffi::{CStr, CString, OsStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bytes::{from_text, to_text};
use crate::common::limits;

/// `OPTDEF_OK`, `OPTDEF_ABSENT` and `OPTDEF_ERROR_*`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub(super) enum optdef_status {
    Ok = 0,
    Absent = 1,
    Null = -1,
    Refused = -2,
    UnknownId = -3,
    WrongType = -4,
    WrongTable = -5,
    BadArgument = -6,
    Internal = -7,
    BadTable = -8,
    BadValue = -9,
    UndeclaredRead = -10,
    Conflict = -11,
    File = -12,
}

/// Where the caller wants a result. What is there may be uninitialised.
pub(super) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// `None` if `work` panics.
#[inline]
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Option<T> {
    // A call changes a handle in one last step, so a panic leaves none half changed.
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Runs `work` for its status. Work that has a status in hand may end with `Err(status)`, even if
/// that status is `Ok`.
#[inline]
pub(super) fn status(work: impl FnOnce() -> Result<(), optdef_status>) -> optdef_status {
    caught(work).unwrap_or(Err(optdef_status::Internal)).err().unwrap_or(optdef_status::Ok)
}

/// Writes the result of `work` to `out`. If there is none, `out` keeps what it held.
#[inline]
pub(super) fn answer<T>(
    out: Out<'_, T>,
    work: impl FnOnce() -> Result<T, optdef_status>,
) -> optdef_status {
    status(|| {
        required(out)?.write(work()?);
        Ok(())
    })
}

/// Like [`answer`], for an array and its length. The caller need not ask for the length.
pub(super) fn answer_array<T>(
    first: Out<'_, *const T>,
    count: Out<'_, usize>,
    work: impl FnOnce() -> Result<(*const T, usize), optdef_status>,
) -> optdef_status {
    answer(first, || {
        let (items, len) = work()?;
        if let Some(count) = count {
            count.write(len);
        }
        Ok(items)
    })
}

#[inline]
pub(super) fn required<T>(pointer: Option<T>) -> Result<T, optdef_status> {
    pointer.ok_or(optdef_status::Null)
}

/// A string argument. Only C can make one, so it is null or a string that outlasts the call.
#[repr(transparent)]
pub(super) struct CText(*const c_char);

impl CText {
    /// A null string is the empty string.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        if self.0.is_null() {
            return &[];
        }
        // SAFETY: the header asks for a terminated string that does not change during the call.
        unsafe { CStr::from_ptr(self.0) }.to_bytes()
    }

    /// The string as the engine takes it. One past the limit on input is refused whatever it says,
    /// so no more of it is converted or copied than shows that.
    #[inline]
    pub fn text(&self) -> Cow<'_, OsStr> {
        let bytes = self.bytes();
        to_text(&bytes[..bytes.len().min(limits::INPUT_BYTES + 1)])
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// For a name, which is only looked up or shown.
    pub fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

/// An array from C. `None` if it is null though it should have items, or if no array is that long.
///
/// # Safety
///
/// `first` is null, or points to `count` items that do not change during `'c`.
#[inline]
pub(super) unsafe fn array<'c, T>(first: *const T, count: usize) -> Option<&'c [T]> {
    match count {
        0 => Some(&[]),
        // hiprtc counts in an `int`. A negative count arrives as one that no array can have.
        _ if first.is_null() || count > isize::MAX as usize / size_of::<T>() => None,
        // SAFETY: it is not null, so the caller vouches for `count` items.
        _ => Some(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

/// A string that C now owns, and gives back to `optdef_text_free`.
pub(super) fn given(text: impl AsRef<OsStr>) -> Result<*const c_char, optdef_status> {
    let text = CString::new(from_text(text.as_ref())).map_err(|_| optdef_status::BadValue)?;
    Ok(text.into_raw())
}

/// Copies as many of `items` to `room` as fit, and counts them all.
///
/// # Safety
///
/// `room` is null, or has space for `capacity` items.
pub(super) unsafe fn copy_out<T>(
    items: impl Iterator<Item = T>,
    room: *mut T,
    capacity: usize,
) -> Result<usize, optdef_status> {
    if room.is_null() && capacity > 0 {
        return Err(optdef_status::Null);
    }
    let mut count = 0;
    for item in items {
        if count < capacity {
            // SAFETY: the caller vouches for `capacity` places.
            unsafe { room.add(count).write(item) };
        }
        count += 1;
    }
    Ok(count)
}

/// A terminated string to lend to C. Unlike a `CString`, it may be moved while it is lent.
pub(super) struct Lent(Vec<u8>);

impl Lent {
    pub fn new(text: impl AsRef<OsStr>) -> Self {
        Self([&from_text(text.as_ref())[..], b"\0"].concat())
    }

    pub fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        let mut out = MaybeUninit::<bool>::uninit();
        assert_eq!(answer(Some(&mut out), || panic!("a fault")), optdef_status::Internal);
    }
}
