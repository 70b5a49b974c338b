//! The typed value of one use of an option.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};

use super::Use;
use crate::common::value::{Constant, Invalid, Value};
use crate::parse::source::{Span, Texts};
use crate::table::ValueNeed;
use crate::table::data::{Keywords, Kind, Row, Shape, UserType};

/// What is wrong with one use of an option.
#[derive(Debug)]
pub(crate) enum Fault {
    Missing,
    /// The value, or the item of a list, that does not fit the type. It is boxed so that the result
    /// of storing a use fits in registers.
    Invalid(Box<Misfit>),
    /// A list of fixed length has too many or too few items.
    Count,
    /// The value is none of the option's keywords.
    UnknownKeyword,
    /// The option restores the positional state, and none is saved.
    NothingSaved,
    /// This use takes the parse past [`COPIED_VALUES`](crate::common::limits::COPIED_VALUES).
    TooManyCopies,
}

/// A text that is no value of its option's type.
#[derive(Debug)]
pub(crate) struct Misfit {
    pub text: OsString,
    /// What `FromStr` said, if the option has a `rust_type`.
    pub reason: Option<String>,
}

impl Fault {
    #[cold]
    fn invalid(text: &OsStr, reason: Option<String>) -> Self {
        Self::Invalid(Box::new(Misfit { text: text.to_owned(), reason }))
    }
}

/// The value that `used` stores. `None` if it has none, as when an optional one is left out.
#[inline(never)]
pub(crate) fn decode<'a>(used: &Use<'_>, texts: &Texts<'a>) -> Result<Option<Value<'a>>, Fault> {
    if used.is_bare() {
        return check_bare(used).map(|()| bare(used));
    }
    let row = used.row;
    match (row.shape(), row.scalar) {
        _ if row.keywords == Some(Keywords::Closed) => Err(Fault::UnknownKeyword),
        (Shape::One, scalar) if used.spelling.kind.is_single() => match scalar.is_text() {
            true => parse(row, texts.lend(used.entry.value)).map(Some),
            false => match scalar.parse_textless(used.first_value()) {
                None => Err(Fault::invalid(used.first_value(), None)),
                value => Ok(value),
            },
        },
        _ => decode_several(used, texts).map(Some),
    }
}

/// Whether [`decode`] would succeed, without building the value.
pub(crate) fn check(used: &Use<'_>) -> Result<(), Fault> {
    match used.row.keywords {
        _ if used.is_bare() => check_bare(used),
        Some(Keywords::Closed) => Err(Fault::UnknownKeyword),
        Some(Keywords::Open) | None => each_value(used, &mut |span| {
            let text = used.record.texts.get(span);
            match used.row.user_type.is_none() && used.row.scalar.accepts(text) {
                true => Ok(()),
                false => parse(used.row, text.into()).map(drop),
            }
        }),
    }
}

/// The value of a use that has none written.
#[inline]
pub(crate) fn bare(used: &Use<'_>) -> Option<Value<'static>> {
    match used.row.bare? {
        Constant::Bool(value) => Some(Value::Bool(value != used.spelling.negated)),
        other => Some(other.value()),
    }
}

#[inline]
fn check_bare(used: &Use<'_>) -> Result<(), Fault> {
    let kind = used.spelling.kind;
    let is_optional = || kind.is_joined() && used.owner().info.value_need() == ValueNeed::Optional;
    if kind == Kind::Flag || is_optional() { Ok(()) } else { Err(Fault::Missing) }
}

#[inline(never)]
fn decode_several<'a>(used: &Use<'_>, texts: &Texts<'a>) -> Result<Value<'a>, Fault> {
    let mut items = Vec::new();
    each_value(used, &mut |span| parse(used.row, texts.lend(span)).map(|it| items.push(it)))?;
    match used.row.shape() {
        Shape::One if !used.spelling.kind.is_plural() && items.len() == 1 => {
            return Ok(items.remove(0));
        }
        Shape::Array { len, fill: Some(fill) } => items.resize(len.into(), fill.value()),
        Shape::One | Shape::List | Shape::Array { fill: None, .. } => {}
    }
    Ok(Value::List(items))
}

/// Hands each value to `take`, and checks their number.
fn each_value(
    used: &Use<'_>,
    take: &mut dyn FnMut(Span) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (kind, literal) = (used.spelling.kind, used.spelling.literal);
    let (fewest, most) = match used.row.shape() {
        Shape::Array { len, fill: None } => (len.into(), len.into()),
        Shape::Array { len, fill: Some(_) } => (0, len.into()),
        Shape::One | Shape::List => (0, usize::MAX),
    };
    let needs_text = !literal && kind.takes_words() && !kind.takes_rest();
    let mut count = 0;
    for span in used.value_spans() {
        count += 1;
        match span {
            _ if count > most => return Err(Fault::Count),
            span if needs_text && span.is_empty() => return Err(Fault::Missing),
            span => take(span)?,
        }
    }
    match count {
        0 if kind == Kind::CommaList && !literal => Err(Fault::Missing),
        count if count < fewest => Err(Fault::Count),
        _ => Ok(()),
    }
}

#[inline]
fn parse<'a>(row: &Row, text: Cow<'a, OsStr>) -> Result<Value<'a>, Fault> {
    if let Some(user_type) = row.user_type {
        check_user_type(user_type, &text)?;
    }
    row.scalar.parse(text).map_err(|Invalid(text)| Fault::invalid(&text, None))
}

#[inline(never)]
fn check_user_type(user_type: &UserType, text: &OsStr) -> Result<(), Fault> {
    let verdict = text.to_str().map_or_else(|| Err("it is not Unicode".into()), user_type.check);
    verdict.map_err(|message| Fault::invalid(text, Some(message)))
}
