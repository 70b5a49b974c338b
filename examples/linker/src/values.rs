//! The types of values that the table format has no word for.
//!
//! The parser calls `FromStr`, and shows an error's text at the option that the user wrote.

use std::str::FromStr;

/// An address. It is hexadecimal, with or without `0x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub u64);

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = after_hex_prefix(text).unwrap_or(text);
        u64::from_str_radix(digits, 16).map(Self).or(Err("expected a hexadecimal address"))
    }
}

/// A section and where it goes, as in `.boot=0x7c00`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectionStart {
    /// The section's name.
    pub section: String,
    /// The address of its first byte.
    pub address: Address,
}

impl FromStr for SectionStart {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').filter(|(section, _)| !section.is_empty());
        let (section, address) = parts.ok_or("expected a section, '=' and an address")?;
        Ok(Self { section: section.into(), address: address.parse()? })
    }
}

/// A power of two, written as in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageSize(pub u64);

impl FromStr for PageSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = match after_hex_prefix(text) {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => u64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }),
        };
        let bytes = bytes.ok().filter(|bytes| bytes.is_power_of_two());
        bytes.map(Self).ok_or("expected a power of two, such as 4096 or 0x10000")
    }
}

/// How the id of the result is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildId {
    /// There is none.
    None,
    /// It is the MD5 of the result.
    Md5,
    /// It is the SHA-1 of the result.
    Sha1,
    /// It is random.
    Uuid,
    /// It is these bytes.
    Given(Vec<u8>),
}

impl FromStr for BuildId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" => Ok(Self::None),
            "md5" => Ok(Self::Md5),
            "sha1" => Ok(Self::Sha1),
            "uuid" => Ok(Self::Uuid),
            _ => (text.strip_prefix("0x").and_then(hex_bytes).map(Self::Given))
                .ok_or("expected md5, sha1, uuid, none, or 0x and pairs of hexadecimal digits"),
        }
    }
}

fn after_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// Dashes and colons may stand between the bytes, as in a UUID.
fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|c| !['-', ':'].contains(c));
    let digits: Vec<_> = digits.map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    let byte = |pair: &[u32]| u8::try_from(pair[0] * 16 + pair.get(1)?).ok();
    digits.chunks(2).map(byte).collect::<Option<Vec<_>>>().filter(|bytes| !bytes.is_empty())
}
