//! Memory for the many small strings and arrays of one answer to C.

use std::ffi::{OsStr, c_char};

use super::bytes::from_text;

/// Enough for most answers, and small enough for the allocator's fastest path.
const CHUNK_BYTES: usize = 512;

/// Nothing that a pool holds ever moves, since a chunk is never filled past its capacity.
#[derive(Default)]
pub(super) struct Pool {
    current: Vec<u8>,
    full: Vec<Vec<u8>>,
}

impl Pool {
    /// A terminated copy of `text`.
    #[inline]
    pub fn text(&mut self, text: impl AsRef<OsStr>) -> *const c_char {
        let bytes = &*from_text(text.as_ref());
        let start = self.room(bytes.len() + 1);
        self.current.extend_from_slice(bytes);
        self.current.push(0);
        self.current.as_ptr().wrapping_add(start).cast()
    }

    /// Like [`Self::text`], and null for `None`.
    pub fn optional_text(&mut self, text: Option<impl AsRef<OsStr>>) -> *const c_char {
        text.map_or(std::ptr::null(), |text| self.text(text))
    }

    /// A copy of `bytes`, at an address that suits any number or pointer.
    pub fn aligned(&mut self, bytes: &[u8]) -> *const u8 {
        let end = self.room(bytes.len() + size_of::<u64>());
        let start = end + self.current.as_ptr().wrapping_add(end).align_offset(size_of::<u64>());
        self.current.resize(start, 0);
        self.current.extend_from_slice(bytes);
        self.current.as_ptr().wrapping_add(start)
    }

    /// An array of terminated copies that ends with a null pointer, and its length without that.
    pub fn texts(
        &mut self,
        items: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> (*const *const c_char, usize) {
        let mut array = Vec::new();
        for item in items {
            array.extend(address(self.text(item)));
        }
        let count = array.len() / size_of::<usize>();
        array.extend(address(std::ptr::null::<c_char>()));
        (self.aligned(&array).cast(), count)
    }

    /// Makes room for `len` more bytes in the current chunk, and says where they will start.
    #[inline]
    fn room(&mut self, len: usize) -> usize {
        if self.current.capacity() - self.current.len() < len {
            self.start_chunk(len);
        }
        self.current.len()
    }

    fn start_chunk(&mut self, len: usize) {
        let capacity = len.max(2 * self.current.capacity()).max(CHUNK_BYTES);
        let full = std::mem::replace(&mut self.current, Vec::with_capacity(capacity));
        if !full.is_empty() {
            self.full.push(full);
        }
    }
}

/// Structs for C, with what they point to. C gets an array of pointers to them, so that a later
/// version can add fields.
pub(super) struct Records<T> {
    _records: Vec<T>,
    /// To each record, and then null.
    pointers: Vec<*const T>,
    _pool: Pool,
}

// SAFETY: the pointers lead to memory that never changes, and that the same handle owns.
unsafe impl<T> Send for Records<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for Records<T> {}

impl<T> Records<T> {
    /// `record` makes the struct for an item. The struct may point only into the pool, or to what
    /// the handle that will keep these records owns.
    pub fn new<I>(
        items: impl IntoIterator<Item = I>,
        mut record: impl FnMut(I, &mut Pool) -> T,
    ) -> Self {
        let mut pool = Pool::default();
        let records: Vec<_> = items.into_iter().map(|item| record(item, &mut pool)).collect();
        let pointers = records.iter().map(std::ptr::from_ref).chain([std::ptr::null()]).collect();
        Self { _records: records, pointers, _pool: pool }
    }

    pub fn as_array(&self) -> (*const *const T, usize) {
        (self.pointers.as_ptr(), self.pointers.len() - 1)
    }
}

/// The bytes of a pointer, as C reads them.
#[inline]
pub(super) fn address<T>(pointer: *const T) -> [u8; size_of::<usize>()] {
    pointer.expose_provenance().to_ne_bytes()
}
