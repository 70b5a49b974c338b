//! `#define` and expansion, within a budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use super::token::{DEPTH, Gap, Token, TokenKind, spelled, split_at_commas};
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark, Report};

/// Bytes that all the expansions of one file may handle together.
const BUDGET: usize = limits::TABLE_BYTES;

/// Expansion went past a limit, which has been reported. What is left cannot be read.
pub(super) struct Stopped;

struct Macro<'t> {
    parameters: Option<Parameters>,
    body: Vec<BodyPart<'t>>,
}

#[derive(Clone, Copy)]
struct Parameters {
    count: usize,
    /// Whether the last parameter takes all the remaining arguments.
    is_variadic: bool,
}

enum BodyPart<'t> {
    Token(Token<'t>),
    Argument(usize),
    /// `#argument`
    String(usize),
    /// `##`
    Paste,
}

/// The tokens that are still to be scanned.
struct Pending<'t> {
    /// What macros have put back, last first. `None` marks the end of a macro's body.
    expanded: Vec<Option<Token<'t>>>,
    written: std::vec::IntoIter<Token<'t>>,
}

#[derive(Default)]
pub(super) struct Macros<'t> {
    /// `None` after an `#undef`.
    known: HashMap<Cow<'t, [u8]>, Option<Rc<Macro<'t>>>>,
    /// The macros whose bodies are being scanned. C does not expand them again.
    active: Vec<Rc<Macro<'t>>>,
    /// How many arguments are being expanded, one within the other.
    open_arguments: usize,
    /// How much of the [`BUDGET`] has been used.
    spent: usize,
}

impl<'t> Macros<'t> {
    /// `None` if the file has said nothing about the name.
    pub fn is_defined(&self, name: &Token<'_>) -> Option<bool> {
        self.known.get(&*name.text).map(Option::is_some)
    }

    pub fn undefine(&mut self, name: &Token<'t>) {
        self.known.insert(name.text.clone(), None);
    }

    pub fn define(&mut self, name: &Token<'t>, rest: &[Token<'t>]) -> Result<(), Remark> {
        let (list, body) = split_definition(rest)?;
        let mut positions = HashMap::new();
        let mut parameters = Parameters { count: 0, is_variadic: false };
        for parameter in list
            .iter()
            .filter(|list| !list.is_empty())
            .flat_map(|list| list.split(|token| token.is(",")))
        {
            let text = match parameter {
                [dots] if dots.is("...") => b"__VA_ARGS__",
                [word] if word.kind == TokenKind::Word => &*word.text,
                _ => return Err(parameter.last().unwrap_or(name).unexpected("a parameter's name")),
            };
            positions.insert(text, parameters.count);
            parameters =
                Parameters { count: parameters.count + 1, is_variadic: parameter[0].is("...") };
        }

        let mut pieces = Vec::new();
        for token in body {
            let is_hash =
                |last: &mut BodyPart<'_>| matches!(last, BodyPart::Token(last) if last.is("#"));
            let piece = match positions.get(&*token.text) {
                Some(&at) if pieces.pop_if(is_hash).is_some() => BodyPart::String(at),
                Some(&at) => BodyPart::Argument(at),
                None if token.is("##") => BodyPart::Paste,
                None => BodyPart::Token(token.clone()),
            };
            pieces.push(piece);
        }
        let definition = Macro { parameters: list.map(|_| parameters), body: pieces };
        self.known.insert(name.text.clone(), Some(Rc::new(definition)));
        Ok(())
    }

    /// Adds `tokens` to `output`, with their macros expanded. A token from a macro's body gets the
    /// place where the macro was used.
    pub fn expand(
        &mut self,
        tokens: Vec<Token<'t>>,
        output: &mut Vec<Token<'t>>,
        report: &mut Report<'_>,
    ) -> Result<(), Stopped> {
        let mut input = Pending { expanded: Vec::new(), written: tokens.into_iter() };
        while let Some(token) = self.next(&mut input) {
            let Some(found) = self.find(&token) else {
                output.push(token);
                continue;
            };
            let list = match found.parameters {
                None => Vec::new(),
                Some(_) => match self.next(&mut input) {
                    Some(open) if open.is("(") => self.argument_list(&token, &mut input, report)?,
                    // Without arguments, the name is an ordinary word.
                    other => {
                        input.expanded.extend(other.map(Some));
                        output.push(token);
                        continue;
                    }
                },
            };
            if self.active.len() + self.open_arguments == DEPTH {
                let message = format!("macros nest deeper than the limit of {DEPTH}");
                return Err(stop(token.span, message, report));
            }
            if let Some(arguments) = report.check(arguments(&token, found.parameters, &list)) {
                let body = self.substitute(&found, &arguments, token.span, report)?;
                input.expanded.push(None);
                input.expanded.extend(body.into_iter().rev().map(Some));
                self.active.push(found);
            }
        }
        Ok(())
    }

    fn next(&mut self, input: &mut Pending<'t>) -> Option<Token<'t>> {
        while let Some(entry) = input.expanded.pop() {
            if entry.is_some() {
                return entry;
            }
            self.active.pop();
        }
        input.written.next()
    }

    fn find(&self, token: &Token<'_>) -> Option<Rc<Macro<'t>>> {
        let name = Some(&*token.text).filter(|_| token.kind == TokenKind::Word)?;
        let found = self.known.get(name)?.clone()?;
        (!self.active.iter().any(|active| Rc::ptr_eq(active, &found))).then_some(found)
    }

    /// The tokens up to the `)` that closes a call of `name`.
    fn argument_list(
        &mut self,
        name: &Token<'_>,
        input: &mut Pending<'t>,
        report: &mut Report<'_>,
    ) -> Result<Vec<Token<'t>>, Stopped> {
        let (mut list, mut depth) = (Vec::new(), 1);
        while let Some(token) = self.next(input) {
            depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
            if depth == 0 {
                return self.spend(&list, name.span, report).map(|()| list);
            }
            list.push(token);
        }
        let message = format!("the '(' after {} is not closed", quoted(&name.text));
        report.error(Remark::new(name.span, message, "add the ')'"));
        Err(Stopped)
    }

    fn substitute(
        &mut self,
        definition: &Macro<'t>,
        arguments: &[&[Token<'t>]],
        span: FileSpan,
        report: &mut Report<'_>,
    ) -> Result<Vec<Token<'t>>, Stopped> {
        let pieces = &definition.body;
        let is_paste = |at: usize| matches!(pieces.get(at), Some(BodyPart::Paste));
        let mut body: Vec<Token<'t>> = Vec::new();
        // Where the left side of a `##` starts. An empty argument leaves that side empty.
        let mut left_side = 0;
        for (at, piece) in pieces.iter().enumerate() {
            let follows_paste = at > 0 && is_paste(at - 1);
            let mut tokens = match piece {
                BodyPart::Token(token) => vec![Token { span, ..token.clone() }],
                BodyPart::Argument(index) => arguments[*index].to_vec(),
                BodyPart::String(index) => vec![string(arguments[*index], span)],
                BodyPart::Paste => Vec::new(),
            };
            self.spend(&tokens, span, report)?;
            match piece {
                BodyPart::Paste => {}
                _ if follows_paste => {
                    let sides = body[left_side..].last().zip(tokens.first());
                    if let Some(pasted) = sides.and_then(|(left, right)| left.pasted(right)) {
                        body.pop();
                        tokens[0] = pasted;
                    }
                    self.spend(body.last().into_iter().chain(tokens.first()), span, report)?;
                }
                BodyPart::Argument(_) if !is_paste(at + 1) => {
                    self.open_arguments += 1;
                    self.expand(std::mem::take(&mut tokens), &mut body, report)?;
                    self.open_arguments -= 1;
                }
                _ => left_side = body.len(),
            }
            body.append(&mut tokens);
        }
        Ok(body)
    }

    /// Charges the budget. An empty expansion costs something too, or it could repeat without end.
    fn spend<'a>(
        &mut self,
        tokens: impl IntoIterator<Item = &'a Token<'a>>,
        span: FileSpan,
        report: &mut Report<'_>,
    ) -> Result<(), Stopped> {
        self.spent += tokens.into_iter().map(|token| token.text.len()).sum::<usize>().max(1);
        if self.spent > BUDGET {
            let message = format!("macros expand to more than the limit of {} MiB", BUDGET >> 20);
            return Err(stop(span, message, report));
        }
        Ok(())
    }
}

fn stop(span: FileSpan, message: String, report: &mut Report<'_>) -> Stopped {
    report.error(Remark::new(span, message, "write out what they stand for").past_limit());
    Stopped
}

type Tokens<'a, 't> = &'a [Token<'t>];

/// Splits what follows a macro's name into its list of parameters, if it has one, and its body.
pub(super) fn split_definition<'a, 't>(
    rest: Tokens<'a, 't>,
) -> Result<(Option<Tokens<'a, 't>>, Tokens<'a, 't>), Remark> {
    match rest {
        [open, rest @ ..] if open.is("(") && open.gap == Gap::Nothing => {
            let close = rest.iter().position(|token| token.is(")"));
            close.map(|close| (Some(&rest[..close]), &rest[close + 1..])).ok_or_else(|| {
                Remark::new(open.span, "this list of parameters is not closed", "add the ')'")
            })
        }
        _ => Ok((None, rest)),
    }
}

/// One argument for each parameter.
fn arguments<'a, 't>(
    name: &Token<'_>,
    parameters: Option<Parameters>,
    list: Tokens<'a, 't>,
) -> Result<Vec<Tokens<'a, 't>>, Remark> {
    let Some(Parameters { count, is_variadic }) = parameters else { return Ok(Vec::new()) };
    let most = if is_variadic { count } else { usize::MAX };
    let mut arguments: Vec<_> = split_at_commas(list, most).collect();
    if is_variadic && arguments.len() + 1 == count {
        arguments.push(&[]);
    }
    if arguments.len() == count || (count == 0 && list.is_empty()) {
        return Ok(arguments);
    }
    let message = format!("{} has the wrong number of arguments", quoted(&name.text));
    Err(Remark::new(name.span, message, format!("expected {count}, and found {}", arguments.len())))
}

/// What `#` makes of an argument.
fn string<'t>(argument: &[Token<'_>], span: FileSpan) -> Token<'t> {
    let mut text = vec![b'"'];
    for byte in spelled(argument) {
        text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\'));
        text.push(byte);
    }
    text.push(b'"');
    Token { kind: TokenKind::Quoted, text: text.into(), span, gap: Gap::Blank }
}
