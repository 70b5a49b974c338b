//! From a pattern such as `-f[no-]x` or `-std=<v>` to its spellings.

use super::node::Node;
use crate::common::diagnostic::Code;
use crate::common::keep::keep_str;
use crate::common::limits;
use crate::common::text::quoted;
use crate::table::Form;
use crate::table::data::Kind;
use crate::table::way::{Way, listed_prefixes};

/// Stands for a placeholder, once its name has been dropped.
const VALUE: &str = "<>";

/// A pattern, with the spellings that it stands for.
pub(super) struct Pattern<'f> {
    pub node: Node<'f>,
    pub text: &'static str,
    pub written: Vec<Written>,
    /// Present if it has only some of its option's modes.
    pub modes: Option<Node<'f>>,
}

impl<'f> Pattern<'f> {
    /// Reads a string, or a table of `pattern` and `modes`.
    pub fn read(node: Node<'f>) -> Option<Self> {
        let (node, modes) = match node.value().is_table().then(|| node.keys(&["pattern", "modes"]))
        {
            Some(keys) => (keys.require("pattern", "\"-name\"")?, keys.get("modes")),
            None => (node, None),
        };
        let text = keep_str(node.string()?);
        match expand(text) {
            Ok(written) => Some(Self { node, text, written, modes }),
            Err(hint) => {
                node.fail(Code::InvalidPattern, format!("{} is not a pattern", quoted(text)), hint)
            }
        }
    }

    /// Whether it takes the words that are not options.
    pub fn takes_inputs(&self) -> bool {
        self.text != UNKNOWN && self.written.iter().all(|it| it.kind == Kind::Whole)
    }

    /// Whether it is `<file>...`, which says that every input counts.
    pub fn takes_many_inputs(&self) -> bool {
        self.takes_inputs() && self.text.ends_with("...")
    }

    /// Whether it starts as `[--]x` or `[-|/]x` does, and so has no other prefixes than those.
    pub fn lists_prefixes(&self) -> bool {
        self.text.starts_with('[')
    }

    /// Whether it is in no mode, and only gives the name that aliases are rendered with.
    pub fn is_only_rendered(&self) -> bool {
        self.modes.is_some_and(|modes| modes.items().is_empty())
    }
}

/// One spelling of a pattern.
#[derive(Debug)]
pub(crate) struct Written {
    pub name: String,
    pub kind: Kind,
    pub negated: bool,
}

impl Written {
    /// Whether it is a keyword after an option, as in `-z now`.
    pub fn is_keyword(&self) -> bool {
        self.name.contains(' ')
    }

    /// What no two spellings of one mode may share: the name, and whether a value is joined to it.
    pub fn claim(&self, any_case: bool) -> (String, bool) {
        let name = if any_case { self.name.to_ascii_lowercase() } else { self.name.clone() };
        (name, self.kind.is_joined())
    }
}

/// How many prefixes one pattern may have. LLVM's tables have up to four.
const MOST_PREFIXES: usize = 8;

/// The pattern that takes every unknown option.
pub(super) const UNKNOWN: &str = "*";

pub(super) fn form(pattern: &str) -> Form {
    let prefix = pattern.split_once("[no-]").map(|(prefix, _)| prefix);
    let family =
        [Form::F, Form::M, Form::W].into_iter().find(|&form| Some(form.prefix()) == prefix);
    family.unwrap_or(Form::Plain)
}

/// The spellings of `pattern`, or a hint that says how to mend it.
pub(crate) fn expand(pattern: &str) -> Result<Vec<Written>, String> {
    if pattern.contains(char::is_control) {
        return Err("remove the control character".into());
    }
    let outline = without_placeholder_names(pattern)?;
    if [UNKNOWN, VALUE, "<>..."].contains(&outline.as_str()) {
        return Ok(vec![Written { name: String::new(), kind: Kind::Whole, negated: false }]);
    }
    if let Some((prefixes, _)) = listed_prefixes(&outline)
        && (prefixes.split('|').count() > MOST_PREFIXES || !prefixes.split('|').all(is_prefix))
    {
        return Err(format!(
            "start with a prefix, or with up to {MOST_PREFIXES} of them as in [-|--]"
        ));
    }
    let mut spellings = Vec::new();
    for Way { name, values, is_negated, .. } in Way::all(&outline) {
        for (separator, kind) in kinds(&values).ok_or(SHAPES)? {
            let written = Written { name: format!("{name}{separator}"), kind, negated: is_negated };
            check_name(&written.name)?;
            if written.is_keyword() && kind.takes_words() {
                return Err("join a keyword's value to it, as in -z size=<n>".into());
            }
            spellings.push(written);
        }
    }
    Ok(spellings)
}

const SHAPES: &str = "write it like -g, -f[no-]x, -D<m>, -std=<v>, -x <v>, -O[<n>], -a[=<n>], \
    -Wl,<a>,..., -s <a> <b>, -X<a> <b>, -- <a>..., [-|--]x, -z now, <input> or *";

/// What follows the name, as the separators and kinds that it stands for.
fn kinds(tail: &str) -> Option<Vec<(&str, Kind)>> {
    let joined = |tail| match tail {
        VALUE => Some(Kind::Joined),
        "<>,..." => Some(Kind::CommaList),
        _ => None,
    };
    let separate = |tail: &str| {
        let count = u8::try_from(tail.len() / 3).ok()?;
        (tail == " <>".repeat(count.into())).then_some(count)
    };
    if let Some(optional) = tail.strip_prefix('[').and_then(|tail| tail.strip_suffix(']')) {
        let (separator, value) = optional.split_at(optional.starts_with(['=', ':', ',']).into());
        return Some(vec![("", Kind::Flag), (separator, joined(value)?)]);
    }
    let kind = match (tail, tail.strip_prefix(VALUE)) {
        ("", _) => Kind::Flag,
        (" <>...", _) => Kind::Rest,
        ("<> <>...", _) => Kind::JoinedAndRest,
        (_, Some(after)) => {
            joined(tail).or_else(|| separate(after).map(Kind::JoinedAndSeparate))?
        }
        (_, None) => Kind::Separate(separate(tail)?),
    };
    Some(vec![("", kind)])
}

fn without_placeholder_names(pattern: &str) -> Result<String, String> {
    let mut parts = pattern.split('<');
    let mut outline = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, after) = part.split_once('>').ok_or("close the '<' with '>'")?;
        if name.is_empty() {
            return Err("name the value, as in <path>".into());
        }
        outline.extend([VALUE, after]);
    }
    Ok(outline)
}

fn check_name(name: &str) -> Result<(), String> {
    let (option, keyword) = name.split_once(' ').unwrap_or((name, ""));
    if !option.bytes().chain(keyword.bytes()).all(is_name_byte) {
        Err("a name is printable ASCII, without quotes, backslashes or brackets".into())
    } else if !is_prefix(option) || option.len() < 2 {
        Err("start with a prefix such as '-', '--' or '/', and then a name".into())
    } else if name.len() > limits::NAME_BYTES {
        Err(format!("a name has at most {} bytes", limits::NAME_BYTES))
    } else {
        Ok(())
    }
}

/// Whether a name can start with `text`.
pub(super) fn is_prefix(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_punctuation() && c != '@')
        && text.bytes().all(is_name_byte)
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() && !br#""'\>]"#.contains(&byte)
}
