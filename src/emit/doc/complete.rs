//! Completion candidates.

use super::coverage::Coverage;
use crate::common::text::sorted_distinct;
use crate::common::value::{Matching, Scalar};
use crate::table::data::{Kind, Row, Spelling};
use crate::table::kind::Following;

/// The candidates for the last of the `words` of a command line.
pub(super) fn last_word(scope: Coverage, words: &[String]) -> Vec<String> {
    let Some((prefix, earlier)) = words.split_last() else { return Vec::new() };
    let mut earlier = earlier.iter();
    while let Some(word) = earlier.next() {
        if scope.table.0.syntax.end_of_options && word == "--" {
            return inputs(scope, prefix);
        }
        let takes_prefix = match scope.lookup(word).map(|spelling| spelling.kind.following()) {
            Some(Following::Exactly(count)) => {
                earlier.by_ref().take(count.into()).count() < count.into()
            }
            Some(Following::All) => true,
            None => false,
        };
        if takes_prefix {
            return separate_value(scope, word, prefix);
        }
    }
    // Before a first character is typed, a file is more likely wanted than a list of all options.
    let mut candidates =
        if prefix.is_empty() { inputs(scope, prefix) } else { word(scope, prefix) };
    // After `--output=` it is the value's turn, and that may be a file.
    candidates.retain(|candidate| candidate != prefix || !prefix.ends_with(['=', ',', ':']));
    candidates
}

/// The names that a convention adds would double the list, so they are offered only if no other is.
pub(super) fn word(scope: Coverage, prefix: &str) -> Vec<String> {
    let mut words = names(scope, prefix, &|spelling| !scope.is_implied(spelling));
    words.extend(scope.builtins.map(|builtins| builtins.candidates(prefix)).unwrap_or_default());
    if words.is_empty() {
        words = names(scope, prefix, &|spelling| scope.is_implied(spelling));
    }
    sorted_distinct(words)
}

fn names(scope: Coverage, prefix: &str, wanted: &dyn Fn(&Spelling) -> bool) -> Vec<String> {
    let mut words = Vec::new();
    for it in scope.spellings() {
        // A keyword is completed after its option.
        if it.keyword().is_none() && wanted(it) {
            words.extend(continued(it.name, it.kind, prefix, &|typed| values_of(scope, it, typed)));
        }
    }
    words
}

/// What `typed` could become with a `name` of this `kind`: that name with each of the `values` that
/// can be joined to it, or else the name alone.
fn continued(
    name: &str,
    kind: Kind,
    typed: &str,
    values: &dyn Fn(&str) -> Vec<String>,
) -> Vec<String> {
    let joined = typed.strip_prefix(name).filter(|_| kind.is_joined() || kind == Kind::Whole);
    match joined.map(values).unwrap_or_default() {
        none if none.is_empty() && kind != Kind::Whole && name.starts_with(typed) => {
            vec![name.to_owned()]
        }
        values => values.iter().map(|value| format!("{name}{value}")).collect(),
    }
}

pub(super) fn separate_value(scope: Coverage, previous_word: &str, prefix: &str) -> Vec<String> {
    let option = scope.lookup(previous_word).filter(|it| it.kind.takes_words() && scope.offers(it));
    option.map(|spelling| values_of(scope, spelling, prefix)).unwrap_or_default()
}

fn inputs(scope: Coverage, prefix: &str) -> Vec<String> {
    let input = scope.table.0.input.map(|index| scope.table.0.spelling(index));
    input.filter(|it| scope.offers(it)).map(|it| values_of(scope, it, prefix)).unwrap_or_default()
}

/// The values and keywords of an option that `typed` could become, in the order of the table.
fn values_of(scope: Coverage, spelling: &Spelling, typed: &str) -> Vec<String> {
    let row = scope.table.0.row(spelling.row);
    let mut words = values(row, spelling.kind, typed);
    if row.keywords.is_none() {
        return words;
    }
    let lead = scope.table.0.usual_name(spelling.row);
    for other in scope.spellings() {
        let Some((_, keyword)) = other.keyword().filter(|&(of, _)| of == lead) else { continue };
        let values = |typed: &str| values(scope.table.0.row(other.row), other.kind, typed);
        words.extend(continued(keyword, other.kind, typed, &values));
    }
    words
}

/// The values that `typed` could become. In a comma list, only the last item is completed.
fn values(row: &Row, kind: Kind, typed: &str) -> Vec<String> {
    let scalar = row.scalar;
    let is_mask = matches!(scalar, Scalar::Mask(_));
    let last_comma = typed.rfind(',').filter(|_| is_mask || kind == Kind::CommaList);
    let (earlier, item) = typed.split_at(last_comma.map_or(0, |at| at + 1));

    let minds_case =
        matches!(scalar, Scalar::Text | Scalar::Enum { matching: Matching::Exact, .. });
    let goes_on = |name: &&str| {
        name.get(..item.len()).is_some_and(|start| match minds_case {
            true => start == item,
            false => start.eq_ignore_ascii_case(item),
        })
    };
    let is_new =
        |name: &&str| !is_mask || !earlier.split(',').any(|bit| bit.eq_ignore_ascii_case(name));
    // A shell takes candidates a line at a time, and prints them raw.
    let is_printable = |name: &&str| !name.contains(char::is_control);

    let mut names = Vec::from_iter(scalar.names());
    if scalar == Scalar::Bool {
        names.extend(["false", "true"]);
    }
    names.extend(row.about.completions);
    names.retain(|name| goes_on(name) && is_new(name) && is_printable(name));
    names.iter().map(|name| format!("{earlier}{name}")).collect()
}
