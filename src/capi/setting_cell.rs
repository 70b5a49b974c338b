//! The present value of one setting, kept so that any thread can read it without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use bitflags::bitflags;

bitflags! {
    /// All that C learns of a setting besides its value.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Facts: u8 {
        /// The two bits of `OPTDEF_ORIGIN_*`.
        const ORIGIN = 0b11;
        const HAS_VALUE = 1 << 2;
        /// The variable's text does not fit, so any value is the table's default.
        const IS_BAD = 1 << 3;
    }
}

/// A number and its facts, which take two words. `stamp` changes with each store, so a reader that
/// sees the same stamp before and after reading `number` has a pair that belongs together.
#[derive(Default)]
pub(super) struct SettingCell {
    /// The facts in the low byte and the count of stores above it, or [`EMPTY`].
    stamp: AtomicU64,
    number: AtomicU64,
}

const EMPTY: u64 = 0;

impl SettingCell {
    /// `None` before the first store, and while one is under way.
    #[inline]
    pub fn load(&self) -> Option<(u64, Facts)> {
        let stamp = self.stamp.load(SeqCst);
        let number = self.number.load(SeqCst);
        let is_whole = stamp != EMPTY && self.stamp.load(SeqCst) == stamp;
        is_whole.then_some((number, Facts::from_bits_retain(stamp as u8)))
    }

    /// Only one thread at a time may store.
    pub fn store(&self, number: u64, facts: Facts) {
        if self.load() != Some((number, facts)) {
            let stores = self.stamp.swap(EMPTY, SeqCst) >> u8::BITS;
            self.number.store(number, SeqCst);
            self.stamp.store((stores + 1) << u8::BITS | u64::from(facts.bits()), SeqCst);
        }
    }
}
