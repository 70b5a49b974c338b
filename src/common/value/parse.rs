//! Text to [`Value`].

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap_lex::OsStrExt;

use super::{Integer, MaskType, Scalar, Value};
use crate::common::diagnostic::similar::clearly_closest;
use crate::common::text::list;

const TRUE_WORDS: [&str; 5] = ["true", "on", "yes", "enable", "enabled"];
const FALSE_WORDS: [&str; 5] = ["false", "off", "no", "disable", "disabled"];

/// Text that is not a value of the type. [`Scalar::allowed`] says what is.
#[derive(Debug)]
pub(crate) struct Invalid<'a>(pub Cow<'a, OsStr>);

impl Scalar {
    #[inline]
    pub(crate) fn parse(self, text: Cow<'_, OsStr>) -> Result<Value<'_>, Invalid<'_>> {
        match self {
            Self::Macro if !starts_with_identifier(text.as_encoded_bytes()) => Err(Invalid(text)),
            Self::Text | Self::Macro => Ok(Value::Text(text)),
            Self::Path => Ok(Value::Path(into_path(text))),
            _ => self.parse_textless(&text).ok_or(Invalid(text)),
        }
    }

    /// [`Self::parse`] for an environment variable. As in ROCm's runtime, which reads its flags with
    /// `atoi`, every integer but 0 is true.
    pub(crate) fn parse_setting(self, text: Cow<'_, OsStr>) -> Result<Value<'_>, Invalid<'_>> {
        match (self, text.to_str().and_then(c_integer)) {
            (Self::Bool, Some(number)) => Ok(Value::Bool(number != 0)),
            _ => self.parse(text),
        }
    }

    /// [`Self::parse`] for the types whose values keep none of their text. `None` for the others.
    #[inline(never)]
    pub(crate) fn parse_textless(&self, text: &OsStr) -> Option<Value<'static>> {
        let word = || text.try_str().ok();
        match *self {
            Self::Text | Self::Macro | Self::Path => None,
            Self::Bool => boolean(word()?).map(Value::Bool),
            Self::Integer(integer) => integer.parse(word()?),
            Self::Char { min, max } => {
                let range = char::from(min)..=char::from(max);
                word()?.parse().ok().filter(|c| range.contains(c)).map(Value::Char)
            }
            Self::Enum { of, matching } => {
                of.parse(text.as_encoded_bytes(), matching).map(Value::Enum)
            }
            Self::Mask(mask) => mask.parse(text).map(Value::Mask),
        }
    }

    /// Whether [`Self::parse`] would succeed, without building the common text values.
    #[inline]
    pub(crate) fn accepts(&self, text: &OsStr) -> bool {
        match self {
            Self::Macro => starts_with_identifier(text.as_encoded_bytes()),
            Self::Text | Self::Path => true,
            _ => self.parse_textless(text).is_some(),
        }
    }

    /// What may be written, to follow "expected".
    pub(crate) fn allowed(self) -> String {
        match self {
            Self::Bool => "1 or 0, true or false, on or off, yes or no, enable or disable".into(),
            Self::Integer(Integer { min, max, .. }) => format!("an integer from {min} to {max}"),
            Self::Char { min, max } => {
                format!("one character from {:?} to {:?}", char::from(min), char::from(max))
            }
            Self::Text => "some text".into(),
            Self::Macro => "a macro that starts with a C identifier, as in NAME or NAME=1".into(),
            Self::Path => "a path".into(),
            Self::Enum { of, .. } => {
                let described = of.variants.iter().map(|variant| match variant.number {
                    Some(number) => format!("{} ({number})", variant.name),
                    None => variant.name.to_owned(),
                });
                list(described, "or")
            }
            Self::Mask(mask) => {
                let names = list(self.names(), "and");
                format!("a number up to {:#x}, or a comma list of {names}", mask.max())
            }
        }
    }

    /// The valid text that the invalid `text` was probably meant to be.
    pub(crate) fn correct(self, text: &OsStr) -> Option<String> {
        let (text, names) = (text.to_str()?, Vec::from_iter(self.names()));
        match self {
            Self::Bool => {
                clearly_closest(text, &[TRUE_WORDS, FALSE_WORDS].concat()).map(Into::into)
            }
            // `08` is no octal number, so it was meant as a decimal one.
            Self::Integer(_) => Some(text.trim_start_matches('0'))
                .filter(|digits| self.accepts(digits.as_ref()))
                .filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
                .map(Into::into),
            Self::Enum { .. } => {
                let ending = text.to_ascii_lowercase();
                let ends_so =
                    |name: &&str| text.len() > 2 && name.to_ascii_lowercase().ends_with(&ending);
                let ending_so =
                    || names.iter().copied().filter(ends_so).min_by_key(|name| name.len());
                clearly_closest(text, &names).or_else(ending_so).map(Into::into)
            }
            Self::Mask(_) => {
                let correct = |item| match self.accepts(OsStr::new(item)) {
                    true => Some(item),
                    false => clearly_closest(item, &names),
                };
                let items = text.split([',', '|']).map(str::trim).filter(|item| !item.is_empty());
                let items: Vec<_> = items.map(correct).collect::<Option<_>>()?;
                (!items.is_empty()).then(|| items.join(","))
            }
            _ => None,
        }
    }
}

fn into_path(text: Cow<'_, OsStr>) -> Cow<'_, Path> {
    match text {
        Cow::Borrowed(text) => Path::new(text).into(),
        Cow::Owned(text) => PathBuf::from(text).into(),
    }
}

#[inline]
fn starts_with_identifier(text: &[u8]) -> bool {
    matches!(text, [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..]) || starts_with_rare_identifier(text)
}

/// Compilers take blanks before a macro's name, and `$` and letters beyond ASCII in it.
#[cold]
fn starts_with_rare_identifier(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let first = text[..text.len().min(4)].utf8_chunks().next();
    let opens_name = |first: char| first.is_alphabetic() || "_$".contains(first);
    first.is_some_and(|chunk| chunk.valid().starts_with(opens_name))
}

fn boolean(word: &str) -> Option<bool> {
    let is_among = |words: [&str; 5]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    match c_integer(word) {
        Some(0) => Some(false),
        Some(1) => Some(true),
        _ if is_among(TRUE_WORDS) || word.eq_ignore_ascii_case("y") => Some(true),
        _ if is_among(FALSE_WORDS) || word.eq_ignore_ascii_case("n") => Some(false),
        _ => None,
    }
}

/// Reads C's syntax: a sign, then `0x` for hexadecimal or a leading `0` for octal.
pub(super) fn c_integer(word: &str) -> Option<i128> {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    Some(if word.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() })
}

impl Integer {
    fn parse(&self, word: &str) -> Option<Value<'static>> {
        let in_range = |number: &i128| (self.min..=self.max).contains(number);
        let number = c_integer(word).filter(in_range)?;
        let value = match self.signed {
            true => number.try_into().map(Value::Signed),
            false => number.try_into().map(Value::Unsigned),
        };
        value.ok()
    }
}

impl MaskType {
    fn parse(&self, text: &OsStr) -> Option<u64> {
        text.split(",").try_fold(0, |bits, item| {
            let item = item.try_str().ok()?;
            let named = self.bits.iter().find(|(name, _)| name.eq_ignore_ascii_case(item));
            let numbered = || u64::try_from(c_integer(item)?).ok();
            let item = named.map(|&(_, bit)| bit).or_else(numbered);
            Some(bits | item.filter(|&item| item <= self.max())?)
        })
    }
}
