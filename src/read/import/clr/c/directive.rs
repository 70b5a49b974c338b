//! The preprocessor. It starts without macros, opens no file, and notes where either matters.

use std::collections::BTreeSet;

use super::condition::Conditions;
use super::expression::holds;
use super::macros::{Macros, Stopped, split_definition};
use super::token::{MacroFile, Token, TokenKind, cite, span_of};
use crate::common::text::{list, quoted};
use crate::read::import::report::{Remark, Report, Spanned};

/// The tokens that a compiler would see. `None` after a fault that leaves them uncertain.
///
/// The names for which `is_reserved` holds count as defined, and are never expanded.
pub(in crate::read::import) fn preprocess<'t>(
    source: &'t MacroFile,
    is_reserved: fn(&str) -> bool,
    report: &mut Report<'_>,
) -> Option<Vec<Token<'t>>> {
    let mut preprocessor = Preprocessor {
        macros: Macros::default(),
        conditions: Conditions::default(),
        is_reserved,
        unexpanded: Vec::new(),
        output: Vec::new(),
        report,
    };
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        preprocessor.line(line, lines.peek().map_or(&[], Vec::as_slice)).ok()?;
    }
    preprocessor.expand().ok()?;
    preprocessor.conditions.finish(preprocessor.report);
    Some(preprocessor.output)
}

struct Preprocessor<'t, 'r, 'f> {
    macros: Macros<'t>,
    conditions: Conditions,
    is_reserved: fn(&str) -> bool,
    /// Text waits here until the macros change, since a call may span lines.
    unexpanded: Vec<Token<'t>>,
    output: Vec<Token<'t>>,
    report: &'r mut Report<'f>,
}

impl<'t> Preprocessor<'t, '_, '_> {
    fn line(&mut self, line: Vec<Token<'t>>, next: &[Token<'_>]) -> Result<(), Stopped> {
        match &line[..] {
            [.., last] if last.kind == TokenKind::OpenComment => {
                let remark = Remark::new(last.span, "this comment is not closed", "add the '*/'");
                self.report.error(remark);
                return Err(Stopped);
            }
            [hash] if hash.is("#") => {}
            [hash, ..] if hash.is("#") => self.directive(&line, next)?,
            _ if self.conditions.is_reading() => self.unexpanded.extend(line),
            _ => self.conditions.leave_out_text(),
        }
        Ok(())
    }

    /// `line` has a `#` and at least one more token. `next` is the line after it, by which an
    /// include guard is known.
    fn directive(&mut self, line: &[Token<'t>], next: &[Token<'_>]) -> Result<(), Stopped> {
        let about = |problem: &str, advice: &str| {
            let Spanned { value, span } = cite(line);
            Remark::new(span, format!("{value} {problem}"), advice)
        };
        match line[1].as_str() {
            "if" | "ifdef" | "ifndef" => {
                let holds = self.conditions.is_reading() && self.condition(line, next)?;
                self.conditions.begin(line, holds);
            }
            "elif" | "elifdef" | "elifndef" => {
                let holds = self.conditions.is_waiting() && self.condition(line, next)?;
                self.conditions.branch(line, Some(holds), self.report);
            }
            "else" => self.conditions.branch(line, None, self.report),
            "endif" => self.conditions.close(line, self.report),
            _ if !self.conditions.is_reading() => {}
            "define" | "undef" => {
                self.expand()?;
                let result = self.definition(line);
                self.report.check(result);
            }
            "include" | "include_next" => self.report.notes.push(about(
                "is not followed",
                "if that file has rows or macros for them, paste it in and import again",
            )),
            "warning" => self.report.notes.push(about("is reached", "see whether it matters")),
            "error" => self.report.error(about(
                "is reached",
                "#define what the file needs at its start, or remove the line",
            )),
            "pragma" | "line" | "ident" => {}
            // The output of a preprocessor has line marks, as in `# 1 "file"`.
            _ if line[1].kind == TokenKind::Number => {}
            _ => self.report.error(about("is not a directive", "start a comment with '//'")),
        }
        Ok(())
    }

    fn expand(&mut self) -> Result<(), Stopped> {
        self.macros.expand(std::mem::take(&mut self.unexpanded), &mut self.output, self.report)
    }

    fn definition(&mut self, line: &[Token<'t>]) -> Result<(), Remark> {
        let (name, rest) = macro_name(&line[1], &line[2..])?;
        match (line[1].is("define"), (self.is_reserved)(name.as_str())) {
            (true, false) => self.macros.define(name, rest)?,
            (false, false) => self.macros.undefine(name),
            (true, true) if !split_definition(rest)?.1.is_empty() => {
                self.report.notes.push(Remark::new(
                    name.span,
                    format!("the file's own definition of {} is not used", quoted(&name.text)),
                    "the name keeps the meaning that it has in clr; check that the two agree",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the condition on `line` holds. A condition with a fault counts as false.
    fn condition(&mut self, line: &[Token<'t>], next: &[Token<'_>]) -> Result<bool, Stopped> {
        let (directive, rest, span) = (&line[1], &line[2..], span_of(line).unwrap_or_default());
        let mut unknown = BTreeSet::new();
        let result = if directive.text.ends_with(b"def") {
            let wanted = !directive.text.ends_with(b"ndef");
            macro_name(directive, rest)
                .map(|(name, _)| self.is_defined(name, &mut unknown) == wanted)
        } else {
            let Some(tokens) = self.report.check(self.without_defined(rest, &mut unknown)) else {
                return Ok(false);
            };
            let mut expanded = Vec::new();
            self.macros.expand(tokens, &mut expanded, self.report)?;
            for word in expanded.iter_mut().filter(|token| token.kind == TokenKind::Word) {
                let is_true = word.is("true");
                if !is_true && !word.is("false") {
                    self.is_defined(word, &mut unknown);
                }
                *word = truth(is_true, word);
            }
            holds(&expanded, span)
        };

        // An include guard needs no note, since only the file itself defines its name.
        if let [hash, define, guard] = next
            && hash.is("#")
            && define.is("define")
        {
            unknown.remove(&quoted(&guard.text));
        }
        if !unknown.is_empty() {
            let (condition, names) = (cite(line).value, list(unknown, "and"));
            self.report.notes.push(Remark::new(
                span,
                format!("{condition} is read with {names} undefined"),
                "if your build defines a name, #define it at the start of the file \
                 and import again",
            ));
        }
        Ok(self.report.check(result).unwrap_or(false))
    }

    /// Replaces each `defined NAME` and `defined(NAME)` by its value.
    fn without_defined(
        &self,
        mut rest: &[Token<'t>],
        unknown: &mut BTreeSet<String>,
    ) -> Result<Vec<Token<'t>>, Remark> {
        let mut tokens = Vec::new();
        while let Some(token) = rest.split_off_first() {
            if !token.is("defined") {
                tokens.push(token.clone());
                continue;
            }
            let name;
            (name, rest) = match rest {
                [open, name, close, rest @ ..] if open.is("(") && close.is(")") => (name, rest),
                _ => macro_name(token, rest)?,
            };
            tokens.push(truth(self.is_defined(name, unknown), token));
        }
        Ok(tokens)
    }

    /// Adds `name` to the `unknown` names if the file neither defines nor undefines it.
    fn is_defined(&self, name: &Token<'_>, unknown: &mut BTreeSet<String>) -> bool {
        let is_reserved = (self.is_reserved)(name.as_str());
        is_reserved
            || self.macros.is_defined(name).unwrap_or_else(|| {
                unknown.insert(quoted(&name.text));
                false
            })
    }
}

/// Splits off the name that must follow `keyword`.
fn macro_name<'a, 't>(
    keyword: &Token<'_>,
    rest: &'a [Token<'t>],
) -> Result<(&'a Token<'t>, &'a [Token<'t>]), Remark> {
    match rest {
        [name, rest @ ..] if name.kind == TokenKind::Word => Ok((name, rest)),
        [other, ..] => Err(other.unexpected("a macro's name")),
        [] => {
            let message = format!("{} needs a macro's name", quoted(&keyword.text));
            Err(Remark::new(keyword.span, message, "add one"))
        }
    }
}

/// The token `1` or `0` for `holds`, at the place of `token`.
fn truth<'t>(holds: bool, token: &Token<'t>) -> Token<'t> {
    Token { kind: TokenKind::Number, text: if holds { b"1" } else { b"0" }.into(), ..*token }
}
