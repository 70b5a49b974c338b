//! The words for a row's type and attributes.

use super::c::{Token, TokenKind};
use crate::common::diagnostic::similar::closest;
use crate::common::text::{list, quoted};
use crate::read::import::report::{FileSpan, Remark, Report};
use crate::table::{Form, Groups, InfoType, Separators, ValueNeed, Visibility};

const TYPES: [(&str, InfoType); 5] = [
    ("OT_BOOL", InfoType::Bool),
    ("OT_INT32", InfoType::I32),
    ("OT_UINT32", InfoType::U32),
    ("OT_CSTRING", InfoType::String),
    ("OT_UCHAR", InfoType::Char),
];

#[derive(Clone, Copy)]
enum Attribute {
    Need(ValueNeed),
    Form(Form),
    Group(Groups),
    Separator(Separators),
    Visibility(Visibility),
    Alias,
}

const ATTRIBUTES: [(&str, Attribute); 18] = [
    ("OVA_OPTIONAL", Attribute::Need(ValueNeed::Optional)),
    ("OVA_REQUIRED", Attribute::Need(ValueNeed::Required)),
    ("OVA_DISALLOWED", Attribute::Need(ValueNeed::Disallowed)),
    ("OFA_NORMAL", Attribute::Form(Form::Plain)),
    ("OFA_PREFIX_F", Attribute::Form(Form::F)),
    ("OFA_PREFIX_M", Attribute::Form(Form::M)),
    ("OFA_PREFIX_W", Attribute::Form(Form::W)),
    ("OA_RUNTIME", Attribute::Group(Groups::RUNTIME)),
    ("OA_CLC", Attribute::Group(Groups::FRONT_END)),
    ("OA_LINK_EXE", Attribute::Group(Groups::LINK_EXECUTABLE)),
    ("OA_LINK_LIB", Attribute::Group(Groups::LINK_LIBRARY)),
    ("OA_SEPARATOR_NONE", Attribute::Separator(Separators::NONE)),
    ("OA_SEPARATOR_EQUAL", Attribute::Separator(Separators::EQUALS)),
    ("OA_SEPARATOR_SPACE", Attribute::Separator(Separators::SPACE)),
    ("OVIS_PUBLIC", Attribute::Visibility(Visibility::Public)),
    ("OVIS_SUPPORT", Attribute::Visibility(Visibility::Support)),
    ("OVIS_INTERNAL", Attribute::Visibility(Visibility::Internal)),
    ("OA_MISC_ALIAS", Attribute::Alias),
];

pub(super) fn is_word(name: &str) -> bool {
    TYPES.iter().any(|&(word, _)| word == name) || ATTRIBUTES.iter().any(|&(word, _)| word == name)
}

/// The type that `tokens` name. It is none of the 64-bit ones, which clr lacks.
pub(super) fn read_type(
    tokens: &[Token<'_>],
    span: FileSpan,
    report: &mut Report<'_>,
) -> Option<InfoType> {
    let mut words = without_parentheses(tokens);
    let fault = match (words.next(), words.next()) {
        (Some(word), None) => return look_up(word, "type", &TYPES, report),
        (_, Some(extra)) => extra.unexpected("',' after the type"),
        (None, None) => Remark::new(span, "the type is missing", "write one like OT_BOOL"),
    };
    report.check(Err(fault))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Attributes {
    pub need: ValueNeed,
    pub form: Form,
    pub groups: Groups,
    pub separators: Separators,
    pub visibility: Visibility,
    pub is_alias: bool,
}

impl Attributes {
    /// The attributes of an `OPTION` that states none, whose info word is zero.
    pub const OF_OPTION: Self = Self {
        need: ValueNeed::Optional,
        form: Form::Plain,
        groups: Groups::empty(),
        separators: Separators::empty(),
        visibility: Visibility::Public,
        is_alias: false,
    };

    /// The attributes that every `FLAG` has.
    pub const OF_FLAG: Self = Self {
        need: ValueNeed::Required,
        groups: Groups::RUNTIME,
        separators: Separators::EQUALS,
        ..Self::OF_OPTION
    };

    /// Adds the words that `tokens` join with `|`. Faults are reported, and passed over.
    pub fn with(
        mut self,
        tokens: &[Token<'_>],
        span: FileSpan,
        notes: &mut Vec<Remark>,
        report: &mut Report<'_>,
    ) -> Self {
        let (mut wants_word, mut is_both, mut logical_or) = (true, false, None);
        for token in without_parentheses(tokens) {
            match (wants_word, token.as_str()) {
                (false, "|") | (true, "0") => {}
                (false, "||") => logical_or = logical_or.or(Some(token.span)),
                (false, _) => {
                    report.error(token.unexpected("'|' or ','"));
                    return self;
                }
                (true, _) => match look_up(token, "attribute", &ATTRIBUTES, report) {
                    Some(attribute) => is_both |= self.add(attribute, token, report),
                    None if token.kind == TokenKind::Word => {}
                    None => return self,
                },
            }
            wants_word = !wants_word;
        }
        if wants_word {
            let remark =
                Remark::new(span, "an attribute is missing", "write one like OA_RUNTIME, or 0");
            report.error(remark);
        }
        if let Some(span) = logical_or {
            let advice = "in C++ it loses both sides, so check that the row is as meant";
            notes.push(Remark::new(span, "'||' between attributes is read as '|'", advice));
        }
        if is_both {
            notes.push(Remark::new(
                span,
                "the option is both OVIS_SUPPORT and OVIS_INTERNAL",
                "clr accepts it in any build, so it is \"support\"; \
                 make it \"internal\" to refuse it",
            ));
        }
        self
    }

    /// Returns whether `attribute` makes the row both support and internal.
    fn add(&mut self, attribute: Attribute, word: &Token<'_>, report: &mut Report<'_>) -> bool {
        let plain = Self::OF_OPTION;
        let agrees = match attribute {
            Attribute::Need(need) => merge(&mut self.need, need, plain.need),
            Attribute::Form(form) => merge(&mut self.form, form, plain.form),
            Attribute::Visibility(visibility) => {
                let is_both = !merge(&mut self.visibility, visibility, plain.visibility);
                if is_both {
                    self.visibility = Visibility::Support;
                }
                return is_both;
            }
            Attribute::Group(group) => {
                self.groups |= group;
                true
            }
            Attribute::Separator(separator) => {
                self.separators |= separator;
                true
            }
            Attribute::Alias => {
                self.is_alias = true;
                true
            }
        };
        if !agrees {
            let message = format!("{} contradicts the rest of its row", quoted(&word.text));
            let advice = "a row has one OVA_ and one OFA_ attribute, and a FLAG is OVA_REQUIRED";
            report.error(Remark::new(word.span, message, advice));
        }
        false
    }
}

/// ORs a value into a field of several bits. The result has a meaning only if one side is `zero`,
/// or both are the same.
fn merge<T: Copy + PartialEq>(field: &mut T, value: T, zero: T) -> bool {
    if *field == zero {
        *field = value;
    }
    value == *field || value == zero
}

/// Parentheses can be dropped, since `|` is the only operator between attributes.
fn without_parentheses<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = &'a Token<'t>> {
    tokens.iter().filter(|token| !token.is("(") && !token.is(")"))
}

fn look_up<T: Copy>(
    word: &Token<'_>,
    what: &str,
    known: &[(&'static str, T)],
    report: &mut Report<'_>,
) -> Option<T> {
    if let Some(&(_, meaning)) = known.iter().find(|(name, _)| word.is(name)) {
        return Some(meaning);
    }
    let names = || known.iter().map(|&(name, _)| name);
    report.lazy_error(|| match word.kind {
        TokenKind::Word => {
            let message = format!("unknown {what} {}", quoted(&word.text));
            Remark::new(word.span, message, format!("expected {}", list(names(), "or")))
                .suggest(closest(word.as_str(), names()))
        }
        _ => word.unexpected(&list(names(), "or")),
    });
    None
}
