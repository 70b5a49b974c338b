//! What crosses to and from C: statuses, results and strings, but never a panic.

use std::ffi::{CStr, OsStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `optdef_status`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub(super) enum Status {
    Ok = 0,
    Absent = 1,
    Null = -1,
    Refused = -2,
    UnknownId = -3,
    WrongType = -4,
    WrongTable = -5,
    BadArgument = -6,
    Internal = -7,
}

/// Where the caller wants a result. What is there may be uninitialised.
pub(super) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// `None` if `work` panics.
#[inline]
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Option<T> {
    // At worst a panic leaves a merge half done, and each variable still holds a valid value.
    catch_unwind(AssertUnwindSafe(work)).ok()
}

#[inline]
pub(super) fn status(work: impl FnOnce() -> Result<(), Status>) -> Status {
    caught(work).unwrap_or(Err(Status::Internal)).err().unwrap_or(Status::Ok)
}

/// Writes the result of `work` to `out`. If there is none, `out` keeps what it held.
#[inline]
pub(super) fn answer<T>(out: Out<'_, T>, work: impl FnOnce() -> Result<T, Status>) -> Status {
    status(|| {
        required(out)?.write(work()?);
        Ok(())
    })
}

/// Like [`answer`], for an array and its length. The caller need not ask for the length.
pub(super) fn answer_array<T>(
    first: Out<'_, *const T>,
    count: Out<'_, usize>,
    work: impl FnOnce() -> Result<(*const T, usize), Status>,
) -> Status {
    answer(first, || {
        let (items, len) = work()?;
        if let Some(count) = count {
            count.write(len);
        }
        Ok(items)
    })
}

#[inline]
pub(super) fn required<T>(pointer: Option<T>) -> Result<T, Status> {
    pointer.ok_or(Status::Null)
}

/// A string argument. Only C can make one, so it is null or a string that outlasts the call.
#[repr(transparent)]
pub(super) struct Text(*const c_char);

impl Text {
    /// A null string is the empty string.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        if self.0.is_null() {
            return &[];
        }
        // SAFETY: the header asks for a terminated string that does not change during the call.
        unsafe { CStr::from_ptr(self.0) }.to_bytes()
    }
}

/// `None` if this system's strings cannot hold the bytes, which on Unix they always can.
#[inline]
pub(super) fn os_str(bytes: &[u8]) -> Option<&OsStr> {
    #[cfg(unix)]
    return Some(std::os::unix::ffi::OsStrExt::from_bytes(bytes));
    #[cfg(not(unix))]
    return str::from_utf8(bytes).ok().map(OsStr::new);
}

/// A terminated string to lend to C. Unlike a `CString`, it may be moved while it is lent.
#[derive(Debug, PartialEq)]
pub(super) struct Lent(Vec<u8>);

impl Lent {
    pub fn new(text: impl AsRef<OsStr>) -> Self {
        Self([text.as_ref().as_encoded_bytes(), b"\0"].concat())
    }

    pub fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }
}

/// An array of strings that ends with a null pointer, to lend to C.
pub(super) struct Argv {
    strings: Vec<Lent>,
    pointers: Vec<*const c_char>,
}

// SAFETY: the pointers lead into `strings`, which this owns and never changes.
unsafe impl Send for Argv {}
// SAFETY: likewise.
unsafe impl Sync for Argv {}

impl Argv {
    pub fn new(items: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let strings: Vec<_> = items.into_iter().map(Lent::new).collect();
        let pointers = strings.iter().map(Lent::as_ptr).chain([std::ptr::null()]).collect();
        Self { strings, pointers }
    }

    pub fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }

    pub fn len(&self) -> usize {
        self.strings.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        let mut out = MaybeUninit::<bool>::uninit();
        assert_eq!(answer(Some(&mut out), || panic!("a fault")), Status::Internal);
    }
}
