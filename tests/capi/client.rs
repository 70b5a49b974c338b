//! What a C caller has: a handle, and the constants of the headers.

use std::collections::HashMap;
use std::ffi::{CStr, CString, OsStr};
use std::fs;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use crate::ffi;
use crate::support::project_file;

pub fn read(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap().replace("\r\n", "\n")
}

/// The `#define` that these words name. A status wraps around, as it would in C.
pub fn constant(words: &[&str]) -> u32 {
    static CONSTANTS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
        let definition = |line: &str| {
            let mut words = line.strip_prefix("#define OPTDEF_")?.split_whitespace();
            let (name, number) = (words.next()?, words.next()?.trim_matches(['(', ')', 'u']));
            let number = match number.strip_prefix("0x") {
                Some(digits) => i64::from_str_radix(digits, 16),
                None => number.parse(),
            };
            Some((name.to_owned(), number.ok()? as u32))
        };
        let headers = read("include/optdef.h") + &read("include/optdef_table.h");
        headers.lines().filter_map(definition).collect()
    });
    let name = words.join("_").to_uppercase().replace('+', "P").replace(['.', '-'], "_");
    *CONSTANTS.get(&name).unwrap_or_else(|| panic!("no header defines OPTDEF_{name}"))
}

pub fn status(name: &str) -> i32 {
    constant(&[name]) as i32
}

/// The result of a call that writes one, or its status.
pub fn result<T>(call: impl FnOnce(*mut T) -> i32) -> Result<T, i32> {
    let mut out = MaybeUninit::uninit();
    match call(out.as_mut_ptr()) {
        // SAFETY: a call that succeeds has written its result.
        0 => Ok(unsafe { out.assume_init() }),
        status => Err(status),
    }
}

/// # Safety
///
/// `pointer` is a string that lives for `'a`.
pub unsafe fn text<'a>(pointer: ffi::Text) -> &'a OsStr {
    // SAFETY: the caller's promise.
    let bytes = unsafe { CStr::from_ptr(pointer) }.to_bytes();
    #[cfg(unix)]
    return std::os::unix::ffi::OsStrExt::from_bytes(bytes);
    #[cfg(not(unix))]
    return OsStr::new(str::from_utf8(bytes).unwrap());
}

/// # Safety
///
/// `pointer` is a list that ends with null, and lives for `'a`.
pub unsafe fn list<'a>(pointer: ffi::List) -> Vec<&'a OsStr> {
    // SAFETY: the caller's promise; nothing is read after the null.
    unsafe {
        let items = (0..).map(|at| *pointer.add(at)).take_while(|item| !item.is_null());
        items.map(|item| text(item)).collect()
    }
}

/// The table that `optdef_parse` would choose for these flags, and the other flags.
pub fn bundled(flags: u32) -> (ffi::Table, u32) {
    let hip = constant(&["parse_hip"]);
    (
        if flags & hip == 0 { ffi::optdef_opencl_table() } else { ffi::optdef_hip_table() },
        flags & !hip,
    )
}

/// Owns a handle. Each `unsafe` block below passes that live handle, and room for the result.
pub struct Options(pub ffi::Handle);

// SAFETY: the header lets threads share a handle for these calls.
unsafe impl Sync for Options {}

impl Drop for Options {
    fn drop(&mut self) {
        unsafe { ffi::optdef_free(self.0) }
    }
}

impl Options {
    pub fn parse(text: impl Into<Vec<u8>>, flags: u32) -> Self {
        let (table, flags) = bundled(flags);
        Self(unsafe { ffi::optdef_table_parse(table, CString::new(text).unwrap().as_ptr(), flags) })
    }

    pub fn parse_args(args: &[&str], flags: u32) -> Self {
        let args: Vec<_> = args.iter().map(|&arg| CString::new(arg).unwrap()).collect();
        let pointers: Vec<_> = args.iter().map(|arg| arg.as_ptr()).collect();
        let (table, flags) = bundled(flags);
        Self(unsafe {
            ffi::optdef_table_parse_args(table, pointers.as_ptr(), pointers.len(), flags)
        })
    }

    pub fn ok(&self) -> bool {
        unsafe { ffi::optdef_ok(self.0) }
    }

    pub fn log(&self) -> &str {
        unsafe { text(ffi::optdef_log(self.0)) }.to_str().unwrap()
    }

    pub fn raw(&self) -> &OsStr {
        unsafe { text(result(|out| ffi::optdef_raw(self.0, out)).unwrap()) }
    }

    /// Calls a function that takes a handle, a number and the place for a result.
    pub fn ask<T>(
        &self,
        function: unsafe extern "C" fn(ffi::Handle, u32, *mut T) -> i32,
        number: u32,
    ) -> Result<T, i32> {
        result(|out| unsafe { function(self.0, number, out) })
    }

    pub fn string(&self, id: u32) -> Result<&OsStr, i32> {
        self.ask(ffi::optdef_get_string, id).map(|pointer| unsafe { text(pointer) })
    }

    pub fn uint_list(&self, id: u32) -> Result<Vec<u64>, i32> {
        let mut items = [0; 8];
        let room = items.as_mut_ptr();
        let count = result(|out| unsafe { ffi::optdef_get_uint_list(self.0, id, room, 8, out) })?;
        Ok(items[..count].to_vec())
    }

    pub fn sink(&self, sink: u32) -> Vec<&OsStr> {
        let mut count = usize::MAX;
        let args = result(|out| unsafe { ffi::optdef_sink_args(self.0, sink, out, &mut count) });
        let args = unsafe { list(args.unwrap()) };
        assert_eq!(args.len(), count);
        args
    }

    /// It takes `&self`, so that a test can hold what the handle lent before.
    pub fn merge(&self, other: &Self) {
        assert_eq!(unsafe { ffi::optdef_merge(self.0, other.0) }, 0);
    }
}
