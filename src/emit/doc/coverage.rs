//! Which of a table's options a document or a completion covers.

use super::builtin::Builtins;
use crate::table::data::{Set, Spelling};
use crate::table::{Descriptor, Label, Status, Table, Visibility};

/// Which options a document lists. Each audience has those of the one before, too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// The public options that are in use, and the ignored ones that have help.
    #[default]
    Public,
    /// The support options.
    Support,
    /// All that a product build takes, deprecated and ignored options too.
    Product,
    /// The internal options.
    Internal,
}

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
            (_, Status::Deprecated(_)) => Audience::Product,
            // Help on an ignored option shows that its author wants it found.
            (_, Status::Ignored(_)) if option.help().is_empty() => Audience::Product,
            (Visibility::Support, _) => Audience::Support,
            (Visibility::Public, _) => Audience::Public,
        };
        first <= self.audience
            && (self.mode.is_none() || option.row().modes.meets(self.modes()))
            && self.table.0.spellings_of(option.row()).iter().any(|it| self.has(it))
    }

    /// The spellings that can be written, of the options that are listed.
    pub fn spellings(self) -> impl Iterator<Item = &'static Spelling> {
        let listed = self.table.options().filter(move |&option| self.lists(option));
        listed
            .flat_map(move |it| self.table.0.spellings_of(it.row()))
            .filter(move |it| self.has(it))
    }

    /// Whether only the table's `long_names` gives `spelling`.
    pub fn is_implied(self, spelling: &Spelling) -> bool {
        let written = self.table.0.written_spellings(self.table.0.row(spelling.owner));
        !written.as_ptr_range().contains(&std::ptr::from_ref(spelling))
    }

    pub fn offers(self, spelling: &Spelling) -> bool {
        self.has(spelling) && self.lists(Descriptor::new(self.table, spelling.owner.into()))
    }

    /// The spelling that `word` matches, whether it is listed or not.
    pub fn lookup(self, word: &str) -> Option<&'static Spelling> {
        Some(self.table.0.matcher(self.modes()).lookup(word.as_bytes())?.spelling)
    }

    /// Whether `spelling` can be written. A keyword exists in no mode, as its option leads to it.
    pub fn has(self, spelling: &Spelling) -> bool {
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
