//! The tables that the library has loaded, found by their content.
//!
//! Each shared library that compiles a table has its own copy of the generated sources, and a
//! plug-in gets a new one each time it is opened. All copies get one entry here, so they agree on
//! the table and it is loaded once. An entry copies what it needs, and so outlives its plug-in.
//!
//! The list takes no lock, which a `fork()` could leave held for ever. Threads that come at once
//! each load the table, and all but the first free theirs again.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::boundary::caught;
use super::catalog::{Catalog, HeaderKind};
use super::layout::optdef_field;
use crate::common::keep::{Block, keep, recording};
use crate::table::image::{self, ImageFault};

/// The newest entry, which leads to the earlier ones.
static NEWEST: AtomicPtr<Loaded> = AtomicPtr::new(ptr::null_mut());

/// All that one copy of generated sources says about its table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TableDefinition<'d> {
    pub origin: HeaderKind,
    pub image: &'d [u8],
    pub fields: &'d [optdef_field],
    pub variables_size: usize,
}

struct Loaded {
    earlier: *mut Loaded,
    definition: TableDefinition<'static>,
    catalog: Catalog,
    /// What the definition and the table point to.
    _memory: OwnedBlocks,
}

struct OwnedBlocks(Vec<Block>);

impl Drop for OwnedBlocks {
    fn drop(&mut self) {
        for &(address, layout) in &self.0 {
            // SAFETY: each block is a leaked box, and only the entry that ends here pointed to it.
            unsafe { std::alloc::dealloc(ptr::with_exposed_provenance_mut(address), layout) };
        }
    }
}

/// The catalog of `wanted`, which is loaded unless an equal definition has been.
pub(super) fn find_or_load(wanted: TableDefinition<'_>) -> Result<&'static Catalog, ImageFault> {
    loop {
        let newest = NEWEST.load(Ordering::Acquire);
        // SAFETY: an entry in the list never changes, and lives until the library is unloaded.
        let at = |entry: *mut Loaded| unsafe { entry.as_ref::<'static>() };
        let mut entries = std::iter::successors(at(newest), |entry| at(entry.earlier));
        if let Some(entry) = entries.clone().find(|entry| entry.definition == wanted) {
            return Ok(&entry.catalog);
        }
        let twin = entries.find(|entry| entry.definition.image == wanted.image);
        let new = Box::into_raw(Box::new(load(wanted, twin, newest)?));
        if NEWEST.compare_exchange(newest, new, Ordering::AcqRel, Ordering::Acquire).is_err() {
            // SAFETY: the pointer came from a box, and no other thread has seen it.
            drop(unsafe { Box::from_raw(new) });
        } else if newest.is_null() {
            #[cfg(target_os = "linux")]
            unloading::watch();
        }
    }
}

/// A `twin` has the same table in another struct, as when only one of two libraries is compiled with
/// `-fshort-enums`. The two share that table.
fn load(
    wanted: TableDefinition<'_>,
    twin: Option<&Loaded>,
    earlier: *mut Loaded,
) -> Result<Loaded, ImageFault> {
    let TableDefinition { origin, variables_size, .. } = wanted;
    let read = || {
        let (image, table) = match twin {
            Some(twin) => (twin.definition.image, twin.catalog.table),
            None => {
                let image = keep(wanted.image.to_vec());
                (image, image::read(image)?)
            }
        };
        let fields = keep(wanted.fields.to_vec());
        let catalog =
            Catalog::new(table, origin, fields, variables_size).ok_or(ImageFault::Damaged)?;
        Ok((TableDefinition { origin, image, fields, variables_size }, catalog))
    };
    let (outcome, blocks) = recording(|| caught(read).unwrap_or(Err(ImageFault::Damaged)));
    let memory = OwnedBlocks(blocks);
    let (definition, catalog) = outcome?;
    Ok(Loaded { earlier, definition, catalog, _memory: memory })
}

/// Frees the tables when `dlclose` unloads the library, or a plug-in that it is linked into.
///
/// When the process exits they must stay, since other threads may still be parsing. The order of the
/// handlers tells the two apart: `exit` runs those of `atexit` before any destructor, and `dlclose`
/// runs them after the ordinary destructors.
#[cfg(target_os = "linux")]
mod unloading {
    use std::sync::atomic::{AtomicBool, Ordering};

    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
    }

    static HAS_BEGUN_DESTRUCTORS: AtomicBool = AtomicBool::new(false);
    static IS_UNLOADING: AtomicBool = AtomicBool::new(false);

    #[used]
    #[unsafe(link_section = ".fini_array")]
    static ORDINARY_DESTRUCTOR: extern "C" fn() = begin_destructors;

    /// This priority runs it after the destructors of C++ objects, which may still use options.
    #[used]
    #[unsafe(link_section = ".fini_array.00101")]
    static LAST_DESTRUCTOR: extern "C" fn() = free_tables;

    /// Kept out of line, so that a linker that takes this function takes the destructors too.
    #[inline(never)]
    pub(super) fn watch() {
        extern "C" fn decide() {
            IS_UNLOADING.store(HAS_BEGUN_DESTRUCTORS.load(Ordering::Relaxed), Ordering::Relaxed);
        }
        atexit(decide);
    }

    extern "C" fn begin_destructors() {
        HAS_BEGUN_DESTRUCTORS.store(true, Ordering::Relaxed);
    }

    extern "C" fn free_tables() {
        if IS_UNLOADING.load(Ordering::Relaxed) {
            let mut next = super::NEWEST.swap(std::ptr::null_mut(), Ordering::Acquire);
            while !next.is_null() {
                // SAFETY: each entry came from a box, and no code of the library runs after this.
                next = unsafe { Box::from_raw(next) }.earlier;
            }
        }
    }
}
