//! From the number of one of a table's names to its position in the table.

use super::boundary::Status;

/// Marks a slot that holds no position.
const EMPTY: u16 = u16::MAX;

/// A hash table over the numbers of one kind of name.
#[derive(Clone, Copy)]
pub(super) struct Index {
    /// In the order of the table.
    pub numbers: &'static [u32],
    pub slots: &'static [u16],
}

impl Index {
    /// The index is never freed, like the table that it belongs to.
    pub fn leak(numbers: Vec<u32>) -> Self {
        let mut slots = vec![EMPTY; slot_count(numbers.len())];
        place(&numbers, &mut slots);
        Self { numbers: numbers.leak(), slots: slots.leak() }
    }

    #[inline]
    pub fn position(self, number: u32) -> Result<usize, Status> {
        let mut slot = number as usize;
        // At least half of the slots are empty, so this ends.
        loop {
            let position = usize::from(self.slots[slot & (self.slots.len() - 1)]);
            if *self.numbers.get(position).ok_or(Status::UnknownId)? == number {
                return Ok(position);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

pub(super) const fn slot_count(numbers: usize) -> usize {
    (2 * numbers).next_power_of_two()
}

/// The slots of an [`Index`] that is built at compile time. `N` is their [`slot_count`].
pub(super) const fn slots<const N: usize>(numbers: &[u32]) -> [u16; N] {
    let mut slots = [EMPTY; N];
    place(numbers, &mut slots);
    slots
}

const fn place(numbers: &[u32], slots: &mut [u16]) {
    let mut position = 0;
    while position < numbers.len() {
        let mut slot = numbers[position] as usize % slots.len();
        while slots[slot] != EMPTY {
            let is_new = numbers[slots[slot] as usize] != numbers[position];
            assert!(is_new, "two names have the same number in C: rename the newer one");
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = position as u16;
        position += 1;
    }
}

/// The [`Index`] of one list of a bundled table, built at compile time.
macro_rules! index_of {
    ($table:expr, $kind:literal, $list:ident.$name:ident) => {{
        use $crate::capi::index::{Index, slot_count, slots};
        const COUNT: usize = $table.0.$list.len();
        const NUMBERS: [u32; COUNT] = {
            let (table, mut numbers, mut at) = ($table.0, [0; COUNT], 0);
            while at < numbers.len() {
                let parts = [table.name, $kind, table.$list[at].$name];
                numbers[at] = $crate::table::image::number::number(&parts);
                at += 1;
            }
            numbers
        };
        const SLOTS: [u16; slot_count(COUNT)] = slots(&NUMBERS);
        Index { numbers: &NUMBERS, slots: &SLOTS }
    }};
}
pub(super) use index_of;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_that_want_the_same_slot_are_all_found() {
        let index = Index::leak(vec![7, 15, 23, 0]);
        assert_eq!([7, 15, 23, 0].map(|number| index.position(number)), [0, 1, 2, 3].map(Ok));
        assert_eq!(index.position(31), Err(Status::UnknownId));
        assert_eq!(Index::leak(Vec::new()).position(0), Err(Status::UnknownId));
    }

    #[test]
    #[should_panic = "same number"]
    fn a_collision_is_refused() {
        slots::<8>(&[7, 15, 7]);
    }
}
