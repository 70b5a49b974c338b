//! From the number of one of a table's names to its position in the table.

use super::boundary::optdef_status;

/// Marks a slot that holds no position.
const EMPTY: u16 = u16::MAX;

/// A hash table over the numbers of one kind of name. The numbers are hashes already.
pub(super) struct Index {
    /// In the order of the table.
    pub numbers: Vec<u32>,
    /// Positions in `numbers`. The length is a power of two, and at least half are [`EMPTY`].
    slots: Vec<u16>,
}

impl Index {
    pub fn new(numbers: Vec<u32>) -> Self {
        let mut slots = vec![EMPTY; (2 * numbers.len()).next_power_of_two()];
        for (position, &number) in numbers.iter().enumerate() {
            let mut slot = number as usize % slots.len();
            while slots[slot] != EMPTY {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = position as u16;
        }
        Self { numbers, slots }
    }

    #[inline]
    pub fn position(&self, number: u32) -> Result<usize, optdef_status> {
        let mut slot = number as usize;
        loop {
            let position = usize::from(self.slots[slot & (self.slots.len() - 1)]);
            if *self.numbers.get(position).ok_or(optdef_status::UnknownId)? == number {
                return Ok(position);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_that_want_the_same_slot_are_all_found() {
        let index = Index::new(vec![7, 15, 23, 0]);
        assert_eq!([7, 15, 23, 0].map(|number| index.position(number)), [0, 1, 2, 3].map(Ok));
        assert_eq!(index.position(31), Err(optdef_status::UnknownId));
        assert_eq!(Index::new(Vec::new()).position(0), Err(optdef_status::UnknownId));
    }
}
