//! From a pattern such as `-f[no-]x` or `-std=<v>` to its spellings.

use crate::limits;
use crate::table::Form;
use crate::table::data::Kind;

const NEGATION: &str = "[no-]";

/// Stands for a placeholder, once its name has been dropped.
const VALUE: &str = "<>";

#[derive(Debug)]
pub(crate) struct Written {
    pub name: String,
    pub kind: Kind,
    pub negated: bool,
}

/// The pattern that takes every unknown option.
pub(super) const UNKNOWN: &str = "*";

pub(super) fn form(pattern: &str) -> Form {
    let prefix = pattern.split_once(NEGATION).map(|(prefix, _)| prefix);
    let family =
        [Form::F, Form::M, Form::W].into_iter().find(|&form| Some(self::prefix(form)) == prefix);
    family.unwrap_or(Form::Plain)
}

/// What stands before the `[no-]` or the name of an option of this `form`.
pub(crate) fn prefix(form: Form) -> &'static str {
    match form {
        Form::Plain => "-",
        Form::F => "-f",
        Form::M => "-m",
        Form::W => "-W",
    }
}

/// The error is a hint.
pub(crate) fn expand(pattern: &str) -> Result<Vec<Written>, String> {
    if pattern.contains(char::is_control) {
        return Err("remove the control character".into());
    }
    let outline = without_placeholder_names(pattern)?;
    if [UNKNOWN, VALUE, "<>..."].contains(&outline.as_str()) {
        return Ok(vec![Written { name: String::new(), kind: Kind::Whole, negated: false }]);
    }
    let polarities = match outline.split_once(NEGATION) {
        Some((before, after)) if !before.contains(['<', ' ', '[']) => {
            vec![(format!("{before}{after}"), false), (format!("{before}no-{after}"), true)]
        }
        _ => vec![(outline, false)],
    };
    let mut spellings = Vec::new();
    for (outline, negated) in polarities {
        let (name, tail) = outline.split_at(outline.find(['<', ' ', '[']).unwrap_or(outline.len()));
        for (separator, kind) in kinds(tail).ok_or(SHAPES)? {
            let name = format!("{name}{separator}");
            check_name(&name)?;
            spellings.push(Written { name, kind, negated });
        }
    }
    Ok(spellings)
}

const SHAPES: &str = "write it like -g, -f[no-]x, -D<m>, -std=<v>, -x <v>, -O[<n>], -a[=<n>], \
    -Wl,<a>,..., -s <a> <b>, -X<a> <b>, -- <a>..., <input> or *";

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
    if !name.bytes().all(|byte| byte.is_ascii_graphic() && !br#""'\>]"#.contains(&byte)) {
        Err("a name is printable ASCII, without quotes, backslashes or brackets".into())
    } else if !name.starts_with(|c: char| c.is_ascii_punctuation() && c != '@') || name.len() < 2 {
        Err("start with a prefix such as '-', '--' or '/', and then a name".into())
    } else if name.len() > limits::NAME_BYTES {
        Err(format!("a name has at most {} bytes", limits::NAME_BYTES))
    } else {
        Ok(())
    }
}
