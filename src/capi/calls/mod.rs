//! The functions of the C headers, with the structs that only they fill.

mod argument;
mod compare;
mod dumps;
mod input;
mod log;
mod opencl;
mod parse;
mod program;
mod settings;
mod stage;
mod table;
mod text;
mod variable;
