//! How values are written in an image.
//!
//! | Value | Bytes |
//! |---|---|
//! | a number | seven bits to a byte, the lowest first; a signed one has its sign in the lowest bit |
//! | a text | twice its length and then its bytes; or twice the place of an earlier text, plus one |
//! | a list | its length, and then its items |
//! | an option | 0, or 1 and then the value |
//! | a variant | its number, and then its fields |
//! | a record | a number with a bit for each field that is not blank, and then those fields |
//!
//! Every type has a *blank* value, which is written as one zero: false, 0, an empty text or list,
//! `None`, the variant 0, a record of blanks. A record that lacks a field has that value there. So
//! a later release can append a field whose blank value means what tables meant before.

use std::collections::HashMap;
use std::fmt;

use crate::common::keep::keep;
use crate::common::value::{EnumType, MaskType};

const BLANK: &[u8] = &[0];

/// Why an image cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFault {
    Damaged,
    TooNew,
}

impl fmt::Display for ImageFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "it is damaged; generate the sources again",
            Self::TooNew => "it comes from a later optdef; use a newer library",
        })
    }
}

/// A value that an image can hold.
pub(super) trait Stored: Sized {
    fn write(&self, to: &mut Encoder);

    fn read(from: &mut Decoder) -> Result<Self, ImageFault>;
}

#[derive(Default)]
pub(super) struct Encoder {
    bytes: Vec<u8>,
    /// The place of each text that has been written.
    texts: HashMap<&'static str, usize>,
    /// The same by address and length, so that a long text which many rows share is hashed once.
    text_addresses: HashMap<(usize, usize), usize>,
    /// The addresses of the enums and of the masks that have been written, with their places.
    pub enums: HashMap<usize, usize>,
    pub masks: HashMap<usize, usize>,
}

pub(super) struct Decoder {
    rest: &'static [u8],
    texts: Vec<&'static str>,
    pub enums: Vec<&'static EnumType>,
    pub masks: Vec<&'static MaskType>,
}

impl Encoder {
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    /// Writes a record. Each of `fields` writes one.
    pub fn record(&mut self, fields: &[&dyn Fn(&mut Self)]) {
        let (start, mut present) = (self.bytes.len(), 0);
        for (position, field) in fields.iter().enumerate() {
            let field_start = self.bytes.len();
            field(self);
            if self.bytes[field_start..] == *BLANK {
                self.bytes.pop();
            } else {
                present |= 1 << position;
            }
        }
        let written = self.bytes.split_off(start);
        self.number(present);
        self.bytes.extend(written);
    }
}

impl Decoder {
    pub fn new(bytes: &'static [u8]) -> Self {
        Self { rest: bytes, texts: Vec::new(), enums: Vec::new(), masks: Vec::new() }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes over the next byte, if it is this one.
    pub fn skips(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).inspect(|&rest| self.rest = rest).is_some()
    }

    #[inline(never)]
    pub fn number(&mut self) -> Result<u64, ImageFault> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let &byte = self.rest.split_off_first().ok_or(ImageFault::Damaged)?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(ImageFault::Damaged)
    }

    #[inline(never)]
    pub fn list<T: Stored>(&mut self) -> Result<Vec<T>, ImageFault> {
        // Each item takes a byte at least, which bounds what a wrong length can allocate.
        let len = usize::try_from(self.number()?).ok().filter(|&len| len <= self.rest.len());
        let len = len.ok_or(ImageFault::Damaged)?;
        let mut items = Vec::with_capacity(len);
        for _ in 0..len {
            items.push(T::read(self)?);
        }
        Ok(items)
    }

    /// Starts to read a record. This release knows its first `known` fields, and refuses others.
    #[inline(never)]
    pub fn record(&mut self, known: usize) -> Result<UnreadFields<'_>, ImageFault> {
        let present = self.number()?;
        if present >> known != 0 {
            return Err(ImageFault::TooNew);
        }
        Ok(UnreadFields { reader: self, present })
    }
}

/// The fields of a record that are still to be read.
pub(super) struct UnreadFields<'r> {
    reader: &'r mut Decoder,
    present: u64,
}

impl UnreadFields<'_> {
    /// Reads the next field. One that the record lacks is read from [`BLANK`].
    ///
    /// Kept out of line, as are the readers above: a table is loaded once, and the code is part of
    /// every program.
    #[inline(never)]
    pub fn next<T: Stored>(&mut self) -> Result<T, ImageFault> {
        let is_present = self.present & 1 != 0;
        self.present >>= 1;
        let rest = (!is_present).then(|| std::mem::replace(&mut self.reader.rest, BLANK));
        let value = T::read(self.reader);
        self.reader.rest = rest.unwrap_or(self.reader.rest);
        value
    }
}

macro_rules! unsigned {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn write(&self, to: &mut Encoder) {
                to.number(u64::from(*self));
            }

            fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
                // A later release may have raised a limit.
                Self::try_from(from.number()?).map_err(|_| ImageFault::TooNew)
            }
        }
    )*};
}

unsigned!(u8, u16, u32, u64);

impl Stored for bool {
    fn write(&self, to: &mut Encoder) {
        to.number((*self).into());
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Ok(from.number()? != 0)
    }
}

impl Stored for char {
    fn write(&self, to: &mut Encoder) {
        to.number((*self).into());
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Self::from_u32(u32::read(from)?).ok_or(ImageFault::Damaged)
    }
}

impl Stored for i64 {
    fn write(&self, to: &mut Encoder) {
        to.number(((self << 1) ^ (self >> 63)).cast_unsigned());
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        let number = from.number()?;
        Ok((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }
}

/// The bound of an integer type, so its size fits 64 bits.
impl Stored for i128 {
    fn write(&self, to: &mut Encoder) {
        (*self < 0, self.unsigned_abs() as u64).write(to);
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        let (is_negative, size) = <(bool, u64)>::read(from)?;
        Ok(if is_negative { -Self::from(size) } else { size.into() })
    }
}

impl Stored for &'static str {
    fn write(&self, to: &mut Encoder) {
        if self.is_empty() {
            return to.number(0);
        }
        let (address, next) = ((self.as_ptr().addr(), self.len()), to.texts.len());
        let texts = &mut to.texts;
        let place =
            *to.text_addresses.entry(address).or_insert_with(|| *texts.entry(self).or_insert(next));
        if place < next {
            return to.number(2 * place as u64 + 1);
        }
        to.number(2 * self.len() as u64);
        to.bytes.extend(self.as_bytes());
    }

    #[inline(never)]
    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        let number = usize::try_from(from.number()?).map_err(|_| ImageFault::Damaged)?;
        match (number / 2, number % 2) {
            (0, 0) => Ok(""),
            (len, 0) => {
                let bytes = from.rest.split_off(..len).ok_or(ImageFault::Damaged)?;
                let text = str::from_utf8(bytes).map_err(|_| ImageFault::Damaged)?;
                from.texts.push(text);
                Ok(text)
            }
            (place, _) => from.texts.get(place).copied().ok_or(ImageFault::Damaged),
        }
    }
}

impl<T: Stored> Stored for &'static [T] {
    fn write(&self, to: &mut Encoder) {
        to.number(self.len() as u64);
        self.iter().for_each(|item| item.write(to));
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Ok(keep(from.list()?))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, to: &mut Encoder) {
        self.is_some().write(to);
        self.iter().for_each(|value| value.write(to));
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        bool::read(from)?.then(|| T::read(from)).transpose()
    }
}

/// A pair is a record of two fields.
impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, to: &mut Encoder) {
        to.record(&[&|to| self.0.write(to), &|to| self.1.write(to)]);
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        let mut fields = from.record(2)?;
        Ok((fields.next()?, fields.next()?))
    }
}

/// Stores a struct as a record of the fields in the first list, in that order. Those in the second
/// are not stored, and start with the given values. Every field has to be in one of the two.
macro_rules! record {
    ($type:ident { $($field:ident),* $(,)? } $(derived { $($other:ident: $value:expr),* $(,)? })?) => {
        impl Stored for $type {
            fn write(&self, to: &mut Encoder) {
                let Self { $($field,)* $($($other: _,)*)? } = self;
                to.record(&[$(&|to| $field.write(to)),*]);
            }

            fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
                const KNOWN: usize = [$(stringify!($field)),*].len();
                const { assert!(KNOWN < u64::BITS as usize) };
                let mut fields = from.record(KNOWN)?;
                Ok(Self { $($field: fields.next()?,)* $($($other: $value,)*)? })
            }
        }
    };
}

/// Stores an enum by these numbers. The variant 0 must have no fields, since it is the blank value.
macro_rules! variants {
    ($type:ident {
        $($number:literal: $name:ident $(($($item:ident),*))? $({$($field:ident),*})?),* $(,)?
    }) => {
        impl Stored for $type {
            fn write(&self, to: &mut Encoder) {
                match self {$(
                    Self::$name $(($($item),*))? $({$($field),*})? => {
                        to.number($number);
                        $($($item.write(to);)*)?
                        $($($field.write(to);)*)?
                    }
                )*}
            }

            fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
                match from.number()? {
                    $($number => {
                        $($(let $item = Stored::read(from)?;)*)?
                        $($(let $field = Stored::read(from)?;)*)?
                        Ok(Self::$name $(($($item),*))? $({$($field),*})?)
                    })*
                    _ => Err(ImageFault::TooNew),
                }
            }
        }
    };
}

pub(super) use record;
pub(super) use variants;
