//! Numbers, characters and strings.

use super::integer::{CInteger, IntegerType};
use super::token::Token;
use crate::common::text::quoted;
use crate::read::import::report::Remark;

/// Reads an integer literal. As in C, it gets the first type from `narrowest` on that can hold it.
pub(super) fn number(token: &Token<'_>, narrowest: IntegerType) -> Result<CInteger, Remark> {
    let text = token.as_str().to_ascii_lowercase().replace('\'', "");
    let (body, suffix) = text.split_at(text.trim_end_matches(['u', 'l']).len());
    let (digits, radix) = match body.as_bytes() {
        [b'0', b'x', ..] => (&body[2..], 16),
        [b'0', b'b', ..] => (&body[2..], 2),
        [b'0', ..] => (body, 8),
        _ => (body, 10),
    };
    let value = i128::from(u64::from_str_radix(digits, radix).map_err(|_| {
        let message = format!("{} is not an integer of up to 64 bits", quoted(&token.text));
        Remark::new(token.span, message, "write it like 42, 0x2a or 052")
    })?);

    let least_bits = if suffix.contains('l') { IntegerType::LONG.bits } else { narrowest.bits };
    let is_allowed = |of: &IntegerType| match of.signed {
        true => !suffix.contains('u'),
        false => suffix.contains('u') || radix != 10,
    };
    let types =
        [(32, true), (32, false), (64, true)].map(|(bits, signed)| IntegerType { bits, signed });
    let mut types = types.into_iter().filter(|of| of.bits >= least_bits).filter(is_allowed);
    let of = types.find(|of| of.wrap(value).value == value);
    Ok(of.unwrap_or(IntegerType { bits: 64, signed: false }).wrap(value))
}

pub(super) fn character(token: &Token<'_>) -> Result<CInteger, Remark> {
    match unquote(token)?[..] {
        [byte] => Ok(IntegerType::INT.wrap(byte.into())),
        _ => Err(Remark::new(
            token.span,
            "single quotes hold one byte",
            "write a character like 'a', and a string like \"text\"",
        )),
    }
}

/// The bytes between the quotes of `token`.
pub(super) fn unquote(token: &Token<'_>) -> Result<Vec<u8>, Remark> {
    let mut rest = token.text.get(1..token.text.len() - 1).unwrap_or_default();
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(at) = rest.iter().position(|&byte| byte == b'\\') {
        bytes.extend_from_slice(&rest[..at]);
        let escape = &rest[at..];
        rest = unescape(&escape[1..], &mut bytes).ok_or_else(|| {
            let message = format!("invalid escape {}", quoted(&escape[..escape.len().min(2)]));
            Remark::new(
                token.span,
                message,
                r"write one like \n, \x41, \101 or \u00e9, and \\ for a backslash",
            )
        })?;
    }
    bytes.extend_from_slice(rest);
    Ok(bytes)
}

/// Adds what the `text` after a backslash stands for, and returns what follows that.
fn unescape<'a>(text: &'a [u8], bytes: &mut Vec<u8>) -> Option<&'a [u8]> {
    let digits = |text: &'a [u8], radix, most| {
        let len = text.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix));
        let (digits, rest) = text.split_at(len.count());
        Some((u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?, rest))
    };
    let (&first, rest) = text.split_first()?;
    let (byte, rest) = match first {
        b'a' => (0x07, rest),
        b'b' => (0x08, rest),
        b't' => (0x09, rest),
        b'n' => (0x0a, rest),
        b'v' => (0x0b, rest),
        b'f' => (0x0c, rest),
        b'r' => (0x0d, rest),
        b'e' => (0x1b, rest),
        b'0'..=b'7' => digits(text, 8, 3)?,
        b'x' => digits(rest, 16, usize::MAX)?,
        b'u' | b'U' => {
            let len = if first == b'u' { 4 } else { 8 };
            let (code, after) = digits(rest, 16, len)?;
            let c = char::from_u32(code).filter(|_| after.len() + len == rest.len())?;
            bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(after);
        }
        // C allows `\\`, `\'`, `\"` and `\?`. Compilers also read `\%` and the like as that character.
        _ if first.is_ascii_punctuation() || first == b' ' => (first.into(), rest),
        _ => return None,
    };
    bytes.push(byte.try_into().ok()?);
    Some(rest)
}
