//! An option table as LLVM has it, with every reference between its records checked.

use std::collections::BTreeSet;

use super::json::{BOOLEAN, COUNT, JsonRecord, JsonRecords, REFERENCE, REFERENCES, TEXT, TEXTS};
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark, Report, Spanned};

/// The visibility that an option has unless it names others. Before LLVM 18 there were none.
pub(super) const DEFAULT_VISIBILITY: &str = "DefaultVis";

/// The flags that LLVM's parser itself knows, and that do not become tags.
pub(super) const HELP_HIDDEN: &str = "HelpHidden";
pub(super) const RENDER_JOINED: &str = "RenderJoined";
pub(super) const RENDER_SEPARATE: &str = "RenderSeparate";

/// Positions in [`Dump::flags`], or in [`Dump::visibilities`].
pub(super) type Members = BTreeSet<usize>;

pub(super) struct Dump {
    pub options: Vec<Opt>,
    pub groups: Vec<OptionGroup>,
    pub flags: Vec<String>,
    /// The default one is first.
    pub visibilities: Vec<String>,
    /// The name of each subcommand, which LLVM has had since version 22.
    pub subcommands: Vec<Spanned<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LlvmKind {
    Input,
    Unknown,
    Flag,
    Joined,
    CommaJoined,
    Separate,
    MultiArg(u8),
    JoinedOrSeparate,
    JoinedAndSeparate,
    RemainingArgs,
    RemainingArgsJoined,
}

impl LlvmKind {
    /// Whether it takes the words that match no name.
    pub fn is_catch_all(self) -> bool {
        self == Self::Input || self == Self::Unknown
    }
}

pub(super) struct Opt {
    pub span: FileSpan,
    /// What follows `OPT_` in LLVM's enum.
    pub enum_name: String,
    pub is_anonymous: bool,
    pub prefixes: Vec<String>,
    pub name: String,
    pub kind: LlvmKind,
    pub help: String,
    pub value_names: String,
    /// The values that a shell completes, with commas between them. LLVM does not enforce them.
    pub values: String,
    /// Its own and those of its direct group, as are the `visibility`.
    pub flags: Members,
    pub visibility: Members,
    pub group: Option<usize>,
    /// The option at the end of its chain of aliases.
    pub alias: Option<usize>,
    pub alias_arguments: Vec<String>,
}

pub(super) struct OptionGroup {
    pub span: FileSpan,
    pub record_name: String,
    pub title: String,
    pub parent: Option<usize>,
    flags: Members,
    visibility: Members,
}

impl Dump {
    /// `None` if there is an error in the `report`.
    pub fn read(text: &str, report: &mut Report<'_>) -> Option<Self> {
        let records = report.check(JsonRecords::parse(text))?;
        let names = report.check(RecordNames::read(&records))?;
        let group = |name: &String| names.group(&records.record("OptionGroup", name)?);
        let groups: Vec<_> = names.groups.iter().filter_map(|it| report.check(group(it))).collect();
        let option = |name: &String| names.option(&records, &records.record("Option", name)?);
        let options = names.options.iter().filter_map(|it| report.check(option(it))).collect();
        let subcommands = report.check(subcommands(&records))?;
        if report.has_errors() {
            return None;
        }
        let RecordNames { flags, visibilities, .. } = names;
        let mut dump = Self { options, groups, flags, visibilities, subcommands };
        report.check(dump.check_spellings())?;
        report.check(dump.check_enum_names())?;
        report.check(dump.check_nesting())?;
        report.check(dump.follow_aliases())?;
        for option in &mut dump.options {
            if let Some(group) = option.group.map(|at| &dump.groups[at]) {
                option.flags.extend(&group.flags);
                option.visibility.extend(&group.visibility);
            }
        }
        Some(dump)
    }

    pub fn all_modes(&self) -> Members {
        (0..self.visibilities.len()).collect()
    }

    pub fn has_flag(&self, option: &Opt, flag: &str) -> bool {
        option.flags.iter().any(|&at| self.flags[at] == flag)
    }

    fn check_spellings(&self) -> Result<(), Remark> {
        let mut owners = self.options.iter().flat_map(|it| it.prefixes.iter().map(move |_| it));
        owners.nth(limits::TABLE_SPELLINGS).map_or(Ok(()), |option| {
            let limit = limits::TABLE_SPELLINGS;
            let message = format!("there are more spellings than the limit of {limit}");
            Err(Remark::new(option.span, message, "split the table").past_limit())
        })
    }

    fn check_enum_names(&self) -> Result<(), Remark> {
        let mut taken = BTreeSet::new();
        self.options.iter().find(|it| !taken.insert(&it.enum_name)).map_or(Ok(()), |option| {
            let message = format!("two options are called {}", quoted(&option.enum_name));
            Err(Remark::new(option.span, message, "change an 'EnumName'"))
        })
    }

    fn check_nesting(&self) -> Result<(), Remark> {
        let is_too_deep = |group: &&OptionGroup| {
            let mut outer = std::iter::successors(group.parent, |&at| self.groups[at].parent);
            outer.nth(limits::FAMILY_DEPTH - 1).is_some()
        };
        self.groups.iter().find(is_too_deep).map_or(Ok(()), |group| {
            let (name, limit) = (quoted(&group.record_name), limits::FAMILY_DEPTH);
            let message = format!("the groups around {name} nest deeper than the limit of {limit}");
            Err(Remark::new(group.span, message, "see that none is within itself").past_limit())
        })
    }

    /// Points each alias at its final target.
    fn follow_aliases(&mut self) -> Result<(), Remark> {
        for start in 0..self.options.len() {
            let chain = std::iter::successors(Some(start), |&at| self.options[at].alias);
            let chain: Vec<_> = chain.take(self.options.len() + 1).collect();
            if chain.len() > self.options.len() {
                let option = &self.options[start];
                let message = format!("the aliases of {} form a cycle", quoted(&option.enum_name));
                return Err(Remark::new(option.span, message, "let one of them be no alias"));
            }
            if let Some((&target, aliases)) = chain.split_last() {
                aliases.iter().for_each(|&at| self.options[at].alias = Some(target));
            }
        }
        Ok(())
    }
}

/// The names of the records that fields can refer to.
struct RecordNames {
    /// Sorted, as are the `groups`.
    options: Vec<String>,
    groups: Vec<String>,
    flags: Vec<String>,
    visibilities: Vec<String>,
}

impl RecordNames {
    fn read(records: &JsonRecords<'_>) -> Result<Self, Remark> {
        let mut visibilities = records.names_of("OptionVisibility", limits::TABLE_LABELS)?;
        visibilities.retain(|name| name != DEFAULT_VISIBILITY);
        visibilities.insert(0, DEFAULT_VISIBILITY.into());
        Ok(Self {
            options: records.names_of("Option", limits::TABLE_ROWS)?,
            groups: records.names_of("OptionGroup", limits::TABLE_FAMILIES)?,
            flags: records.names_of("OptionFlag", limits::TABLE_LABELS)?,
            visibilities,
        })
    }

    fn group(&self, record: &JsonRecord<'_>) -> Result<OptionGroup, Remark> {
        // clang's groups have titles for its manual, and other tools' have them for the help.
        let titles = [record.get("DocName", TEXT)?, record.get("HelpText", TEXT)?];
        let title = titles.into_iter().flatten().find(|title| !title.trim().is_empty());
        Ok(OptionGroup {
            span: record.span,
            record_name: record.name.clone(),
            title: title.unwrap_or_default(),
            parent: link(record, "Group", &self.groups)?,
            flags: members(record, "Flags", &self.flags)?.unwrap_or_default(),
            visibility: members(record, "Visibility", &self.visibilities)?.unwrap_or_default(),
        })
    }

    fn option(&self, records: &JsonRecords<'_>, record: &JsonRecord<'_>) -> Result<Opt, Remark> {
        let text = |field| record.get(field, TEXT).map(Option::unwrap_or_default);
        let enum_name = record.get("EnumName", TEXT)?;
        // A table has one help for all modes, so a mode's own only stands in for a missing one.
        let variant = record.get("HelpTextsForVariants", REFERENCES)?.and_then(|mut it| it.pop());
        let help = match (record.get("HelpText", TEXT)?, variant) {
            (None, Some(name)) => records.record("HelpTextVariant", &name)?.get("Text", TEXT)?,
            (help, _) => help,
        };
        Ok(Opt {
            span: record.span,
            is_anonymous: enum_name.is_none() && record.get("!anonymous", BOOLEAN)? == Some(true),
            enum_name: enum_name.unwrap_or_else(|| record.name.clone()),
            prefixes: prefixes(record)?,
            name: record.require("Name", TEXT)?,
            kind: kind(record)?,
            help: help.unwrap_or_default().trim().to_owned(),
            value_names: text("MetaVarName")?,
            values: text("Values")?,
            flags: members(record, "Flags", &self.flags)?.unwrap_or_default(),
            visibility: members(record, "Visibility", &self.visibilities)?.unwrap_or([0].into()),
            group: link(record, "Group", &self.groups)?,
            alias: link(record, "Alias", &self.options)?,
            alias_arguments: record.get("AliasArgs", TEXTS)?.unwrap_or_default(),
        })
    }
}

fn subcommands(records: &JsonRecords<'_>) -> Result<Vec<Spanned<String>>, Remark> {
    let subcommand = |name: &String| {
        let record = records.record("SubCommand", name)?;
        Ok(Spanned { value: record.require("Name", TEXT)?, span: record.span })
    };
    records.names_of("SubCommand", limits::TABLE_ROWS)?.iter().map(subcommand).collect()
}

fn prefixes(record: &JsonRecord<'_>) -> Result<Vec<String>, Remark> {
    let (prefixes, limit) = (record.require("Prefixes", TEXTS)?, limits::TABLE_LABELS);
    if prefixes.len() > limit {
        let problem = format!("is longer than the limit of {limit}");
        return Err(record.fault("Prefixes", &problem).past_limit());
    }
    Ok(prefixes)
}

fn kind(record: &JsonRecord<'_>) -> Result<LlvmKind, Remark> {
    Ok(match record.require("Kind", REFERENCE)?.as_str() {
        "KIND_INPUT" => LlvmKind::Input,
        "KIND_UNKNOWN" => LlvmKind::Unknown,
        "KIND_FLAG" => LlvmKind::Flag,
        "KIND_JOINED" => LlvmKind::Joined,
        "KIND_COMMAJOINED" => LlvmKind::CommaJoined,
        "KIND_SEPARATE" => LlvmKind::Separate,
        "KIND_MULTIARG" => LlvmKind::MultiArg(record.require("NumArgs", COUNT)?),
        "KIND_JOINED_OR_SEPARATE" => LlvmKind::JoinedOrSeparate,
        "KIND_JOINED_AND_SEPARATE" => LlvmKind::JoinedAndSeparate,
        "KIND_REMAINING_ARGS" => LlvmKind::RemainingArgs,
        "KIND_REMAINING_ARGS_JOINED" => LlvmKind::RemainingArgsJoined,
        other => {
            return Err(record.fault("Kind", &format!("is {}, which no option has", quoted(other))));
        }
    })
}

/// The position among the `sorted` names of the record that `field` refers to.
fn link(record: &JsonRecord<'_>, field: &str, sorted: &[String]) -> Result<Option<usize>, Remark> {
    let position = |name| sorted.binary_search(&name).map_err(|_| dangling(record, field, &name));
    record.get(field, REFERENCE)?.map(position).transpose()
}

fn members(
    record: &JsonRecord<'_>,
    field: &str,
    all: &[String],
) -> Result<Option<Members>, Remark> {
    let position = |name: &String| {
        all.iter().position(|known| known == name).ok_or_else(|| dangling(record, field, name))
    };
    record.get(field, REFERENCES)?.map(|names| names.iter().map(position).collect()).transpose()
}

fn dangling(record: &JsonRecord<'_>, field: &str, name: &str) -> Remark {
    record.fault(field, &format!("names {}, which is not of the right class", quoted(name)))
}
