//! Constants: defaults, bare values and the operands of effects. They go through the same value
//! parser as what a user writes.

use std::ffi::OsStr;

use toml::de::DeValue;

use super::masks::union;
use super::node::Node;
use super::types::Types;
use crate::common::diagnostic::{Code, Diagnostic};
use crate::common::keep::{keep, keep_str};
use crate::common::text::quoted;
use crate::common::value::{Constant, Scalar, Value};
use crate::table::data::Shape;

impl Types {
    /// A value for a variable of this type and shape.
    pub(super) fn constant(
        &self,
        node: Node<'_>,
        scalar: Scalar,
        shape: Shape,
    ) -> Option<Constant> {
        if shape == Shape::One {
            return self.single(node, scalar);
        }
        let items: Vec<_> =
            node.items().into_iter().map(|item| self.single(item, scalar)).collect();
        let items: Vec<_> = items.into_iter().collect::<Option<_>>()?;
        match shape {
            Shape::Array { len, .. } if items.len() != usize::from(len) => node.fail(
                Code::InvalidValue,
                format!("this list needs {len} items"),
                "give one for each place",
            ),
            _ => Some(Constant::List(keep(items))),
        }
    }

    pub(super) fn single(&self, node: Node<'_>, scalar: Scalar) -> Option<Constant> {
        let text = match (node.value(), scalar) {
            (DeValue::String(text), _) => text.to_string(),
            (DeValue::Boolean(value), Scalar::Bool) => value.to_string(),
            (DeValue::Integer(_), Scalar::Char { .. }) => {
                char::from(node.integer::<u8>()?).to_string()
            }
            (DeValue::Integer(_), Scalar::Integer(_) | Scalar::Enum { .. } | Scalar::Mask(_)) => {
                node.integer::<i128>()?.to_string()
            }
            (DeValue::Array(_), Scalar::Mask(_)) => {
                return union(node, self.flags(scalar)?).map(Constant::Mask);
            }
            (other, _) => {
                let message =
                    format!("this {} does not fit the type {}", other.type_str(), scalar.name());
                return node.report(|| {
                    Diagnostic::new(Code::InvalidValue, message)
                        .advise(format!("expected {}", scalar.allowed()))
                });
            }
        };
        let Ok(value) = scalar.parse(OsStr::new(&text).into()) else {
            return node.report(|| {
                Diagnostic::new(
                    Code::InvalidValue,
                    format!("invalid value {} for {}", quoted(&text), quoted(node.key)),
                )
                .suggest(scalar.correct(text.as_ref()))
                .advise(format!("expected {}", scalar.allowed()))
            });
        };
        Some(freeze(&value))
    }
}

fn freeze(value: &Value<'_>) -> Constant {
    match value {
        Value::Absent => Constant::Absent,
        Value::Bool(value) => Constant::Bool(*value),
        Value::Signed(value) => Constant::Signed(*value),
        Value::Unsigned(value) => Constant::Unsigned(*value),
        Value::Char(value) => Constant::Char(*value),
        Value::Text(text) => Constant::Text(keep_str(text.to_string_lossy())),
        Value::Path(path) => Constant::Path(keep_str(path.to_string_lossy())),
        Value::Enum(choice) => Constant::Enum(*choice),
        Value::Mask(bits) => Constant::Mask(*bits),
        Value::List(items) => Constant::List(keep(items.iter().map(freeze))),
    }
}

/// The value of a variable that declares no default.
pub(super) fn natural_default(scalar: Scalar, shape: Shape) -> Constant {
    match (shape, scalar) {
        (Shape::List, _) => Constant::List(&[]),
        (Shape::One, Scalar::Bool) => Constant::Bool(false),
        (Shape::One, Scalar::Mask(_)) => Constant::Mask(0),
        _ => Constant::Absent,
    }
}
