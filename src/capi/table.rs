//! A table as C holds it: bytes that the library loads at their first use.

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::boundary::{array, optdef_status, required};
use super::catalog::{Catalog, HeaderKind};
use super::layout::optdef_field;
use super::registry::{TableDefinition, find_or_load};
use crate::table::image::{self, ImageFault};

/// The `format` of a bundled table, which no generated source has.
const BUNDLED: u32 = u32::MAX;

/// Generated sources define one, so the layout is part of their format.
#[repr(C)]
pub(super) struct optdef_table {
    format: u32,
    /// Null until the first use.
    loaded: AtomicPtr<Catalog>,
    image: *const u8,
    image_size: usize,
    fields: *const optdef_field,
    field_count: usize,
    variables_size: usize,
}

// SAFETY: the plain pointers lead to constants, and `loaded` is atomic.
unsafe impl Sync for optdef_table {}

pub(super) static OPENCL: optdef_table =
    optdef_table::bundled(include_bytes!(concat!(env!("OUT_DIR"), "/opencl.image")));
pub(super) static HIP: optdef_table =
    optdef_table::bundled(include_bytes!(concat!(env!("OUT_DIR"), "/hip.image")));

impl optdef_table {
    const fn bundled(image: &'static [u8]) -> Self {
        Self {
            format: BUNDLED,
            loaded: AtomicPtr::new(ptr::null_mut()),
            image: image.as_ptr(),
            image_size: image.len(),
            fields: ptr::null(),
            field_count: 0,
            variables_size: 0,
        }
    }

    /// The table, or why this library cannot use it.
    #[inline]
    pub fn catalog(&self) -> Result<&'static Catalog, &'static CStr> {
        // SAFETY: C starts `loaded` as null, and only `load` sets it, to a catalog of the registry.
        let loaded = unsafe { self.loaded.load(Ordering::Acquire).as_ref() };
        loaded.map_or_else(|| self.load().map_err(message), Ok)
    }

    #[cold]
    fn load(&self) -> Result<&'static Catalog, ImageFault> {
        let origin = match self.format {
            BUNDLED => HeaderKind::Bundled,
            format @ 1..=image::FORMAT => HeaderKind::Generated { format },
            _ => return Err(ImageFault::TooNew),
        };
        // SAFETY: generated sources point to static arrays of these lengths.
        let (image, fields) =
            unsafe { (array(self.image, self.image_size), array(self.fields, self.field_count)) };
        let (image, fields) = image.zip(fields).ok_or(ImageFault::Damaged)?;
        let variables_size = self.variables_size;
        let catalog = find_or_load(TableDefinition { origin, image, fields, variables_size })?;
        self.loaded.store(ptr::from_ref(catalog).cast_mut(), Ordering::Release);
        Ok(catalog)
    }
}

fn message(fault: ImageFault) -> &'static CStr {
    match fault {
        ImageFault::Damaged => c"the generated table is damaged; generate the sources again",
        ImageFault::TooNew => c"the generated table comes from a later optdef; use a newer library",
    }
}

/// The table behind a pointer from C.
#[inline]
pub(super) fn catalog(table: Option<&optdef_table>) -> Result<&'static Catalog, optdef_status> {
    required(table)?.catalog().map_err(|_| optdef_status::BadTable)
}
