//! The patterns of one option.

use super::dump::{LlvmKind, Members, Opt};
use super::order::{LlvmSpelling, Reach};
use crate::common::text::quoted;
use crate::read::import::report::Remark;
use crate::read::toml::format::expand;

pub(super) struct ImportedPattern {
    pub text: String,
    pub modes: Members,
}

/// `modes` are those of the option. A spelling that no table can have is left out, with a note.
pub(super) fn patterns(
    option: &Opt,
    modes: &Members,
    spellings: &[LlvmSpelling<'_>],
    notes: &mut Vec<Remark>,
) -> Vec<ImportedPattern> {
    let whole = |text: &str| vec![ImportedPattern { text: text.into(), modes: modes.clone() }];
    if option.kind == LlvmKind::Input {
        return whole("<input>");
    } else if option.kind == LlvmKind::Unknown {
        return whole("*");
    }

    // An alias is rendered with the first spelling, so that one stays even if it never matches.
    let useful = spellings.iter().enumerate().filter(|(at, it)| *at == 0 || !it.modes.is_empty());
    let mut runs: Vec<(Vec<&str>, &LlvmSpelling<'_>)> = Vec::new();
    for (_, spelling) in useful {
        if let Err(hint) = pattern(option, &[spelling.prefix], spelling.reach) {
            let name = quoted(format!("{}{}", spelling.prefix, option.name));
            let message = format!("a table cannot have the spelling {name}, so it is left out");
            notes.push(Remark::new(option.span, message, hint));
            continue;
        }
        match runs.last_mut() {
            Some((prefixes, first))
                if (first.reach, &first.modes) == (spelling.reach, &spelling.modes)
                    && pattern(
                        option,
                        &[prefixes, &[spelling.prefix][..]].concat(),
                        first.reach,
                    )
                    .is_ok() =>
            {
                prefixes.push(spelling.prefix);
            }
            _ => runs.push((vec![spelling.prefix], spelling)),
        }
    }
    notes.dedup_by(|a, b| a.message == b.message);
    let runs = runs.into_iter().filter_map(|(prefixes, first)| {
        let text = pattern(option, &prefixes, first.reach).ok()?;
        Some(ImportedPattern { text, modes: first.modes.clone() })
    });
    runs.collect()
}

/// One pattern for all the `prefixes`, if the reader would take it so. The error is a hint.
fn pattern(option: &Opt, prefixes: &[&str], reach: Reach) -> Result<String, String> {
    let start = match prefixes {
        [only] => (*only).to_owned(),
        _ => format!("[{}]", prefixes.join("|")),
    };
    let text = format!("{start}{}{}", option.name, placeholders(option, reach));
    let names = prefixes.iter().map(|prefix| format!("{prefix}{}", option.name));
    let written = expand(&text)?.into_iter().filter(|it| !it.is_keyword() && !it.name.is_empty());
    match written.map(|it| it.name).eq(names) {
        true => Ok(text),
        false => Err("a name has no blanks or brackets".into()),
    }
}

/// What follows the name.
fn placeholders(option: &Opt, reach: Reach) -> String {
    let names = |count| value_names(&option.value_names, count);
    let separate = |names: &[String]| names.iter().map(|name| format!(" {name}")).collect();
    match (option.kind, reach) {
        (LlvmKind::Input | LlvmKind::Unknown | LlvmKind::Flag, _) => String::new(),
        (LlvmKind::Joined, _) | (LlvmKind::JoinedOrSeparate, Reach::Joined) => names(1).concat(),
        (LlvmKind::Separate, _) | (LlvmKind::JoinedOrSeparate, Reach::Exact) => separate(&names(1)),
        (LlvmKind::CommaJoined, _) => names(1).concat() + ",...",
        (LlvmKind::MultiArg(count), _) => separate(&names(count.into())),
        (LlvmKind::JoinedAndSeparate, _) => names(2).join(" "),
        (LlvmKind::RemainingArgs, _) => separate(&names(1)) + "...",
        (LlvmKind::RemainingArgsJoined, _) => names(2).join(" ") + "...",
    }
}

/// `count` names in angle brackets, from a `MetaVarName` such as `<old>=<new>` or `file`.
fn value_names(meta_var: &str, count: usize) -> Vec<String> {
    let plain = meta_var.replace(['<', '>'], "").replace(char::is_control, " ");
    let words: Vec<_> = plain.split_whitespace().collect();
    let name = |at: usize| match words[..] {
        [_, ..] if count == 1 => words.join(" "),
        _ if words.len() == count => words[at].to_owned(),
        [only] => only.to_owned(),
        _ => "value".to_owned(),
    };
    (0..count).map(|at| format!("<{}>", name(at))).collect()
}
