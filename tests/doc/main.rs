//! Help, Markdown, man pages and completions.
#![cfg(all(feature = "hip", feature = "codegen"))]

mod pages;
