//! From tokens to rows, as the macro file states them.

use strum::{EnumString, VariantNames};

use super::attributes::{self, Attributes};
use super::c::{Evaluated, Token, TokenKind, evaluate, span_of, split_at_commas};
use crate::common::diagnostic::similar::closest;
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark, Report, Spanned};
use crate::read::toml::format::is_c_name;
use crate::table::{Form, Groups, InfoType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum RowMacro {
    Option,
    /// An option without a variable.
    NOption,
    /// `-name=value`, over the whole range of a type.
    Flag,
}

impl RowMacro {
    fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Flag => &["type", "visibility", "short", "variable", "default", "help"],
            Self::Option | Self::NOption => &[
                "type",
                "attributes",
                "short",
                "long",
                "variable",
                "default",
                "min",
                "max",
                "default_string",
                "help",
            ],
        }
    }
}

/// What files write in place of a variable's name.
const CONSTANTS: [&str; 4] = ["false", "true", "NULL", "nullptr"];

/// How clr states a spelling: the form, the short name and the long name.
pub(super) type ClrNames<'n> = (Form, Option<&'n str>, Option<&'n str>);

/// A string, or `NULL`.
pub(super) type Nullable = Spanned<Option<String>>;

#[derive(Debug)]
pub(super) struct MacroRow {
    pub written_as: Spanned<RowMacro>,
    pub of: InfoType,
    pub attributes: Spanned<Attributes>,
    pub short: Nullable,
    pub long: Nullable,
    /// `None` where there is no name, as with a `0`.
    pub variable: Nullable,
    pub default: Spanned<i128>,
    /// The least and the greatest value. A `FLAG` states none.
    pub bounds: Option<Spanned<(i128, i128)>>,
    pub default_string: Nullable,
    pub help: Nullable,
    /// The notes from reading the row and from choosing its id.
    pub notes: Vec<Remark>,
}

impl MacroRow {
    pub fn has_variable(&self) -> bool {
        self.written_as.value != RowMacro::NOption
    }

    /// The name of its variable or its id, unless a constant stands in that place.
    pub fn variable_name(&self) -> Option<&str> {
        self.variable.value.as_deref().filter(|name| !CONSTANTS.contains(name))
    }

    /// The variable's name, if a table can have it as a `c_name`.
    pub fn c_name(&self) -> Option<&str> {
        self.variable_name().filter(|name| is_c_name(name))
    }

    /// Whether clr's parser stores the option and runs its own code for it. The parser does so
    /// only in the group `OA_RUNTIME`, and puts every `OA_MISC_ALIAS` row in that group.
    pub fn reaches_runtime(&self) -> bool {
        self.attributes.value.groups.contains(Groups::RUNTIME) || self.attributes.value.is_alias
    }

    /// Whether clr's parser hands the option to its older front end, as it does for the
    /// whole group `OA_CLC`.
    pub fn reaches_front_end(&self) -> bool {
        self.attributes.value.groups.contains(Groups::FRONT_END)
    }

    pub fn spelling(&self) -> ClrNames<'_> {
        let [short, long] = [&self.short, &self.long].map(|name| {
            Some(name.value.as_deref()?.trim_start_matches('-')).filter(|name| !name.is_empty())
        });
        (self.attributes.value.form, short, long)
    }
}

/// Whether the code that includes a macro file defines this name.
pub(super) fn is_reserved(name: &str) -> bool {
    name.parse::<RowMacro>().is_ok() || attributes::is_word(name)
}

/// The rows of the file. Those with a fault are reported and left out.
pub(super) fn read_all(mut tokens: &[Token<'_>], report: &mut Report<'_>) -> Vec<MacroRow> {
    let mut rows = Vec::new();
    while let [first, rest @ ..] = tokens {
        // A fault never reaches past the start of the next row.
        let is_row = |at: &usize| row_macro(&tokens[*at..]).is_some();
        let next_row = || (1..tokens.len()).find(is_row).unwrap_or(tokens.len());
        if first.is(";") || first.is(",") {
            tokens = rest;
        } else if let Some(written_as) = row_macro(tokens) {
            if rows.len() == limits::TABLE_ROWS {
                let message = format!("there are more rows than the limit of {}", rows.len());
                report.error(Remark::new(first.span, message, "split the file").past_limit());
                break;
            }
            let end = next_row();
            let list = report.check(argument_list(&tokens[..end]));
            rows.extend(list.and_then(|list| read(written_as, first, list, report)));
            tokens = &tokens[list.map_or(end, |list| list.len() + 3)..];
        } else {
            let wanted = "OPTION(...), NOPTION(...) or FLAG(...)";
            let meant = closest(first.as_str(), RowMacro::VARIANTS.iter().copied());
            report.error(first.unexpected(wanted).suggest(meant.filter(|meant| !first.is(meant))));
            tokens = &tokens[next_row()..];
        }
    }
    if rows.is_empty() && !report.has_errors() {
        // The first note, if there is one, is about the #if or #include that may be the cause.
        let (span, advice) = match report.notes.first() {
            Some(note) => (note.span, format!("{}; {}", note.message, note.advice)),
            None => {
                (FileSpan::default(), "a row is OPTION(...), NOPTION(...) or FLAG(...)".to_owned())
            }
        };
        report.error(Remark::new(span, "the file has no rows", advice));
    }
    rows
}

fn row_macro(tokens: &[Token<'_>]) -> Option<RowMacro> {
    match tokens {
        [name, open, ..] if open.is("(") => name.as_str().parse().ok(),
        _ => None,
    }
}

/// The tokens between the parentheses of the row that `tokens` start with.
fn argument_list<'a, 't>(tokens: &'a [Token<'t>]) -> Result<&'a [Token<'t>], Remark> {
    let mut depth = 1;
    for (at, token) in tokens.iter().enumerate().skip(2) {
        // An open quote takes commas and parentheses with it, so it is the real fault.
        if token.kind == TokenKind::OpenQuote {
            return Err(token.unexpected("a value"));
        }
        depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
        if depth == 0 {
            return Ok(&tokens[2..at]);
        }
    }
    Err(Remark::new(tokens[0].span, "this row is not closed", "add the ')' after its help text"))
}

fn read(
    written_as: RowMacro,
    name: &Token<'_>,
    list: &[Token<'_>],
    report: &mut Report<'_>,
) -> Option<MacroRow> {
    let written_as = Spanned { value: written_as, span: name.span };
    let mut arguments = Arguments::new(&written_as, list, report)?;
    let (of, span) = arguments.get("type");
    let of = attributes::read_type(of, span, arguments.report);
    let is_flag = written_as.value == RowMacro::Flag;
    let attributes = match is_flag {
        true => arguments.attributes("visibility", Attributes::OF_FLAG),
        false => arguments.attributes("attributes", Attributes::OF_OPTION),
    };
    let (short, help) = (arguments.string("short"), arguments.string("help"));
    let (variable, default) = (arguments.variable(), arguments.constant("default"));
    let null = Spanned { value: None, span: name.span };
    let (long, bounds, default_string) = if is_flag {
        (null.clone(), None, null)
    } else {
        let (min, max) = (arguments.number("min"), arguments.number("max"));
        let (long, default_string) = (arguments.string("long"), arguments.string("default_string"));
        let (min, max) = (min?, max?);
        let bounds = Spanned { value: (min.value, max.value), span: min.span.to(max.span) };
        (long?, Some(bounds), default_string?)
    };

    // A FLAG has one place for a default of any type, and forks use an OPTION's in the same way.
    let (of, default) = (of?, default?);
    let (default, default_string) = match default.value {
        Evaluated::Text(text) if of == InfoType::String && default_string.value.is_none() => {
            (Spanned { value: 0, span: default.span }, arguments.decode(&text, default.span))
        }
        _ => (arguments.as_number("default", default)?, default_string),
    };
    Some(MacroRow {
        written_as,
        of,
        attributes,
        short: short?,
        long,
        variable: variable?,
        default,
        bounds,
        default_string,
        help: help?,
        notes: arguments.notes,
    })
}

/// The arguments of one row, by name. A getter that fails reports the fault and returns `None`.
struct Arguments<'a, 't, 'f> {
    row: FileSpan,
    named: Vec<(&'static str, &'a [Token<'t>])>,
    notes: Vec<Remark>,
    report: &'a mut Report<'f>,
}

impl<'a, 't, 'f> Arguments<'a, 't, 'f> {
    fn new(
        row: &Spanned<RowMacro>,
        list: &'a [Token<'t>],
        report: &'a mut Report<'f>,
    ) -> Option<Self> {
        let parameters = row.value.parameters();
        let (wanted, found) = (parameters.len(), split_at_commas(list, usize::MAX).count());
        if found != wanted {
            let found = if list.is_empty() { 0 } else { found };
            let message = format!("this row needs {wanted} arguments, and has {found}");
            let advice = format!("they are {}", parameters.join(", "));
            return report.check(Err(Remark::new(row.span, message, advice)));
        }
        let named = parameters.iter().copied().zip(split_at_commas(list, wanted)).collect();
        Some(Self { row: row.span, named, notes: Vec::new(), report })
    }

    fn get(&self, parameter: &str) -> (&'a [Token<'t>], FileSpan) {
        let found = self.named.iter().find(|&&(name, _)| name == parameter);
        let tokens = found.map_or(&[][..], |&(_, tokens)| tokens);
        (tokens, span_of(tokens).unwrap_or(self.row))
    }

    fn attributes(&mut self, parameter: &str, implied: Attributes) -> Spanned<Attributes> {
        let (tokens, span) = self.get(parameter);
        Spanned { value: implied.with(tokens, span, &mut self.notes, self.report), span }
    }

    fn variable(&mut self) -> Option<Nullable> {
        let (tokens, span) = self.get("variable");
        let value = match tokens {
            [name] if name.kind == TokenKind::Word => Ok(Some(name.as_str().to_owned())),
            [] => Ok(None),
            [zero] if zero.is("0") => Ok(None),
            [other] | [_, other, ..] => Err(other.unexpected("one name, for the variable")),
        };
        self.report.check(value).map(|value| Spanned { value, span })
    }

    fn constant(&mut self, parameter: &str) -> Option<Spanned<Evaluated>> {
        let (tokens, span) = self.get(parameter);
        if tokens.is_empty() {
            return self.refuse(span, parameter, "is empty", "write 0 or NULL for none");
        }
        self.report.check(evaluate(tokens, span)).map(|value| Spanned { value, span })
    }

    fn number(&mut self, parameter: &str) -> Option<Spanned<i128>> {
        let constant = self.constant(parameter)?;
        self.as_number(parameter, constant)
    }

    fn as_number(
        &mut self,
        parameter: &str,
        constant: Spanned<Evaluated>,
    ) -> Option<Spanned<i128>> {
        match constant.value {
            Evaluated::Number(number) => Some(Spanned { value: number.value, span: constant.span }),
            Evaluated::Text(_) => {
                self.refuse(constant.span, parameter, "is a string", "expected a number")
            }
        }
    }

    fn string(&mut self, parameter: &str) -> Option<Nullable> {
        let Spanned { value, span } = self.constant(parameter)?;
        match value {
            Evaluated::Text(text) => Some(self.decode(&text, span)),
            Evaluated::Number(number) if number.value == 0 => Some(Spanned { value: None, span }),
            Evaluated::Number(_) => {
                self.refuse(span, parameter, "is a number", "expected a string, or NULL for none")
            }
        }
    }

    fn decode(&mut self, text: &[u8], span: FileSpan) -> Nullable {
        if str::from_utf8(text).is_err() {
            let message = "a string is not UTF-8, so some of its letters are replaced by U+FFFD";
            let advice = "correct them, or save the file as UTF-8 and import it again";
            self.notes.push(Remark::new(span, message, advice));
        }
        Spanned { value: Some(String::from_utf8_lossy(text).into_owned()), span }
    }

    fn refuse<T>(
        &mut self,
        span: FileSpan,
        parameter: &str,
        problem: &str,
        advice: &str,
    ) -> Option<T> {
        let message = format!("the argument {} {problem}", quoted(parameter));
        self.report.check(Err(Remark::new(span, message, advice)))
    }
}
