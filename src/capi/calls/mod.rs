//! The functions of `optdef_table.h` and `optdef.h`, with the structs that only they fill.

mod argument;
mod compare;
mod dumps;
mod input;
mod log;
mod opencl;
mod parse;
mod program;
mod stage;
mod table;
mod text;
mod variable;
