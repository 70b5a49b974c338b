//! The keys of an option that go only with certain patterns or types.

use strum::{EnumString, VariantNames};

use super::masks::rust_path;
use super::node::Node;
use super::pattern::{self, Pattern};
use super::variable::{Draft, Storage};
use crate::common::diagnostic::Code;
use crate::common::keep::{keep, keep_one, keep_str};
use crate::common::value::Scalar;
use crate::table::data::{Keywords, Kind, Position, Repeat, Shape, UserType, Variable};

/// How far an option that takes all the rest reaches.
#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Until {
    End,
    Line,
}

/// The value of `key`, if the option `fits` it. Otherwise the key is reported with this `hint`.
fn fitting<'f>(draft: &Draft<'f>, key: &str, fits: bool, hint: &str) -> Option<Node<'f>> {
    if !fits {
        draft.keys.forbid(&[key], hint);
    }
    draft.keys.get(key).filter(|_| fits)
}

pub(super) fn keeps_empty_items(draft: &Draft<'_>) -> bool {
    let fits = draft.kinds().any(|kind| kind == Kind::CommaList);
    let hint = "it goes with a comma list, as in -Wl,<a>,...";
    fitting(draft, "keep_empty", fits, hint).and_then(Node::boolean) == Some(true)
}

pub(super) fn ends_with_line(draft: &Draft<'_>) -> bool {
    let hint = "it goes with a pattern that takes all the rest, as in /link <a>...";
    fitting(draft, "until", draft.kinds().any(Kind::takes_rest), hint).and_then(Node::word)
        == Some(Until::Line)
}

pub(super) fn keywords(draft: &Draft<'_>) -> Option<Keywords> {
    let mut written = draft.patterns.iter().flat_map(|pattern| &pattern.written).peekable();
    let fits =
        written.peek().is_some() && written.all(|it| it.kind.is_single() && !it.is_keyword());
    fitting(draft, "keywords", fits, "it goes with patterns of one value, as in -z <keyword>")?
        .word()
}

pub(super) fn suggests(draft: &Draft<'_>) -> bool {
    let fits = matches!(draft.patterns[..], [Pattern { text: pattern::UNKNOWN, .. }]);
    fitting(draft, "suggest", fits, "it goes with spell = \"*\"").and_then(Node::boolean)
        == Some(true)
}

pub(super) fn names_file(draft: &Draft<'_>, scalar: Scalar) -> bool {
    let fits = matches!(scalar, Scalar::Path | Scalar::Text);
    fitting(draft, "file", fits, "it goes with a path or a string").and_then(Node::boolean)
        == Some(true)
}

pub(super) fn completions(draft: &Draft<'_>, scalar: Scalar) -> &'static [&'static str] {
    let fits = scalar.is_text();
    let node = fitting(draft, "completions", fits, "it goes with a value that can be any text");
    keep(node.into_iter().flat_map(Node::items).filter_map(Node::string).map(keep_str))
}

pub(super) fn user_type(draft: &Draft<'_>, scalar: Scalar) -> Option<&'static UserType> {
    let hint = "it goes with type = \"string\", whose text it is parsed from";
    let path = keep_str(rust_path(fitting(draft, "rust_type", scalar == Scalar::Text, hint)?)?);
    Some(keep_one(UserType { path, check: |_| Ok(()) }))
}

/// The option that takes the words that are not options is an input without saying so.
pub(super) fn position(draft: &Draft<'_>) -> Option<Position> {
    let takes_inputs = draft.patterns.iter().any(Pattern::takes_inputs);
    let Some(node) = draft.keys.get("position") else {
        return takes_inputs.then_some(Position::Input);
    };
    let position = node.word()?;
    let hint = match (position, draft.storage) {
        (Position::Input, _) | (_, Storage::Faulty) => return Some(position),
        _ if takes_inputs => "this option takes the inputs themselves; remove the key",
        (Position::State, Storage::Variable(_, Variable { shape: Shape::One, .. }))
            if draft.repeat != Repeat::First =>
        {
            return Some(position);
        }
        (Position::State, _) => "give it a 'type' with one value, and no repeat = \"first\"",
        (Position::Save | Position::Restore, Storage::None) => return Some(position),
        (Position::Save | Position::Restore, Storage::Variable(..)) => "remove its 'type'",
    };
    node.fail(Code::InvalidKey, format!("this option cannot have position = \"{position}\""), hint)
}
