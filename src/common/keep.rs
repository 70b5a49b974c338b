//! Memory for the parts of a table that is loaded at run time.
//!
//! A table's records refer to each other as `'static`, so Rust never frees them. The C library can
//! be unloaded, though, and must then give the memory back. It learns here which blocks those are.

#![allow(dead_code, reason = "only the features that load tables use it")]

use std::alloc::Layout;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

/// One allocation of the global allocator: its address and its layout.
pub(crate) type Block = (usize, Layout);

thread_local! {
    /// Present during [`recording`]. It has no destructor, since one would keep a shared library
    /// loaded until the thread ends.
    static BLOCKS: ManuallyDrop<RefCell<Option<Vec<Block>>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Keeps `items` for as long as their table lives.
pub(crate) fn keep<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    // `collect` would be compiled anew for each caller's iterator, which every user's build pays for.
    let items = items.into_iter();
    let mut all = Vec::with_capacity(items.size_hint().0);
    for item in items {
        all.push(item);
    }
    noted(Box::leak(all.into()))
}

/// Keeps `text` for as long as its table lives.
pub(crate) fn keep_str(text: impl Into<Box<str>>) -> &'static str {
    noted(Box::leak(text.into()))
}

/// Keeps `item` for as long as its table lives.
pub(crate) fn keep_one<T>(item: T) -> &'static T {
    noted(Box::leak(Box::new(item)))
}

fn noted<T: ?Sized>(kept: &'static mut T) -> &'static T {
    note((std::ptr::from_mut(kept).expose_provenance(), Layout::for_value(kept)));
    kept
}

#[inline(never)]
fn note(block: Block) {
    if block.1.size() > 0 {
        BLOCKS.with(|blocks| blocks.borrow_mut().iter_mut().for_each(|all| all.push(block)));
    }
}

/// The result of `load`, and the blocks that it kept.
pub(crate) fn recording<T>(load: impl FnOnce() -> T) -> (T, Vec<Block>) {
    BLOCKS.with(|blocks| blocks.replace(Some(Vec::new())));
    let loaded = load();
    (loaded, BLOCKS.with(|blocks| blocks.take()).unwrap_or_default())
}
