//! The numbers that stand for options, sinks, stages and enum values in C.
//!
//! A number is a hash of a name, so it stays the same wherever a table gains a row.

use super::boundary::Status;
use crate::table::Descriptor;
use crate::{hip, opencl};

/// The low 31 bits of the FNV-1a hash of the parts joined by dots, as in `opencl.id.cl_std`.
pub(super) const fn number(parts: &[&str]) -> u32 {
    const fn mix(hash: u32, byte: u8) -> u32 {
        (hash ^ byte as u32).wrapping_mul(0x0100_0193)
    }
    let (mut hash, mut part) = (0x811c_9dc5, 0);
    while part < parts.len() {
        if part > 0 {
            hash = mix(hash, b'.');
        }
        let (bytes, mut at) = (parts[part].as_bytes(), 0);
        while at < bytes.len() {
            hash = mix(hash, bytes[at]);
            at += 1;
        }
        part += 1;
    }
    hash & 0x7fff_ffff
}

/// The number of one of the values of an option's enum.
pub(super) fn value_number(table: &str, option: &str, value: &str) -> u32 {
    number(&[table, "value", option, value])
}

/// An option, sink or stage.
pub(super) trait Numbered: Sized {
    /// The number of each, in the order of the table.
    const NUMBERS: &'static [u32];

    fn from_number(number: u32) -> Result<Self, Status>;
}

/// Numbers are unique across the tables, so an id alone names an option.
pub(super) fn descriptor(id: u32) -> Result<Descriptor, Status> {
    let opencl = opencl::Id::from_number(id).map(opencl::Id::descriptor);
    opencl.or_else(|_| hip::Id::from_number(id).map(hip::Id::descriptor))
}

/// A hash table from a number to its position, built at compile time. `N` is a power of two.
struct Positions<const N: usize>([Option<u16>; N]);

impl<const N: usize> Positions<N> {
    const fn new(numbers: &[u32]) -> Self {
        let (mut slots, mut position) = ([None::<u16>; N], 0);
        while position < numbers.len() {
            let mut slot = numbers[position] as usize % N;
            while let Some(earlier) = slots[slot] {
                let is_new = numbers[earlier as usize] != numbers[position];
                assert!(is_new, "two names have the same number in C: rename the newer one");
                slot = (slot + 1) % N;
            }
            slots[slot] = Some(position as u16);
            position += 1;
        }
        Self(slots)
    }

    #[inline]
    fn find(&self, numbers: &[u32], number: u32) -> Option<usize> {
        let mut slot = number as usize % N;
        // At least half of the slots are empty, so this ends.
        loop {
            let position = usize::from(self.0[slot]?);
            if numbers[position] == number {
                return Some(position);
            }
            slot = (slot + 1) % N;
        }
    }
}

macro_rules! numbered {
    ($($key:ty => $prefix:literal,)*) => {$(
        impl Numbered for $key {
            const NUMBERS: &'static [u32] = &{
                let (mut numbers, mut at) = ([0; <$key>::ALL.len()], 0);
                while at < numbers.len() {
                    numbers[at] = number(&[$prefix, <$key>::ALL[at].name()]);
                    at += 1;
                }
                numbers
            };

            #[inline]
            fn from_number(number: u32) -> Result<Self, Status> {
                const SLOTS: usize = (2 * <$key>::ALL.len()).next_power_of_two();
                static POSITIONS: Positions<SLOTS> = Positions::new(<$key>::NUMBERS);
                let position = POSITIONS.find(Self::NUMBERS, number).ok_or(Status::UnknownId)?;
                Ok(Self::ALL[position])
            }
        }
    )*};
}

numbered! {
    opencl::Id => "opencl.id",
    opencl::Sink => "opencl.sink",
    opencl::Stage => "opencl.stage",
    hip::Id => "hip.id",
    hip::Sink => "hip.sink",
    hip::Stage => "hip.stage",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(number(&["foobar"]), 0xbf9c_f968 & 0x7fff_ffff);
        assert_eq!(number(&["foo", "bar"]), number(&["foo.bar"]));
    }

    #[test]
    fn numbers_that_want_the_same_slot_are_all_found() {
        let numbers = [7, 15, 23, 0];
        let positions = Positions::<8>::new(&numbers);
        assert_eq!(numbers.map(|number| positions.find(&numbers, number)), [0, 1, 2, 3].map(Some));
        assert_eq!(positions.find(&numbers, 31), None);
    }

    #[test]
    #[should_panic = "same number"]
    fn a_collision_is_refused() {
        Positions::<8>::new(&[7, 15, 7]);
    }
}
