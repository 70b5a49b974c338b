//! Doc comments, and lists of lines.

use crate::common::text::{markdown, markdown_code};
use crate::read::toml::Model;

/// A doc comment. `lead` is Markdown already; `prose` is a user's text, and stays text.
pub(super) fn doc(lead: &str, prose: &str) -> String {
    match (lead, markdown(prose)) {
        (lead, prose) if prose.is_empty() => format!("/// {lead}"),
        ("", prose) => format!("/// {prose}"),
        (lead, prose) => format!("/// {lead}: {prose}"),
    }
}

/// The doc comment of the option at `index`: its patterns, its help and its place in the table.
pub(super) fn option_doc(model: &Model, index: usize) -> String {
    let (about, headings) = (model.data.rows[index].about, model.data.headings);
    let patterns: Vec<_> = about.patterns.iter().map(|pattern| markdown_code(pattern)).collect();
    let heading = &headings[headings.partition_point(|it| usize::from(it.rows.1) <= index)];
    let under = match heading.title {
        "" => String::new(),
        title => format!(", under \"{}\"", markdown(title)),
    };
    let (summary, place) = (doc(&patterns.join(", "), about.help), &model.places[index]);
    format!("{summary}\n///\n/// Declared at {}{under}.", markdown_code(place))
}

/// One line for each item.
pub(super) fn lines<T>(
    items: impl IntoIterator<Item = T>,
    mut line: impl FnMut(T) -> String,
) -> String {
    let mut all = Vec::new();
    for item in items {
        all.push(line(item));
    }
    all.join("\n")
}
