//! Constant expressions.

use super::integer::{CInteger, IntegerType, precedence};
use super::literal;
use super::token::{DEPTH, Token, TokenKind};
use crate::common::diagnostic::similar::closest;
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark};

const UNSIGNED: IntegerType = IntegerType { bits: 32, signed: false };

/// The names that a macro file has from C++ and its standard headers.
const NAMES: [(&str, IntegerType, i128); 13] = [
    ("NULL", IntegerType::INT, 0),
    ("nullptr", IntegerType::INT, 0),
    ("false", IntegerType::INT, 0),
    ("true", IntegerType::INT, 1),
    ("FALSE", IntegerType::INT, 0),
    ("TRUE", IntegerType::INT, 1),
    ("UCHAR_MAX", IntegerType::INT, u8::MAX as i128),
    ("INT_MIN", IntegerType::INT, i32::MIN as i128),
    ("INT_MAX", IntegerType::INT, i32::MAX as i128),
    ("UINT_MAX", UNSIGNED, u32::MAX as i128),
    ("INT32_MIN", IntegerType::INT, i32::MIN as i128),
    ("INT32_MAX", IntegerType::INT, i32::MAX as i128),
    ("UINT32_MAX", UNSIGNED, u32::MAX as i128),
];

/// The value of an expression. A null pointer is the number 0.
#[derive(Clone, Debug)]
pub(in crate::read::import) enum Evaluated {
    Number(CInteger),
    /// The bytes of a string, which C gives no encoding.
    Text(Vec<u8>),
}

/// Evaluates the argument of a row. If the tokens end too early, the error points at `whole`.
pub(in crate::read::import) fn evaluate(
    tokens: &[Token<'_>],
    whole: FileSpan,
) -> Result<Evaluated, Remark> {
    Evaluator { rest: tokens, whole, narrowest: IntegerType::INT, depth: 0 }.all()
}

/// Evaluates the condition of an `#if`, where every number has 64 bits.
pub(super) fn holds(tokens: &[Token<'_>], whole: FileSpan) -> Result<bool, Remark> {
    let operand =
        Evaluator { rest: tokens, whole, narrowest: IntegerType::LONG, depth: 0 }.all()?;
    Ok(number(operand, whole)?.value != 0)
}

struct Evaluator<'a, 't> {
    rest: &'a [Token<'t>],
    whole: FileSpan,
    narrowest: IntegerType,
    depth: usize,
}

impl<'a, 't> Evaluator<'a, 't> {
    fn all(mut self) -> Result<Evaluated, Remark> {
        let operand = self.choice()?;
        self.rest.first().map_or(Ok(operand), |extra| Err(extra.unexpected("the value to end")))
    }

    fn choice(&mut self) -> Result<Evaluated, Remark> {
        let condition = self.binary(0)?;
        let Some(mark) = self.take_if(|next| next.is("?")) else { return Ok(condition) };
        let if_true = self.nested(Self::choice)?;
        self.expect(":")?;
        let if_false = self.nested(Self::choice)?;
        let is_true = number(condition, mark.span)?.value != 0;
        Ok(match if is_true { (if_true, if_false) } else { (if_false, if_true) } {
            (Evaluated::Number(chosen), Evaluated::Number(other)) => {
                Evaluated::Number(chosen.of.common(other.of).wrap(chosen.value))
            }
            (chosen, _) => chosen,
        })
    }

    fn binary(&mut self, loosest: u8) -> Result<Evaluated, Remark> {
        let mut left = self.nested(Self::unary)?;
        while let Some(level) = self.rest.first().and_then(|next| precedence(next.as_str()))
            && level >= loosest
        {
            let operator = self.take("an operator")?;
            let right = number(self.binary(level + 1)?, operator.span)?;
            let result = number(left, operator.span)?.binary(operator.as_str(), right);
            left = Evaluated::Number(result.ok_or_else(|| {
                let advice = "it divides by zero, or shifts past the width of its type";
                Remark::new(operator.span, "this operation has no result", advice)
            })?);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Evaluated, Remark> {
        const WANTED: &str = "a number, a character or a string";
        if let Some(cast) = self.cast()? {
            return Ok(cast.apply(self.nested(Self::unary)?));
        }
        let token = self.take(WANTED)?;
        let integer = match (token.kind, token.as_str()) {
            (TokenKind::Symbol, "(") => {
                let inner = self.choice()?;
                return self.expect(")").map(|()| inner);
            }
            (TokenKind::Symbol, operator @ ("-" | "+" | "~" | "!")) => {
                number(self.nested(Self::unary)?, token.span)?.unary(operator)
            }
            _ if is_string(token) => return self.strings(token).map(Evaluated::Text),
            (TokenKind::Quoted, _) => literal::character(token)?,
            (TokenKind::Number, _) => literal::number(token, self.narrowest)?,
            (TokenKind::Word, _) => named(token)?,
            _ => return Err(token.unexpected(WANTED)),
        };
        Ok(Evaluated::Number(integer))
    }

    /// Joins `first` and the strings that follow it.
    fn strings(&mut self, first: &Token<'_>) -> Result<Vec<u8>, Remark> {
        let mut bytes = literal::unquote(first)?;
        while let Some(next) = self.take_if(is_string) {
            bytes.extend(literal::unquote(next)?);
        }
        // A name after a string is most likely a macro for more text, defined in another file.
        if let Some(word) = self.rest.first().filter(|next| next.kind == TokenKind::Word) {
            named(word)?;
        }
        Ok(bytes)
    }

    /// Takes `(T)`, `static_cast<T>`, or the `T` of `T(...)`.
    fn cast(&mut self) -> Result<Option<Cast>, Remark> {
        let is_type = |token: &Token<'_>| Cast::INT.with(token.as_str()).is_some();
        let (opening, closing) = match self.rest {
            [open, word, ..] if open.is("(") && is_type(word) => (1, Some(")")),
            [word, open, ..] if word.is("static_cast") && open.is("<") => (2, Some(">")),
            [word, open, ..] if is_type(word) && open.is("(") => (0, None),
            _ => return Ok(None),
        };
        let (before, mut cast) = (self.rest, Cast::INT);
        self.rest = &self.rest[opening..];
        while let Some(next) = self.rest.first().and_then(|next| cast.with(next.as_str())) {
            (cast, self.rest) = (next, &self.rest[1..]);
        }
        if closing == Some(")") && self.rest.first().is_some_and(|next| next.is("(")) {
            // These are ordinary parentheses, around `T(...)`.
            self.rest = before;
            return Ok(None);
        }
        closing.map_or(Ok(()), |closing| self.expect(closing)).map(|()| Some(cast))
    }

    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Evaluated, Remark>,
    ) -> Result<Evaluated, Remark> {
        if self.depth == DEPTH {
            let message = format!("this expression nests deeper than the limit of {DEPTH}");
            return Err(Remark::new(self.whole, message, "write its value").past_limit());
        }
        self.depth += 1;
        let operand = read(self);
        self.depth -= 1;
        operand
    }

    fn take_if(&mut self, is_wanted: fn(&Token<'_>) -> bool) -> Option<&'a Token<'t>> {
        self.rest.first().filter(|next| is_wanted(next))?;
        self.rest.split_off_first()
    }

    fn take(&mut self, wanted: &str) -> Result<&'a Token<'t>, Remark> {
        self.rest.split_off_first().ok_or_else(|| {
            Remark::new(
                self.whole,
                "a value is missing or incomplete",
                format!("expected {wanted}"),
            )
        })
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Remark> {
        let wanted = quoted(symbol);
        let next = self.take(&wanted)?;
        if next.is(symbol) { Ok(()) } else { Err(next.unexpected(&wanted)) }
    }
}

#[derive(Clone, Copy)]
enum Cast {
    Integer(IntegerType),
    Bool,
    Pointer,
}

impl Cast {
    const INT: Self = Self::Integer(IntegerType::INT);

    /// This type with one more `word`, such as `long`, if the word can be part of a type.
    fn with(self, word: &str) -> Option<Self> {
        let IntegerType { bits, signed } =
            if let Self::Integer(of) = self { of } else { IntegerType::INT };
        let (bits, signed) = match word {
            "const" | "int" | "signed" | "void" | "std" | "::" => return Some(self),
            "bool" | "OT_BOOL_t" => return Some(Self::Bool),
            "*" | "OT_CSTRING_t" => return Some(Self::Pointer),
            "unsigned" => (bits, false),
            "char" => (8, signed),
            "short" => (16, signed),
            "long" => (64, signed),
            "int8_t" => (8, true),
            "int16_t" => (16, true),
            "int32_t" | "OT_INT32_t" => (32, true),
            "int64_t" => (64, true),
            "uint8_t" | "uchar" | "OT_UCHAR_t" => (8, false),
            "uint16_t" => (16, false),
            "uint32_t" | "uint" | "OT_UINT32_t" => (32, false),
            "uint64_t" | "size_t" => (64, false),
            _ => return None,
        };
        Some(Self::Integer(IntegerType { bits, signed }))
    }

    fn apply(self, operand: Evaluated) -> Evaluated {
        match (self, operand) {
            (Self::Integer(of), Evaluated::Number(number)) => {
                Evaluated::Number(of.wrap(number.value))
            }
            (Self::Bool, Evaluated::Number(number)) => {
                Evaluated::Number(IntegerType::INT.wrap((number.value != 0).into()))
            }
            (_, unchanged) => unchanged,
        }
    }
}

fn is_string(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Quoted && token.text.starts_with(b"\"")
}

fn number(operand: Evaluated, operator: FileSpan) -> Result<CInteger, Remark> {
    match operand {
        Evaluated::Number(number) => Ok(number),
        Evaluated::Text(_) => Err(Remark::new(
            operator,
            "this needs a number, not a string",
            "strings are joined by writing one after the other",
        )),
    }
}

fn named(word: &Token<'_>) -> Result<CInteger, Remark> {
    let found = NAMES.iter().find(|(name, ..)| word.is(name));
    found.map(|&(_, of, value)| of.wrap(value)).ok_or_else(|| {
        let advice = "write its value, or #define it earlier in this file; no other file is read";
        Remark::new(word.span, format!("{} has no value here", quoted(&word.text)), advice)
            .suggest(closest(word.as_str(), NAMES.map(|(name, ..)| name)))
    })
}
