//! `optdef_table`: a bundled table, or one that generated sources carry and the library loads.

use std::ffi::c_char;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};

use super::boundary::{Lent, Status, array, caught, required};
use super::catalog::{self, Catalog};
use super::layout::{Field, Layout};
use crate::table::image::{self, Fault};

/// `optdef_table`. Generated sources define one, so the layout is part of their format.
#[repr(C)]
pub(super) struct Source {
    format: u32,
    /// Null until the first use.
    loaded: AtomicPtr<Loaded>,
    image: *const u8,
    image_size: usize,
    fields: *const Field,
    field_count: usize,
    variables_size: usize,
}

// SAFETY: the plain pointers lead to constants, and `loaded` is atomic.
unsafe impl Sync for Source {}

/// The outcome of the first use: the table, or the message that says why it cannot be used.
pub(super) struct Loaded(Result<&'static Catalog, (String, Lent)>);

impl Source {
    const fn bundled(loaded: &'static Loaded) -> Self {
        Self {
            format: image::FORMAT,
            loaded: AtomicPtr::new(ptr::from_ref(loaded).cast_mut()),
            image: ptr::null(),
            image_size: 0,
            fields: ptr::null(),
            field_count: 0,
            variables_size: 0,
        }
    }

    /// The table, or why this library cannot use it.
    #[inline]
    pub fn catalog(&self) -> Result<&'static Catalog, &'static str> {
        self.loaded().0.as_ref().copied().map_err(|(message, _)| message.as_str())
    }

    #[inline]
    fn loaded(&self) -> &'static Loaded {
        self.if_loaded().unwrap_or_else(|| self.load_once())
    }

    #[inline]
    fn if_loaded(&self) -> Option<&'static Loaded> {
        // SAFETY: C starts it as null. Only this module sets it, to a value that is never freed.
        unsafe { self.loaded.load(Ordering::Acquire).as_ref() }
    }

    #[cold]
    fn load_once(&self) -> &'static Loaded {
        // A table is never freed, so threads that come at once must not each load a copy.
        static LOADING: Mutex<()> = Mutex::new(());
        let _turn = LOADING.lock().unwrap_or_else(PoisonError::into_inner);
        self.if_loaded().unwrap_or_else(|| {
            let outcome = caught(|| self.load()).unwrap_or_else(|| Err(Fault::Damaged.to_string()));
            let outcome = outcome.map(|catalog| &*Box::leak(Box::new(catalog))).map_err(|cause| {
                let version = env!("CARGO_PKG_VERSION");
                let message = format!("optdef {version} cannot use this generated table: {cause}");
                let for_c = Lent::new(&message);
                (message, for_c)
            });
            let loaded = &*Box::leak(Box::new(Loaded(outcome)));
            self.loaded.store(ptr::from_ref(loaded).cast_mut(), Ordering::Release);
            loaded
        })
    }

    fn load(&self) -> Result<Catalog, String> {
        if !(1..=image::FORMAT).contains(&self.format) {
            return Err(format!(
                "it has format {}, and this library reads up to format {}; use a newer library, \
                 or generate the sources again",
                self.format,
                image::FORMAT
            ));
        }
        // SAFETY: generated sources point to static arrays of these lengths.
        let (image, fields) =
            unsafe { (array(self.image, self.image_size), array(self.fields, self.field_count)) };
        let (image, fields) = image.zip(fields).ok_or_else(|| Fault::Damaged.to_string())?;
        let table = image::read(image).map_err(|fault| fault.to_string())?;
        Catalog::generated(table, |ids| Layout::new(table, ids, fields, self.variables_size))
    }
}

/// The table behind a pointer from C.
#[inline]
pub(super) fn catalog(table: Option<&Source>) -> Result<&'static Catalog, Status> {
    required(table)?.catalog().map_err(|_| Status::BadTable)
}

/// The table that an `OPTDEF_TABLE_*` stands for.
#[unsafe(no_mangle)]
pub(super) extern "C" fn optdef_bundled_table(number: u32) -> Option<&'static Source> {
    static LOADED: [Loaded; 2] = [Loaded(Ok(&catalog::OPENCL)), Loaded(Ok(&catalog::HIP))];
    static SOURCES: [Source; 2] = [Source::bundled(&LOADED[0]), Source::bundled(&LOADED[1])];
    SOURCES.get((number as usize).wrapping_sub(1))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_table_error(table: Option<&Source>) -> *const c_char {
    let Some(table) = table else { return c"the table is null".as_ptr() };
    table.loaded().0.as_ref().err().map_or(ptr::null(), |(_, message)| message.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn optdef_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
