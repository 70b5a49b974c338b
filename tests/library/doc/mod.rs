//! Help, Markdown, man pages and completions.

mod completions;
mod help;
mod hostile;
mod log;
mod names;
mod pages;
mod process;
mod program;
mod reference;
mod tables;
