//! The row for one of LLVM's options.

use super::clang;
use super::dump::{
    DEFAULT_VISIBILITY, HELP_HIDDEN, LlvmKind, Members, Opt, RENDER_JOINED, RENDER_SEPARATE,
};
use super::pattern::{ImportedPattern, patterns};
use super::switches::Switches;
use super::table::OptTable;
use crate::common::text::quoted;
use crate::read::import::report::Remark;
use crate::read::import::write::{TomlRow, TomlValue};
use crate::read::toml::format::is_c_name;

impl OptTable<'_> {
    /// The text for the option at `at`, under a heading with the modes `of_heading`. Its notes are
    /// added to `all_notes`.
    pub fn row(&self, at: usize, of_heading: &Members, all_notes: &mut Vec<Remark>) -> String {
        let (option, id, modes) = (&self.dump.options[at], &self.ids.options[at], &self.modes[at]);
        let mut entry = TomlRow::new(format!("option.{id}"));
        let mut patterns = patterns(option, modes, &self.spellings[at], &mut entry.notes);
        if patterns.is_empty() {
            // A row needs a pattern, and must stay for its id and its aliases. This one never matches.
            patterns.push(ImportedPattern { text: format!("-{id}"), modes: Members::new() });
        }
        let c_name = c_name(option, id, &mut entry.notes);
        entry.notes.extend(self.note_on_groups(at));

        let is_plain = patterns.iter().all(|pattern| pattern.modes == *modes);
        if is_plain {
            entry
                .add("spell", TomlValue::one_or_list(patterns.iter().map(|pattern| &pattern.text)));
        }
        let tags = option.flags.iter().filter(|&&flag| self.is_tag(flag));
        let tags: Vec<_> = tags.map(|&flag| &self.ids.tags[flag]).collect();
        let with = self.alias_arguments(option);
        let values = completions(option);
        let keys = [
            ("c_name", c_name.map(TomlValue::string)),
            ("alias", option.alias.map(|target| TomlValue::string(&self.ids.options[target]))),
            ("with", (!with.is_empty()).then(|| TomlValue::one_or_list(with))),
            ("modes", (modes != of_heading).then(|| self.mode_list(modes))),
            ("tags", (!tags.is_empty()).then(|| TomlValue::one_or_list(tags))),
            ("render", self.render(option).map(TomlValue::string)),
            ("until", self.ends_with_its_line(at).then(|| TomlValue::string("line"))),
            ("completions", (!values.is_empty()).then(|| TomlValue::one_or_list(values))),
            ("suggest", (option.kind == LlvmKind::Unknown).then_some(TomlValue::Bool(true))),
            ("visibility", (!self.is_listed(option)).then(|| TomlValue::string("support"))),
            ("help", (!option.help.is_empty()).then(|| TomlValue::Prose(option.help.clone()))),
        ];
        for (key, value) in keys {
            value.into_iter().for_each(|value| entry.add(key, value));
        }

        let mut text = self.comment_on_rival(at) + &entry.to_string();
        for pattern in patterns.iter().filter(|_| !is_plain) {
            text += &self.pattern_entry(id, pattern, modes).to_string();
        }
        all_notes.extend(entry.notes);
        text
    }

    fn pattern_entry(&self, id: &str, pattern: &ImportedPattern, of_option: &Members) -> TomlRow {
        let mut entry = TomlRow::new(format!("[option.{id}.spell]"));
        entry.add("pattern", TomlValue::string(&pattern.text));
        if pattern.modes != *of_option {
            entry.add("modes", self.mode_list(&pattern.modes));
        }
        entry
    }

    /// In a group of short options, LLVM goes on with `-` whatever the prefix was, and takes the last
    /// of two flags that differ only in case. Elsewhere it takes the first. A table can do neither.
    fn note_on_groups(&self, at: usize) -> Option<Remark> {
        let option = &self.dump.options[at];
        let is_flag = |at: usize| self.dump.options[at].kind == LlvmKind::Flag;
        let odd = self.spellings[at].iter().find(|it| {
            it.prefix.len() + option.name.len() == 2
                && (!it.prefix.starts_with('-') || it.rival.is_some_and(is_flag))
        });
        let odd = odd.filter(|_| is_flag(at) && self.switches.contains(Switches::GROUPED))?;
        let name = quoted(format!("{}{}", odd.prefix, option.name));
        let message = format!("in a group of short options, LLVM reads {name} in another way");
        Some(Remark::new(option.span, message, "see that the tool really groups short options"))
    }

    /// Says why a spelling of the `.td` file is missing, or has fewer modes than its option.
    fn comment_on_rival(&self, at: usize) -> String {
        let mut hidden = self.spellings[at].iter().filter(|it| it.modes != self.modes[at]);
        match hidden.next().map(|spelling| spelling.rival) {
            None => String::new(),
            Some(None) => "# LLVM's search never finds one of this option's spellings.\n".into(),
            Some(Some(rival)) => {
                let rival = &self.ids.options[rival];
                format!("# Where both have a spelling, LLVM's order lets '{rival}' win.\n")
            }
        }
    }

    /// The values that a flag hands to the option that it is an alias of.
    fn alias_arguments<'o>(&self, option: &'o Opt) -> Vec<&'o str> {
        let target = option.alias.filter(|_| option.kind == LlvmKind::Flag);
        match target.map(|target| self.dump.options[target].kind) {
            None => Vec::new(),
            Some(kind) if kind == LlvmKind::Joined && option.alias_arguments.is_empty() => vec![""],
            // LLVM stores them as one C string after another, where an empty one ends the list.
            Some(_) => option
                .alias_arguments
                .iter()
                .map(|it| &**it)
                .take_while(|it| !it.is_empty())
                .collect(),
        }
    }

    /// clang-cl has LLVM mark the ends of lines in response files, and `/link` stops at such a mark.
    fn ends_with_its_line(&self, at: usize) -> bool {
        let kind = self.dump.options[at].kind;
        let is_for = |name| self.modes[at].iter().any(|&mode| self.dump.visibilities[mode] == name);
        matches!(kind, LlvmKind::RemainingArgs | LlvmKind::RemainingArgsJoined)
            && self.is_clangs
            && is_for(clang::CL)
            && !is_for(DEFAULT_VISIBILITY)
    }

    /// The style, unless it is the one that all the option's patterns have anyway.
    fn render(&self, option: &Opt) -> Option<&'static str> {
        if option.alias.is_some() {
            None
        } else if self.dump.has_flag(option, RENDER_JOINED) {
            Some("joined")
        } else {
            let is_separate = self.dump.has_flag(option, RENDER_SEPARATE)
                || option.kind == LlvmKind::JoinedOrSeparate;
            is_separate.then_some("separate")
        }
    }

    /// Whether the ordinary help shows it. An alias without help is shown if its target is.
    fn is_listed(&self, option: &Opt) -> bool {
        let has_help = !option.help.is_empty()
            || option.alias.is_some_and(|target| self.is_listed(&self.dump.options[target]));
        has_help && !self.dump.has_flag(option, HELP_HIDDEN)
    }
}

/// LLVM's name for the option, unless it is the same as the `id` or cannot be a name in C.
fn c_name<'o>(option: &'o Opt, id: &str, notes: &mut Vec<Remark>) -> Option<&'o str> {
    let name = option.enum_name.as_str();
    if !is_c_name(name) {
        let message = format!("{} cannot be a name in C, so the id stands in", quoted(name));
        notes.push(Remark::new(option.span, message, "add a 'c_name' if you want another"));
    }
    Some(name).filter(|&name| is_c_name(name) && name != id)
}

/// The values that LLVM offers to a shell. An option that takes no value has no use for any.
fn completions(option: &Opt) -> Vec<&str> {
    let takes_value = option.kind != LlvmKind::Flag && !option.kind.is_catch_all();
    let values = option.values.split(',').map(str::trim);
    values.filter(|value| takes_value && !value.is_empty()).collect()
}
