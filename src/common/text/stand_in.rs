//! Characters that stand in for bytes.
//!
//! On Windows an `OsStr` is Unicode, and C's strings need not be. So the C interface gives the parser
//! a private-use character, a *stand-in*, for each byte that is not part of UTF-8.

/// The stand-in of a byte is the character with this number plus the byte.
pub(crate) const BASE: u32 = 0x10_fe00;

/// The byte for which `c` stands, if it is a stand-in.
pub(crate) fn byte_behind(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).wrapping_sub(BASE)).ok().filter(|byte| !byte.is_ascii())
}

/// Where each stand-in of `text` starts.
#[cfg(all(feature = "capi", windows))]
pub(crate) fn positions(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_stand_in =
        |bytes| str::from_utf8(bytes).is_ok_and(|it| it.starts_with(|c| byte_behind(c).is_some()));
    let starts = text.windows(LEN).enumerate().filter(|(_, bytes)| !bytes[0].is_ascii());
    starts.filter(move |&(_, bytes)| is_stand_in(bytes)).map(|(at, _)| at)
}

/// The offset in the caller's bytes, for one in a text that has `earlier` stand-ins before it.
#[cfg(all(feature = "capi", windows))]
pub(crate) fn original_offset(offset: usize, earlier: usize) -> usize {
    offset.saturating_sub(earlier * (LEN - 1))
}

/// The bytes of a stand-in in UTF-8.
#[cfg(all(feature = "capi", windows))]
const LEN: usize = 4;
