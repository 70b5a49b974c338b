//! As much of C as a macro file needs: tokens, the preprocessor and constant expressions.

mod condition;
mod directive;
mod expression;
mod integer;
mod literal;
mod macros;
mod token;

pub(super) use directive::preprocess;
pub(super) use expression::{Evaluated, evaluate};
pub(super) use token::{MacroFile, Token, TokenKind, span_of, split_at_commas};
