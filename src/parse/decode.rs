//! The typed value of one use of an option.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};

use clap_lex::OsStrExt;

use super::Use;
use crate::source::Texts;
use crate::table::ValueNeed;
use crate::table::data::{Kind, Row, Shape};
use crate::value::{Constant, Invalid, Scalar, Value};

/// What is wrong with an option's values.
#[derive(Debug)]
pub(crate) enum Fault {
    Missing,
    /// The value, or the item of a list, that does not fit the type.
    Invalid(OsString),
    /// A list of fixed length has too many or too few items.
    Count,
}

/// The value that `used` stores. `None` if it has none, as when an optional one is left out.
#[inline]
pub(crate) fn decode<'a>(used: &Use<'_>, texts: &Texts<'a>) -> Result<Option<Value<'a>>, Fault> {
    match used.spelling.kind {
        Kind::Flag => Ok(bare(used)),
        Kind::Joined | Kind::Separate(1)
            if !used.is_bare() && matches!(shape(used.row), Shape::One) =>
        {
            match used.row.scalar {
                Scalar::Text | Scalar::Macro | Scalar::Path => {
                    parse(used.row, texts.lend(used.entry.value)).map(Some)
                }
                // It keeps none of its text, so that need not be copied even where it cannot be lent.
                _ => {
                    parse(used.row, used.first_value().into()).map(|value| Some(value.into_owned()))
                }
            }
        }
        kind => decode_values(used.row, kind, used.value_spans().map(|span| texts.lend(span))),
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

/// Decodes the words that follow a spelling of this `kind`.
pub(super) fn decode_values<'a>(
    row: &Row,
    kind: Kind,
    mut words: impl Iterator<Item = Cow<'a, OsStr>>,
) -> Result<Option<Value<'a>>, Fault> {
    let shape = shape(row);
    let parse = |text| parse(row, text);
    let required =
        |text: Cow<'a, OsStr>| if text.is_empty() { Err(Fault::Missing) } else { parse(text) };

    let items: Vec<_> = match kind {
        Kind::Rest => words.map(parse).collect::<Result<_, _>>()?,
        Kind::Separate(2..) | Kind::JoinedAndSeparate(_) => {
            words.map(required).collect::<Result<_, _>>()?
        }
        _ => {
            let text = words.next().unwrap_or_default();
            if text.is_empty() && kind != Kind::Whole {
                let is_optional = row.info.value_need() == ValueNeed::Optional && kind.is_joined();
                return if is_optional {
                    Ok(row.bare.map(|bare| bare.value()))
                } else {
                    Err(Fault::Missing)
                };
            }
            match (kind, shape) {
                (Kind::CommaList, _) => {
                    let items = comma_items(text, matches!(shape, Shape::Array { .. }))?;
                    items.into_iter().map(parse).collect::<Result<_, _>>()?
                }
                (_, Shape::One) => return parse(text).map(Some),
                _ => vec![parse(text)?],
            }
        }
    };
    fit(items, shape).map(Some)
}

#[inline]
fn shape(row: &Row) -> Shape {
    row.variable.map_or(Shape::One, |variable| variable.shape)
}

#[inline]
fn parse<'a>(row: &Row, text: Cow<'a, OsStr>) -> Result<Value<'a>, Fault> {
    row.scalar.parse(text).map_err(|Invalid(text)| Fault::Invalid(text.into_owned()))
}

/// Where each position has a meaning, only the last item may be empty. Elsewhere any may.
fn comma_items(list: Cow<'_, OsStr>, is_positional: bool) -> Result<Vec<Cow<'_, OsStr>>, Fault> {
    let mut items: Vec<Cow<'_, OsStr>> = match list {
        Cow::Borrowed(list) => list.split(",").map(Cow::Borrowed).collect(),
        Cow::Owned(list) => list.split(",").map(|item| Cow::Owned(item.to_owned())).collect(),
    };
    items.pop_if(|last| last.is_empty());
    items.retain(|item| is_positional || !item.is_empty());
    if items.is_empty() { Err(Fault::Missing) } else { Ok(items) }
}

fn fit(mut items: Vec<Value<'_>>, shape: Shape) -> Result<Value<'_>, Fault> {
    if let Shape::Array { len, fill } = shape {
        let len = usize::from(len);
        match fill {
            Some(fill) if items.len() <= len => items.resize(len, fill.value()),
            _ if items.len() == len => {}
            _ => return Err(Fault::Count),
        }
    }
    Ok(Value::List(items))
}
