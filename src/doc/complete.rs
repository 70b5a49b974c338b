//! Completion candidates.

use std::collections::BTreeSet;

use super::Audience;
use crate::table::data::{Kind, Set, Spelling};
use crate::table::{Descriptor, Table};
use crate::value::{Matching, Scalar};

pub(super) fn word(table: Table, audience: Audience, prefix: &str) -> Vec<String> {
    let mut words = BTreeSet::new();
    for option in table.options().filter(|&option| audience.lists(option)) {
        // A keyword is in no mode, and is completed after its option.
        for spelling in
            table.0.spellings_of(option.row()).iter().filter(|it| it.exists_in != Set::NONE)
        {
            let (name, kind) = (spelling.name, spelling.kind);
            let joined = prefix
                .strip_prefix(name)
                .filter(|_| kind.is_joined() || kind == Kind::Whole)
                .map(|typed| values(option.row().scalar, kind, typed))
                .unwrap_or_default();
            if joined.is_empty() && kind != Kind::Whole && name.starts_with(prefix) {
                words.insert(name.to_owned());
            }
            words.extend(joined.iter().map(|value| format!("{name}{value}")));
        }
    }
    words.into_iter().collect()
}

pub(super) fn separate_value(
    table: Table,
    audience: Audience,
    previous_word: &str,
    prefix: &str,
) -> Vec<String> {
    let is_listed = |it: &Spelling| audience.lists(Descriptor::new(table, it.owner.into()));
    let found = table.0.matcher(Set::ALL).lookup(previous_word.as_bytes()).map(|it| it.spelling);
    let Some(spelling) = found.filter(|it| it.kind.takes_words() && is_listed(it)) else {
        return Vec::new();
    };
    let mut words = values(table.0.row(spelling.row).scalar, spelling.kind, prefix);
    let lead = table.0.usual_name(spelling.row);
    let keywords =
        table.0.spellings.iter().filter(|it| is_listed(it)).filter_map(Spelling::keyword);
    let fitting = keywords.filter(|&(of, keyword)| of == lead && keyword.starts_with(prefix));
    words.extend(fitting.map(|(_, keyword)| keyword.to_owned()));
    words.into_iter().collect()
}

/// The values that `typed` could become. In a comma list, only the last item is completed.
fn values(scalar: Scalar, kind: Kind, typed: &str) -> BTreeSet<String> {
    let is_mask = matches!(scalar, Scalar::Mask(_));
    let last_comma = typed.rfind(',').filter(|_| is_mask || kind == Kind::CommaList);
    let (earlier, item) = typed.split_at(last_comma.map_or(0, |at| at + 1));

    let minds_case = matches!(scalar, Scalar::Enum { matching: Matching::Exact, .. });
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

    let booleans = ["false", "true"].into_iter().filter(|_| scalar == Scalar::Bool);
    let names = scalar.names().chain(booleans).filter(goes_on).filter(is_new).filter(is_printable);
    names.map(|name| format!("{earlier}{name}")).collect()
}
