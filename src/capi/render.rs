//! Text for C: options as a command line again, and a table's help.

use std::ffi::c_char;

use super::argv::Argv;
use super::boundary::{Lent, Out, Status, answer, answer_array, given, required};
use super::handle::{Handle, accepted, either};
use super::parser;
use super::table::{Source, catalog};
use crate::emit::doc::{Audience, Manual};

#[unsafe(no_mangle)]
extern "C" fn optdef_effective_string(
    options: Option<&Handle>,
    quoting: u32,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || {
        let (accepted, catalog) = accepted(options)?;
        let style = if quoting == 0 { catalog.table.quoting() } else { parser::quoting(quoting)? };
        let render = || either!(accepted, it => it.to_command_string(style)).ok().map(Lent::new);
        let slot = &required(options)?.loans().effective_strings[quoting as usize];
        slot.get_or_init(render).as_ref().map(Lent::as_ptr).ok_or(Status::BadValue)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_effective_args(
    options: Option<&Handle>,
    args: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(args, count, || {
        let (accepted, _) = accepted(options)?;
        let render = || Some(Argv::new(either!(accepted, it => it.to_args()).ok()?.iter()));
        let slot = &required(options)?.loans().effective_args;
        slot.get_or_init(render).as_ref().map(Argv::as_array).ok_or(Status::BadValue)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_help(
    table: Option<&Source>,
    audience: u32,
    columns: usize,
    text: Out<'_, *const c_char>,
) -> Status {
    answer(text, || {
        let audience = match audience {
            0 => Audience::Public,
            1 => Audience::Support,
            2 => Audience::Product,
            3 => Audience::Internal,
            _ => return Err(Status::BadArgument),
        };
        given(Manual::new(catalog(table)?.table).audience(audience).help(columns))
    })
}
