//! A table as the bytes that generated C carries, and the numbers that C knows its names by.
//!
//! Two Rust static libraries cannot share a program, so a C user's table cannot be compiled into a
//! library of its own. It is data, which the one library loads when it is first used.
//!
//! Users store generated sources, so this is a stored format. An image holds only what the table
//! declared; whatever follows from that is derived again on loading, and may change freely. It is
//! the table, its rows and its spellings, and then a checksum of eight bytes. `coding` says how
//! each kind of value is written, and `records` which values there are.

#![cfg_attr(
    not(all(feature = "capi", feature = "generate")),
    allow(dead_code, reason = "the generator only writes images, and the library only reads them")
)]

mod coding;
pub(crate) mod number;
mod records;
#[cfg(all(test, feature = "generate"))]
mod tests;

use crate::table::Table;
use crate::table::data::TableData;
use crate::table::derive::complete;
pub(crate) use coding::ImageFault;
use coding::{Decoder, Encoder, Stored};

/// The version of generated sources that this release writes. It reads every version up to this.
///
/// A new field or variant needs no new version: an image that has none of it stays the same, and
/// one that has some is refused by a library that does not know it. Format 2 differs from 1 only
/// in its [`Numbering`](number::Numbering) of enums.
pub(crate) const FORMAT: u32 = 2;

pub(crate) fn write(Table(table): Table) -> Vec<u8> {
    let mut writer = Encoder::default();
    table.write(&mut writer);
    table.rows.write(&mut writer);
    table.spellings.write(&mut writer);
    sealed(writer.finish())
}

/// The table borrows its text from the image, and is never freed.
pub(crate) fn read(image: &'static [u8]) -> Result<Table, ImageFault> {
    let (body, sum) = image.split_last_chunk().ok_or(ImageFault::Damaged)?;
    if *sum != checksum(body) {
        return Err(ImageFault::Damaged);
    }
    let mut reader = Decoder::new(body);
    let (table, rows, spellings) = (TableData::read(&mut reader)?, reader.list()?, reader.list()?);
    // A later format may have more parts after these.
    if !reader.is_at_end() {
        return Err(ImageFault::TooNew);
    }
    Ok(Table(complete(table, rows, spellings)))
}

fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(checksum(&body));
    body
}

/// It notices an edit or a bad merge of the generated file. The image is part of the program, so
/// there is no attacker to keep out, and a cryptographic hash would double the time of a load.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |sum: u64, word: u64| (sum.rotate_left(29) ^ word).wrapping_mul(ODD);
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| byte.into())).fold(bytes.len() as u64, mix).to_le_bytes()
}
