//! The numbers that stand for a table's names in C.
//!
//! A number is a hash of the name and of the table's name. So it stays the same when the table
//! gains rows, and a constant of one table means nothing to another. The generator and the library
//! both work the numbers out here, which makes these rules part of the stored format.

use std::collections::BTreeSet;

use crate::common::value::Scalar;
use crate::table::data::LabelRow;
use crate::table::{Descriptor, Family, Table};

/// The low 31 bits of the FNV-1a hash of the parts joined by dots, as in `opencl.id.cl_std`.
pub(crate) fn number(parts: &[&str]) -> u32 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let joined = parts.iter().flat_map(|part| ".".bytes().chain(part.bytes())).skip(1);
    joined.fold(0x811c_9dc5, mix) & LARGEST
}

/// A number has to fit an `int`, to be the value of an enumerator in C.
const LARGEST: u32 = i32::MAX as u32;

/// The names of one kind, in the order of the table, and the number of each.
pub(crate) struct Numbered {
    /// What stands between the table's name and each of these: `id`, `mode` and so on.
    pub kind: &'static str,
    pub names: Vec<LabelRow>,
    pub numbers: Vec<u32>,
}

/// The ids, modes, sinks, stages, families and tags of `table`.
///
/// Of two names with one hash, the later takes the next free number. Zero is never used.
pub(crate) fn numbered(table: Table) -> [Numbered; 6] {
    let id = |option: Descriptor| LabelRow { name: option.id(), help: "" };
    let family = |family: Family| LabelRow { name: family.name(), help: family.help() };
    let kinds = [
        ("id", table.options().map(id).collect()),
        ("mode", table.0.modes.to_vec()),
        ("sink", table.0.sinks.to_vec()),
        ("stage", table.0.stages.to_vec()),
        ("family", table.families().map(family).collect()),
        ("tag", table.0.tags.to_vec()),
    ];
    let mut taken = BTreeSet::from([0]);
    kinds.map(|(kind, names)| {
        let numbers = names.iter().map(|label| {
            let mut wanted = number(&[table.name(), kind, label.name]);
            while !taken.insert(wanted) {
                wanted = (wanted + 1) & LARGEST;
            }
            wanted
        });
        Numbered { kind, numbers: numbers.collect(), names }
    })
}

/// How generated sources number the values of their enums.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// From 1, in the order of the table, as in format 1. Zero is left for an absent value.
    Positions,
    /// A value has the number that it declares. One that declares none has its position, counted
    /// from 1, plus the highest declared number if that is positive.
    Declared,
}

impl Numbering {
    pub fn of_format(format: u32) -> Self {
        if format == 1 { Self::Positions } else { Self::Declared }
    }

    /// The number of the value at `position` in the enum that `scalar` is.
    pub fn of(self, scalar: Scalar, position: usize) -> i64 {
        let from_one = position as i64 + 1;
        match (self, scalar) {
            (Self::Declared, Scalar::Enum { of, .. }) if of.has_numbers => {
                let highest = || of.variants.iter().filter_map(|it| it.number).fold(0, i64::max);
                of.variants[position].number.unwrap_or_else(|| highest().wrapping_add(from_one))
            }
            _ => from_one,
        }
    }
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
    #[cfg(feature = "generate")]
    fn of_two_names_with_one_hash_the_later_takes_the_next_number() {
        let text = "format = 1
            option.unewks = { spell = '-a', help = 'A.' }
            option.vmreat = { spell = '-b', help = 'B.' }";
        let table = crate::read::toml::TableFile::parse("t.toml", text).unwrap().table();
        assert_eq!(number(&["t.id.unewks"]), number(&["t.id.vmreat"]));
        assert_eq!(numbered(table)[0].numbers, [0x68e9_a1b9, 0x68e9_a1ba]);
    }
}
