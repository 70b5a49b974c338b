//! What an option hands to the sinks.

use super::node::Node;
use super::scope::Scope;
use super::types::Types;
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_str};
use crate::common::text::quoted;
use crate::common::value::Scalar;
use crate::table::data::{Forward, Template};

/// Reads an option's `forward`. `scalar` is the type of its value, or `None` if that has a fault.
pub(super) fn read(
    node: Node<'_>,
    scalar: Option<Scalar>,
    scope: &Scope,
    types: &Types,
) -> Vec<Forward> {
    let unfiltered =
        |sink: usize, templates| Forward { sink: sink as u8, templates, only: &[], except: &[] };
    if !node.value().is_table() {
        let sinks = node.items().into_iter().filter_map(|item| scope.sinks.names.by_value(item));
        return sinks.map(|sink| unfiltered(sink, &[Template::Itself])).collect();
    }

    let mut forwards = Vec::new();
    for entry in node.entries() {
        let sink = scope.sinks.names.by_key(entry).unwrap_or(0);
        if !entry.items().iter().any(|item| item.value().is_table()) {
            forwards.push(unfiltered(sink, templates(entry)));
            continue;
        }
        for keys in entry.items().into_iter().map(|item| item.keys(&["args", "only", "except"])) {
            let normal_text = |item| {
                Some(keep_str(types.single(item, scalar?)?.value().to_text().to_string_lossy()))
            };
            let values = |key| keep(keys.items(key).into_iter().filter_map(normal_text));
            let templates =
                keys.require("args", r#"["{value}"]"#).map(templates).unwrap_or_default();
            forwards.push(Forward {
                only: values("only"),
                except: values("except"),
                ..unfiltered(sink, templates)
            });
        }
    }
    forwards
}

fn templates(node: Node<'_>) -> &'static [Template] {
    keep(node.items().into_iter().filter_map(|item| {
        let text = item.string()?;
        template(text).or_else(|| {
            let hint = "write {self} alone, or {value} once; for a literal brace write {{ or }}";
            item.fail(Code::InvalidKey, format!("{} is not a template", quoted(text)), hint)
        })
    }))
}

fn template(text: &str) -> Option<Template> {
    if text == "{self}" {
        return Some(Template::Itself);
    }
    let (mut before, mut literal, mut rest) = (None, String::new(), text);
    while let Some(at) = rest.find(['{', '}']) {
        literal += &rest[..at];
        rest = &rest[at..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            literal += &rest[..1];
            rest = &rest[2..];
        } else {
            rest = rest.strip_prefix("{value}").filter(|_| before.is_none())?;
            before = Some(keep_str(std::mem::take(&mut literal)));
        }
    }
    let literal = keep_str(literal + rest);
    Some(
        before.map_or(Template::Literal(literal), |before| Template::Value {
            before,
            after: literal,
        }),
    )
}
