//! Which of a table's options a document or a completion covers.

use super::Audience;
use super::builtin::Builtins;
use crate::table::data::{Set, Spelling};
use crate::table::{Descriptor, Label, Status, Table, Visibility};

#[derive(Clone, Copy, Debug)]
pub(super) struct Coverage {
    pub table: Table,
    pub audience: Audience,
    /// `None` stands for every mode.
    pub mode: Option<usize>,
    /// Present if the table is that of a [`Program`](super::Program).
    pub builtins: Option<Builtins>,
    pub has_response_files: bool,
}

impl Coverage {
    pub fn about(self) -> &'static str {
        let mode = self.mode.and_then(|index| self.table.modes().nth(index));
        mode.map(Label::help).filter(|help| !help.is_empty()).unwrap_or(self.table.about())
    }

    pub fn lists(self, option: Descriptor) -> bool {
        let first = match (option.info().visibility(), option.status()) {
            (Visibility::Internal, _) => Audience::Internal,
            (_, Status::Deprecated(_) | Status::Ignored(_)) => Audience::Product,
            (Visibility::Support, _) => Audience::Support,
            (Visibility::Public, _) => Audience::Public,
        };
        first <= self.audience
            && (self.mode.is_none() || option.row().modes.meets(self.modes()))
            && self.patterns(option).next().is_some()
    }

    /// An option's patterns, without those that only other modes have.
    pub fn patterns(self, option: Descriptor) -> impl Iterator<Item = &'static str> {
        option.patterns().iter().copied().filter(move |pattern| {
            // A table does not record which pattern a spelling came from, so go by the name.
            let spellings = self.table.0.spellings_of(option.row()).iter();
            let own = spellings.filter(|it| pattern.starts_with(it.name));
            let best = || own.max_by_key(|it| (it.name.len(), self.has(it)));
            self.mode.is_none() || best().is_none_or(|it| self.has(it))
        })
    }

    /// The spellings that can be written, of the options that are listed.
    pub fn spellings(self) -> impl Iterator<Item = &'static Spelling> {
        let listed = self.table.options().filter(move |&option| self.lists(option));
        listed
            .flat_map(move |it| self.table.0.spellings_of(it.row()))
            .filter(move |it| self.has(it))
    }

    pub fn offers(self, spelling: &Spelling) -> bool {
        self.has(spelling) && self.lists(Descriptor::new(self.table, spelling.owner.into()))
    }

    /// The spelling that `word` matches, whether it is listed or not.
    pub fn lookup(self, word: &str) -> Option<&'static Spelling> {
        Some(self.table.0.matcher(self.modes()).lookup(word.as_bytes())?.spelling)
    }

    /// A keyword exists in no mode, since it is reached through its option.
    fn has(self, spelling: &Spelling) -> bool {
        spelling.keyword().is_some() || spelling.exists_in.meets(self.modes())
    }

    /// The mode, with its submodes.
    fn modes(self) -> Set {
        let Some(mode) = self.mode else { return Set::ALL };
        let submodes = (self.table.0.modes.len()..).zip(self.table.0.submodes);
        let own = submodes.filter(|(_, submode)| usize::from(submode.of) == mode);
        own.map(|(index, _)| index).chain([mode]).collect()
    }
}
